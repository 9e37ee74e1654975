package tournament

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay"
)

// released returns the options of a tournament that 1a0d9da played for two pairs, on its default openings.
func released(t *testing.T) Options {
	o, archive := quick(t), must(zip.OpenReader("testdata/1a0d9da.zip"))
	must(0, os.CopyFS(o.Out, archive))
	must(0, archive.Close())
	o.Pairs, o.Seed, o.Opening = 2, nil, selfplay.Opening{}
	return o
}

func TestAnotherEnginesFolderIsRatedButNotExtended(t *testing.T) {
	old := released(t)
	for range 2 {
		if r := must(Run(t.Context(), old)); r.Games != 12 || r.Players[2].Wins != 6 || r.Seed != 1 {
			t.Errorf("the stored games give %+v", r)
		}
		longer, wider := old, old
		longer.Pairs, wider.Players = 3, append(wider.Players, Entrant{"newcomer", old.Players[1].Player})
		for _, o := range []Options{longer, wider} {
			if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "searches differently") {
				t.Errorf("more games gave %v", err)
			}
		}
	}
}

func TestChangesAreRefusedEvenAgainstNewOpponents(t *testing.T) {
	o := quick(t)
	o.Pairs = 1
	must(Run(t.Context(), o))
	changed, newcomer, other := o.Players[2], Entrant{"newcomer", o.Players[1].Player}, Entrant{"other", o.Players[1].Player}
	changed.Player.Limits.Nodes++
	o.Players = []Entrant{newcomer, changed}
	if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "limits is 150 nodes there, 151 nodes now") {
		t.Errorf("a changed player gave %v", err)
	}
	o.Players, o.Seed = []Entrant{newcomer, other}, new(uint64(2))
	if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "seed is 1 there, 2 now") {
		t.Errorf("another seed gave %v", err)
	}
	if datasets := must(filepath.Glob(filepath.Join(o.Out, "games", "*"))); len(datasets) != 3 {
		t.Errorf("the datasets are %v", datasets)
	}
}

func TestUnnamedPlayersStayInTheRatings(t *testing.T) {
	whole, ladder := quick(t), quick(t)
	whole.Pairs, ladder.Pairs, ladder.Players = 2, 2, whole.Players[:2]
	must(Run(t.Context(), ladder))
	ladder.Players = whole.Players[2:]
	want := must(Run(t.Context(), whole))
	if got := must(Run(t.Context(), ladder)); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}

	// A released folder has no copies of its players, so only their games count.
	old := released(t)
	want = must(Run(t.Context(), released(t)))
	old.Players = nil
	got := must(Run(t.Context(), old))
	if !reflect.DeepEqual(got.Pairings, want.Pairings) || got.Players[2].Player != "material, 150 nodes" {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestLimitsAreRemembered(t *testing.T) {
	out, p := t.TempDir(), quick(t).Players[0].Player
	p.Limits, p.HashMB, p.Threads = selfplay.Limits{Depth: 3, Clock: must(selfplay.ParseTimeControl("1.5+0.01"))}, 2, 3
	var m member
	must(0, json.Unmarshal(must(json.Marshal(must(remember(out, p)))), &m))
	if got := must(m.restore(out)); got.Limits != p.Limits || got.Describe() != p.Describe() {
		t.Errorf("got %s, want %s", got.Describe(), p.Describe())
	}
}
