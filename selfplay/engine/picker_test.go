package engine

import (
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// pickAll returns a position's moves in the order that the picker gives them while none holds.
func pickAll(s *searcher, p *rules.Position, hashMove rules.Move, killers [2]rules.Move, depth int) (picked []rules.Move) {
	n := &s.stack[0]
	n.mapped = false
	n.position, n.killers, n.control, n.static, n.policyLoaded = *p, killers, p.RingAttacks(p.Side()), 0, false
	n.picker.start(p, hashMove, depth)
	for m := s.nextMove(0, 0); m != rules.NoMove; m = s.nextMove(0, 0) {
		picked = append(picked, m)
	}
	return picked
}

func TestPickerOrder(t *testing.T) {
	// 7f7e wins a bishop, 1f1e a pawn, and 5h5c loses the rook for a pawn.
	p := game(t, 0, "K8/4g4/4p4/9/2b5p/2P5P/9/4R4/9 b - 1").Position()
	s := newEngine(t, "material").searcher
	hashMove, killers := moves(t, "5h5g")[0], [2]rules.Move(moves(t, "5h1h 5h2h"))

	picked := pickAll(s, p, hashMove, killers, 1)
	if first := moves(t, "5h5g 7f7e 1f1e 5h1h 5h2h"); !slices.Equal(picked[:5], first) {
		t.Errorf("picked %v, want %v first", picked, first)
	}
	if picked, want := pickAll(s, p, hashMove, killers, 0), moves(t, "7f7e 1f1e"); !slices.Equal(picked, want) {
		t.Errorf("in quiescence picked %v, want %v", picked, want)
	}
}

func TestQuiescenceBeginsWithSafeDropsThatCheck(t *testing.T) {
	// Sente's pawns guard 5f and 4f, but Gote's lance attacks 4f. From 6f a drop would be undefended.
	p := game(t, 0, "5l3/9/9/9/4K4/9/4PP3/9/9 b GNP 1").Position()
	s := newEngine(t, "material").searcher
	if picked, want := pickAll(s, p, rules.NoMove, [2]rules.Move{}, 0), moves(t, "G*5f"); !slices.Equal(picked, want) {
		t.Errorf("picked %v, want %v", picked, want)
	}
	if picked := pickAll(s, p, rules.NoMove, [2]rules.Move{}, -1); len(picked) > 0 {
		t.Errorf("deeper in quiescence picked %v, want nothing", picked)
	}
}

// The hash move and the killers come from earlier positions, so many are illegal.
func TestPickerGivesEachLegalMoveOnce(t *testing.T) {
	e := newEngine(t, "material")
	s := newEngine(t, "material").searcher
	for seed := range uint64(24) {
		var killers [2]rules.Move
		playGame(t, e, seed, Limits{Nodes: 100}, func(g *rules.Game, result Result) {
			line, legal := result.Lines[0].Moves, g.Position().LegalMoves()
			picked := pickAll(s, g.Position(), line[g.Plies()%len(line)], killers, 1+g.Plies()%8)
			s.history.counterMoves[0] = legal[len(legal)/2]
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
