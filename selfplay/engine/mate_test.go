package engine

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func findMate(p *rules.Position) rules.Move {
	return mateInOne(p, new(rules.Position), p.AttackMaps(), p.RingAttacks(p.Side()))
}

func TestMateInOne(t *testing.T) {
	for _, c := range []struct{ name, position, want string }{
		{"a defended gold drop", "4K4/9/4P4/9/9/9/9/p8/9 b G 1", "G*5b"},
		{"a promotion", "4K4/9/4P4/9/9/9/9/p8/4L4 b - 1", "5c5b+"},
		{"a smothering knight", "7nK/7np/9/9/9/9/9/9/9 b N 1", "N*2c"},
		{"a pawn takes the knight", "7nK/7pp/9/9/9/9/9/9/9 b N 1", ""},
		{"Gote's gold drop", "9/P8/9/9/9/9/4p4/9/4K4 w g 1", "G*5h"},
		{"the King takes an undefended gold", "4K4/9/9/9/9/9/9/p8/9 b G 1", ""},
		{"a defender takes the gold", "4K4/r8/4P4/9/9/9/9/9/9 b G 1", ""},
		{"a pawn drop may not mate", "8K/6G2/9/7N1/9/9/9/p8/9 b P 1", ""},
	} {
		want := append(moves(t, c.want), rules.NoMove)[0]
		if got := findMate(game(t, 0, c.position).Position()); got != want {
			t.Errorf("%s: found %v, want %v", c.name, got, want)
		}
	}
}

func TestMatesThatAChangeAllows(t *testing.T) {
	for _, c := range []struct {
		rules          rules.Rules
		position, want string
	}{
		{rules.PawnMate, "8K/6G2/9/7N1/9/9/9/p8/9 b P 1", "P*1b"},
		{rules.NoTake, "4K4/9/9/9/9/9/9/p8/9 b G 1", "G*5b"},
		{rules.KingMiddle, "9/9/4K4/9/4P4/9/9/p8/9 b G 1", "G*5d"},
		{rules.NoCounter, "3p1p3/4n4/4K4/9/4P4/9/9/9/9 b G 1", "G*5d"},
	} {
		if got := findMate(game(t, c.rules, c.position).Position()); got.String() != c.want {
			t.Errorf("under %s: found %v, want %s", c.rules, got, c.want)
		}
		if got := findMate(game(t, c.rules|rules.NoDropCheck, c.position).Position()); got != rules.NoMove {
			t.Errorf("under %s and no-drop-check: found %v", c.rules, got)
		}
		if got := findMate(game(t, rules.Standard, c.position).Position()); got != rules.NoMove {
			t.Errorf("%s under the standard rules: found %v", c.position, got)
		}
	}
}

func TestMateInOneAgreesWithBruteForce(t *testing.T) {
	e, mates, found := newEngine(t, "material"), 0, 0
	for seed := range uint64(96) {
		playGame(t, e, seed, Limits{Nodes: 50}, func(g *rules.Game, _ Result) {
			p := g.Position()
			if p.InCheck() {
				return
			}
			m, next := findMate(p), new(rules.Position)
			for _, legal := range p.LegalMoves() {
				if p.Play(legal, next); next.InCheck() && !next.HasMoves() {
					mates++
					break
				}
			}
			if m == rules.NoMove {
				return
			}
			if found++; after(g, m).Termination() != rules.Checkmate {
				t.Errorf("%s under %s: %v does not mate", g, p.Rules(), m)
			}
		})
	}
	if found < 20 || 2*found < mates {
		t.Errorf("found %d of %d mates, want most", found, mates)
	}
}
