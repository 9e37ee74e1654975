package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestTheMapsShortCutAgreesWithTheExchange(t *testing.T) {
	random, n, shortCuts := rand.New(rand.NewPCG(1, 1)), new(node), 0
	for i := range 24 {
		p := &n.position
		*p = rules.Start(rules.Sample(i))
		for ply := 0; ply < 200 && p.HasMoves(); ply++ {
			legal := p.LegalMoves()
			n.mapped = false
			for _, m := range legal {
				if m.From() == p.King() || !n.cannotBeTaken(m) {
					continue
				}
				if shortCuts++; !exchangeKeeps(p, m, 0) {
					t.Fatalf("%s in %s loses the exchange", m, p.SFEN())
				}
			}
			p.Play(legal[random.IntN(len(legal))], p)
		}
	}
	if shortCuts < 1000 {
		t.Errorf("only %d moves took the short cut", shortCuts)
	}
}

// Where no piece can take back, the exchange turns on whether the King may.
func TestTheKingTakesInAnExchangeWhenItLegallyMay(t *testing.T) {
	random, n, seen := rand.New(rand.NewPCG(2, 2)), new(node), map[bool]int{}
	for i := range 48 {
		p := &n.position
		*p = rules.Start(rules.Sample(i))
		for ply := 0; ply < 200 && p.HasMoves(); ply++ {
			legal := p.LegalMoves()
			n.mapped = false
			for _, m := range legal {
				var next rules.Position
				p.Play(m, &next)
				if p.InCheck() || m.From() == p.King() || m.Promotes() || !m.IsDrop() && p.Blockers(p.Side()).Has(m.From()) ||
					next.Attackers(next.Side(), m.To(), next.Occupied()).Any() {
					continue
				}
				takes := next.IsLegal(rules.NewMove(p.King(), m.To(), false))
				if seen[takes]++; n.seeAtLeast(m, pieceValue[p.At(m.To()).Kind()]) == takes {
					t.Fatalf("%s in %s under %s: the King may take is %t, but the exchange says otherwise", m, p.SFEN(), p.Rules(), takes)
				}
			}
			p.Play(legal[random.IntN(len(legal))], p)
		}
	}
	if seen[true] < 100 {
		t.Errorf("the King could take after only %d moves", seen[true])
	}
}

func TestStaticExchange(t *testing.T) {
	for _, c := range []struct {
		name, position, move string
		want                 int
	}{
		{"a free pawn", "8K/9/4p4/9/9/9/9/4R4/9 b - 1", "5h5c", 200},
		{"a defended pawn costs the rook", "8K/4g4/4p4/9/9/9/9/4R4/9 b - 1", "5h5c", 200 - 1900},
		{"the lance behind the rook joins in", "8K/4g4/4p4/9/9/9/9/4R4/4L4 b - 1", "5h5c", 200 - 1900 + 1100},
		{"the defender does not take back at a loss", "4r4/9/4s4/4P4/9/8K/9/9/4L4 b - 1", "5d5c", 1000},
		{"the cheapest piece takes back", "4r4/4p4/4s4/9/4L4/8K/9/9/4L4 b - 1", "5e5c", 1000 - 600},
		{"a quiet move to a safe square", "8K/9/4p4/9/9/9/9/4R4/9 b - 1", "5h5e", 0},
		{"a drop in front of a pawn", "8K/9/4p4/9/9/9/9/9/9 b S 1", "S*5d", -1000},
		{"the King takes an undefended checker", "p8/9/9/9/4K4/9/9/9/9 b G 1", "G*5f", -1100},
		{"but not a defended one", "p8/9/9/9/4K4/9/4P4/9/9 b G 1", "G*5f", 0},
		{"nor a neighbour that gives no check", "p8/9/9/9/4K4/9/9/9/9 b S 1", "S*4e", 0},
	} {
		p, m := game(t, 0, c.position).Position(), moves(t, c.move)[0]
		if n := (&node{position: *p}); !p.IsLegal(m) || !n.seeAtLeast(m, c.want) || n.seeAtLeast(m, c.want+1) {
			t.Errorf("%s: %v is not a legal move worth exactly %d", c.name, m, c.want)
		}
	}
}
