package engine

import (
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// pickAll returns a position's moves in the order that the picker gives them.
func pickAll(s *searcher, p *rules.Position, hashMove rules.Move, killers [2]rules.Move, quiets bool) (picked []rules.Move) {
	n := &s.stack[0]
	n.position, n.killers, n.control, n.static = *p, killers, p.Control(p.Side()), 0
	n.picker.start(p, hashMove, quiets)
	for m := s.nextMove(n, -infinity); m != rules.NoMove; m = s.nextMove(n, -infinity) {
		picked = append(picked, m)
	}
	return picked
}

func TestPickerOrder(t *testing.T) {
	// 7f7e wins a bishop, 1f1e a pawn, and 5h5c loses the rook for a pawn.
	p := game(t, 0, "K8/4g4/4p4/9/2b5p/2P5P/9/4R4/9 b - 1").Position()
	s := newEngine(t, "material").searcher
	hashMove, killers := moves(t, "5h5g")[0], [2]rules.Move(moves(t, "5h1h 5h2h"))

	picked := pickAll(s, p, hashMove, killers, true)
	if first, last := moves(t, "5h5g 7f7e 1f1e 5h1h 5h2h"), moves(t, "5h5c+ 5h5c"); !slices.Equal(picked[:5], first) || !slices.Equal(picked[len(picked)-2:], last) {
		t.Errorf("picked %v, want %v first and %v last", picked, first, last)
	}
	if picked, want := pickAll(s, p, hashMove, killers, false), moves(t, "7f7e 1f1e"); !slices.Equal(picked, want) {
		t.Errorf("in quiescence picked %v, want %v", picked, want)
	}
}

// The hash move and the killers come from earlier positions, so many are illegal.
func TestPickerGivesEachLegalMoveOnce(t *testing.T) {
	e, s := newEngine(t, "material"), newEngine(t, "material").searcher
	for seed := range uint64(16) {
		var killers [2]rules.Move
		playGame(t, e, seed, Limits{Nodes: 100}, func(g *rules.Game, result Result) {
			line, legal := result.Lines[0].Moves, g.Position().LegalMoves()
			picked := pickAll(s, g.Position(), line[g.Plies()%len(line)], killers, true)
			if m := legal[g.Plies()%len(legal)]; m != killers[0] {
				killers = [2]rules.Move{m, killers[0]}
			}
			slices.Sort(picked)
			if slices.Sort(legal); !slices.Equal(picked, legal) {
				t.Fatalf("%s: picked %v, but the legal moves are %v", g, picked, legal)
			}
		})
	}
}
