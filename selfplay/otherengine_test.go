package selfplay

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// byAnotherEngine fills o.Out with games that bear the signature 1/1.
func byAnotherEngine(t *testing.T, o Options) []dataset.Game {
	t.Helper()
	spec := must(o.Job()).Spec()
	spec.Engine = "1/1"
	writer := must(dataset.Create(o.Out, spec))
	o.Out, o.Seed = filepath.Join(t.TempDir(), "other"), new(*o.Seed+1)
	_, games := played(t, o)
	must(0, writer.Put(games))
	must(0, writer.Close())
	return games
}

func TestAnotherEnginesGamesAreRefused(t *testing.T) {
	o := quick(t, 3)
	byAnotherEngine(t, o)
	if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "engine is 1/1 there") ||
		!strings.HasSuffix(err.Error(), "choose another folder, or use the version that began it") {
		t.Errorf("without Upgrade: %v", err)
	}
	o.Upgrade, o.Games, o.Nodes = true, 4, o.Nodes+1
	if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "nodes is 100 there") {
		t.Errorf("with other settings too: %v", err)
	}
}

func TestUpgradeKeepsFinishedGamesAndSetsAsideTheRest(t *testing.T) {
	o, notes := quick(t, 3), ""
	old := byAnotherEngine(t, o)
	o.Upgrade, o.OnWarning = true, func(text string) { notes += text }
	if result, games := played(t, o); result.Played != 0 || notes != "" || !reflect.DeepEqual(games, old) {
		t.Errorf("a finished dataset: played %d, notes %q", result.Played, notes)
	}

	must(0, os.Mkdir(o.Out+"-engine-1-1", 0o777)) // taken, so it must not be replaced
	aside := o.Out + "-engine-1-1-2"
	o.Games = 4
	_, want := played(t, quick(t, 4))
	if _, games := played(t, o); !reflect.DeepEqual(games, want) {
		t.Error("the games differ from those of a new dataset")
	}
	if !reflect.DeepEqual(stored(t, aside), old) || !strings.Contains(notes, aside) {
		t.Errorf("the old games changed, or the notes %q do not say where they are", notes)
	}
}
