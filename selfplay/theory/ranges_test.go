package theory

import (
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func TestRangesHoldAtFourTimesTheSize(t *testing.T) {
	s := must(openFolder("shipped"))
	var headline, moved coverage
	size := min(1500, s.sound.Positions()/4)
	calibration(s.earlier(size), s.earlier(4*size), &headline, &moved)
	if got := moved.percent(); got < 85 || got > 95 {
		t.Errorf("%.1f%% of the %d values that moved are within their ranges", got, moved.values)
	}
}

// forcedLine returns a theory whose start has a quiet move worth 0, and a move that begins one line.
// Each search along that line gives it the next of the scores, which are for the first player.
func forcedLine(t *testing.T, scores ...int) (*Theory, *builder) {
	theory := must(newStored(t.TempDir(), Spec{Start: "startpos"})).sound
	b, next := newBuilder(theory.graph), rootTask
	line := game("startpos moves 1g1f 1c1d 9g9f 9c9d 2g2f 8c8d 3i4h").Moves()
	for ply, score := range scores {
		f := finding{Shallow: line[ply], Rest: -Won, Lines: []engine.Line{{Score: score * (1 - ply%2*2), Moves: line[ply : ply+2]}}}
		if ply == 0 {
			f.Lines = append(f.Lines, engine.Line{Moves: line[4:5]})
		}
		id := b.apply(next, f).position
		b.update([]nodeID{id})
		next = task{id, line[ply]}
	}
	return theory, b
}

func TestARefutationByOneLeafIsSearchedAgain(t *testing.T) {
	for _, c := range []struct {
		scores  []int
		checked bool
	}{
		{[]int{-2000}, false},
		{[]int{-2000, -2000}, false},
		{[]int{-1100, -1050, -1100, -2000}, false},
		{[]int{-1100, -1050, -2100, -1900, -2000}, true},
	} {
		theory, b := forcedLine(t, c.scores...)
		entry, _ := theory.Probe(theory.Start())
		m := entry.Moves[1]
		if m.Value != -2000 || m.Support != len(c.scores)-1 || m.Checked != c.checked || m.Low >= m.Value || m.High < max(c.scores[0], m.Value+1) {
			t.Errorf("%v: got %+v", c.scores, m)
		}
		var r round
		b.addRechecks(&r, root)
		if end := (task{nodeID(m.Support), m.Line[m.Support]}); !c.checked && !slices.Contains(r.tasks, end) {
			t.Errorf("%v: the searches %v lack %v", c.scores, r.tasks, end)
		}
	}
}

func TestOnlyACheckedRefutationMakesATrap(t *testing.T) {
	for scores, want := range map[[4]int]int{{-2000, -1900, -2100, -2000}: 1, {-100, -100, -100, -2000}: 0} {
		theory, b := forcedLine(t, scores[:]...)
		b.nodes[root].edges[1].child = repeats // so the best move's value is final
		if traps := theory.TrapsFrom(theory.Start(), rules.Sente, 5); len(traps) != want || want > 0 && len(traps[0].Refutation) != 2 {
			t.Errorf("%v: got %+v", scores, traps)
		}
		if traps := theory.TrapsFrom(theory.Start(), rules.Gote, 5); traps != nil {
			t.Errorf("%v: Gote has %+v", scores, traps)
		}
	}
}
