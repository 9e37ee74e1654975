package solver

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/proof"
)

var (
	seeds      = flag.Int("seeds", 500, "positions to compare with brute force")
	bruteMoves = flag.Int("brute-moves", 600, "moves that brute force may play for each player in each")
)

// patience limits the solver's nodes on a question that brute force has answered. Rarely, brute
// force is lucky in its first moves, and reaches a length that the solver cannot.
const patience = 300_000

// bruteForce is the solver's plain twin. It tries every line with rules.Game, and remembers nothing.
type bruteForce struct {
	winner     rules.Color
	checksOnly bool
	budget     int
	orDraw     bool
}

// wins means nothing once the budget is below 0.
func (b *bruteForce) wins(g *rules.Game, plies int) bool {
	if g.Result() != rules.Ongoing || plies == 0 || b.budget < 0 {
		return g.Result() == rules.Win(b.winner) || b.orDraw && g.Result() == rules.Draw && g.Termination() == rules.MutualPerpetualCheck
	}
	attacking := g.Position().Side() == b.winner
	for _, m := range g.Position().LegalMoves() {
		var next rules.Position
		if g.Position().Play(m, &next); attacking && b.checksOnly && !next.InCheck() {
			continue
		}
		if b.budget--; b.wins(after(g, m), plies-1) == attacking {
			return attacking
		}
	}
	return !attacking
}

// shortest returns the length of the shortest win, or else the greatest length that the budget ruled out.
func (b *bruteForce) shortest(g *rules.Game) (plies int, won bool) {
	for ; plies < 40; plies++ {
		if won = b.wins(g, plies+1); b.budget < 0 {
			return plies, false
		} else if won {
			return plies + 1, true
		}
	}
	return plies, false
}

func verify(t *testing.T, r *Result) *proof.Verified {
	t.Helper()
	var text bytes.Buffer
	if err := r.WriteProof(&text); err != nil {
		t.Fatal(err)
	}
	v, err := proof.Verify(t.Context(), "proof", &text)
	if err != nil {
		t.Fatalf("%s (%s): %v", r.game, r.game.Position().Rules(), err)
	}
	return v
}

func TestAgreesWithBruteForce(t *testing.T) {
	s, seen := newSolver(t, 1), map[string]int{}
	for seed := range uint64(*seeds) {
		g, checksOnly := seededGame(seed), seed%4 != 0
		if repeats(g) {
			seen["in a cycle"]++
		}
		if g.Position().Ban() != rules.NoSquare {
			seen["under a ko ban"]++
		}
		for winner := range rules.Color(2) {
			name := fmt.Sprintf("%s (%s), for %s, checks only %t", g, g.Position().Rules(), winner, checksOnly)
			brute := bruteForce{winner, checksOnly, *bruteMoves, false}
			plies, won := brute.shortest(g)

			// Within the length that brute force reached, both know everything.
			r := s.SolveFor(t.Context(), g, winner, Limits{ChecksOnly: checksOnly, Plies: max(1, plies), Nodes: patience})
			if r.Nodes == patience {
				seen["too hard"]++
			} else if plies > 0 && (won != (r.Outcome != NoWin) || won && (len(r.Line) != plies || !r.Shortest)) {
				t.Fatalf("%s: %s in %v, but brute force has %t in %d", name, r.Outcome, r.Line, won, plies)
			}

			// Beyond it, a win has its proof.
			r = s.SolveFor(t.Context(), g, winner, Limits{ChecksOnly: checksOnly, Nodes: int64(*bruteMoves) * 5})
			seen[string(r.Outcome)]++
			if won && (r.Outcome == NoWin || r.Shortest && len(r.Line) != plies) {
				t.Fatalf("%s: %s in %v, but brute force wins in %d", name, r.Outcome, r.Line, plies)
			}
			if r.tree != nil && r.tree.size < 20*float64(*bruteMoves) {
				end := after(g, r.Line...)
				if v := verify(t, &r); v.Plies != len(r.Line) || v.Winner != winner || end.Result() != rules.Win(winner) {
					t.Fatalf("%s: the line %v does not fit the proof", name, r.Line)
				}
				seen[end.Termination().String()]++
				if end.Termination() == rules.MutualPerpetualCheck && end.Position().Side() != winner {
					seen["completed by the winner"]++
				}
			}
			if len(s.watched) > 0 {
				seen["with a watched position"]++
			}
		}
	}
	if t.Log(seen); seen["too hard"] > *seeds/200 {
		t.Errorf("%d questions were too hard for the solver", seen["too hard"])
	}
	for _, kind := range []string{
		"win", "loss", "no_win", "in a cycle", "under a ko ban", "checkmate", "stalemate", "mutual_perpetual_check", "completed by the winner",
	} {
		if seen[kind] == 0 {
			t.Errorf("only %d cases of the kind %q", seen[kind], kind)
		}
	}
}

// The same position is won for one player or the other, by who began the run of checks. So what
// one question has put in the table must not answer the other.
func TestTheTableTellsFirstCheckersApart(t *testing.T) {
	const plies = 9
	s := newSolver(t, 1)
	for position, winner := range map[string]rules.Color{
		"1+pS6/1bK6/pp7/4+R4/9/9/9/9/9 b SP 1 moves 7b6b": rules.Gote,
		"9/9/9/9/9/9/2+P6/R2GG4/1PKr5 b sp 1 moves 7i7h":  rules.Sente,
	} {
		withMoves := parse(t, position, rules.FirstChecker)
		s.begin(t.Context(), withMoves, Limits{})
		wins := 0
		for _, g := range []*rules.Game{rules.NewGame(*withMoves.Position()), withMoves} {
			brute := bruteForce{winner, true, patience, false}
			s.game = g
			s.path.Reset(g)
			s.ask(question{winner, true})
			if v, won := s.prove(0, plies), brute.wins(g, plies); v.proved() != won || brute.budget < 0 {
				t.Errorf("%s, for %s: the search contradicts brute force, which has %t", g, winner, won)
			} else if won {
				wins++
			}
		}
		if wins != 1 {
			t.Errorf("%s: won in %d of the two games", position, wins)
		}
	}
}

func TestChecksAreTheLegalMovesThatCheck(t *testing.T) {
	var list rules.MoveList
	for seed := range uint64(300) {
		g := seededGame(seed)
		got := appendChecks(nil, g.Position(), &list)
		want := slices.DeleteFunc(g.Position().LegalMoves(), func(m rules.Move) bool { return !after(g, m).Position().InCheck() })
		slices.Sort(got)
		if slices.Sort(want); !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", g, got, want)
		}
	}
}
