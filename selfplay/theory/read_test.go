package theory

import (
	"io/fs"
	"os"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestTheBuiltinTheoryCoversTheStart(t *testing.T) {
	theory := must(Builtin())
	if s := theory.Spec(); s.Rules != rules.Standard || s.Start != "startpos" {
		t.Errorf("it was grown with %+v", s)
	}
	if entry, _ := theory.Probe(theory.Start()); len(entry.Moves) != 29 || slices.ContainsFunc(entry.Moves, func(m Move) bool { return !m.Searched }) {
		t.Errorf("not all 29 first moves are searched: %+v", entry.Moves)
	}
	var size int64
	_ = fs.WalkDir(shippedFiles, ".", func(_ string, d fs.DirEntry, _ error) error {
		size += must(d.Info()).Size()
		return nil
	})
	if size > 3_000_000 {
		t.Errorf("it takes %d bytes, and the limit is 3 MB", size)
	}
}

func TestTheEarlierBuiltinTheoryKeepsItsValues(t *testing.T) {
	theory := must(Load(EarlierName))
	if entry, _ := theory.Probe(theory.Start()); theory.Hash() != EarlierHash || theory.Positions() != 30_000 || entry.Value != 762 {
		t.Errorf("%s has %d positions, and values the start at %d", theory.Hash(), theory.Positions(), entry.Value)
	}
}

func TestAFolderHidesTheBuiltinName(t *testing.T) {
	t.Chdir(t.TempDir())
	if must(Load("theory")).Name() != "built-in" {
		t.Error("the name did not give the built-in theory")
	}
	_ = os.Mkdir("theory", 0o700)
	_, err := Load("theory")
	wantBad(t, err, "theory is not a theory")
}

// plainLineEnds walks every line within a margin, without the merging that Lines does.
func plainLineEnds(t *testing.T, theory *Theory, g *rules.Game, left [2]int, ends map[uint64]bool) {
	entry, _ := theory.Probe(g)
	for _, m := range entry.Moves {
		rest := left
		if rest[g.Position().Side()] -= entry.Moves[0].Value - m.Value; min(rest[0], rest[1]) < 0 || recurs(g, m.Move) {
			continue
		}
		if next := after(t, g, m.Move); m.Searched {
			plainLineEnds(t, theory, next, rest, ends)
		} else if next.Result() == rules.Ongoing {
			ends[next.Position().Key()] = true
		}
	}
}

func TestLinesAreAllThoseWithinTheMargin(t *testing.T) {
	o := quick(t, 200)
	o.Rules = rules.Ko // which has few cycles, where lines end early
	theory, fewer := grown(t, o), 0
	for _, margin := range []int{0, 60, 200} {
		want, got := map[uint64]bool{}, map[uint64]bool{}
		plainLineEnds(t, theory, theory.Start(), [2]int{margin, margin}, want)
		lines := theory.Lines(margin)
		for _, line := range lines {
			key := after(t, theory.Start(), line...).Position().Key()
			if got[key] = true; !want[key] {
				t.Errorf("margin %d: %v is not a line", margin, line)
			}
		}
		if len(got) != len(want) || len(lines) <= fewer {
			t.Errorf("margin %d: %d lines with %d ends, want %d ends", margin, len(lines), len(got), len(want))
		}
		fewer = len(lines)
	}
	if theory.LinesFrom(must(rules.ParseGame(shuttle, rules.Ko)), 200) != nil {
		t.Error("there are lines from a position that the theory lacks")
	}
}

func TestTrapsAreShallowChoicesThatFail(t *testing.T) {
	theory := must(Builtin())
	traps := theory.Traps(5)
	if len(traps) != 5 {
		t.Fatalf("%d traps", len(traps))
	}
	for _, trap := range traps {
		g := after(t, theory.Start(), trap.Line...)
		after(t, g, append([]rules.Move{trap.Move}, trap.Refutation...)...)
		id, _ := theory.find(g)
		shallow := theory.graph.nodes[id].shallow
		if entry, _ := theory.Probe(g); shallow != trap.Move || entry.Moves[0].Move != trap.Best || entry.Value-trap.Value < trapLoss {
			t.Errorf("%+v, where a shallow search plays %v and the theory has %+v", trap, shallow, entry.Moves[0])
		}
	}
}

func TestChooseKeepsToTheMarginAndNeverRepeats(t *testing.T) {
	theory := must(Builtin())
	entry, _ := theory.Probe(theory.Start())
	gap := entry.Value - entry.Moves[2].Value
	chosen := map[rules.Move]bool{}
	for random := range uint64(20) {
		best, _ := theory.Choose(theory.Start(), 0, random)
		near, _ := theory.Choose(theory.Start(), gap, random)
		if chosen[near.Move] = true; best.Value != entry.Value || near.Value < entry.Value-gap {
			t.Fatalf("chose %+v and %+v", best, near)
		}
	}
	if len(chosen) < 3 {
		t.Errorf("only %v were chosen", chosen)
	}
	for _, g := range []*rules.Game{game("startpos moves 2h3h 8b7b 3h2h 7b8b"), must(rules.ParseGame("startpos", rules.Ko))} {
		if m, found := theory.Choose(g, 0, 0); found {
			t.Errorf("%v under %v: chose %v", g, g.Position().Rules(), m.Move)
		}
	}
}
