package match

import (
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// relabel copies a match's games to a new folder, as those of the engine 1/1.
func relabel(t *testing.T, dir string) string {
	t.Helper()
	spec, to := must(dataset.Open(dir)).Spec(), filepath.Join(t.TempDir(), "match")
	spec.Engine = "1/1"
	writer := must(dataset.Create(to, spec))
	must(0, writer.Put(storedGames(t, dir)))
	must(0, writer.Close())
	return to
}

func TestUpgradeKeepsASettledMatch(t *testing.T) {
	o := uneven(t, 500)
	o.SPRT = &SPRT{NElo1: 100}
	want := must(Run(t.Context(), o))
	o.Out, o.Upgrade = relabel(t, o.Out), true
	got := must(Run(t.Context(), o))
	if engine := must(dataset.Open(o.Out)).Spec().Engine; want.Verdict != Accepted || engine != "1/1" || !reflect.DeepEqual(got, want) {
		t.Errorf("engine %s gave %+v, want 1/1 and %+v", engine, got, want)
	}
}

func TestUpgradeCountsNoGameOfAnUnfinishedMatch(t *testing.T) {
	o, notes := uneven(t, 2), ""
	must(Run(t.Context(), o))
	o.Out, o.Pairs, o.Upgrade, o.OnWarning = relabel(t, o.Out), 3, true, func(text string) { notes += text }
	got, aside := must(Run(t.Context(), o)), o.Out+"-engine-1-1"
	if want := must(Run(t.Context(), uneven(t, 3))); !reflect.DeepEqual(got, want) || len(storedGames(t, o.Out)) != 6 {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if games := len(storedGames(t, aside)); games != 4 || !strings.Contains(notes, aside) {
		t.Errorf("%d games were set aside, with the notes %q", games, notes)
	}
}
