package problems

import (
	"bytes"
	"cmp"
	"context"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/proof"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

var everyProblem = flag.Bool("every-problem", false, "prove every shipped problem again, and not a sample")

func TestShippedProblemsAreProved(t *testing.T) {
	set, j, seen := shippedSet(t), newJudge(t), map[uint64]bool{}
	if n := len(set.Problems); n < 200 || set.Problems[0].Plies != 3 || set.Problems[n-1].Plies < 15 {
		t.Errorf("%d problems, from %d to %d plies", n, set.Problems[0].Plies, set.Problems[n-1].Plies)
	}
	for i, p := range set.Problems {
		s, err := p.study(set.Rules)
		if err == nil && (*everyProblem || i%25 == 0) {
			err = p.verify(t.Context(), set.Rules, j.solver)
		}
		if err != nil {
			t.Fatalf("%s: %v", p.Position, err)
		}
		mirror := s.start.Mirror()
		if seen[s.start.Key()] || seen[mirror.Key()] {
			t.Errorf("%s is there twice", p.Position)
		}
		seen[s.start.Key()] = true
	}
}

// winningChecks counts, by trying every line, the checks that win within so many plies.
func winningChecks(g *rules.Game, plies int) (n int) {
	for _, m := range g.Position().LegalMoves() {
		if next := after(g, m); plies > 0 && next.Position().InCheck() && isLost(next, plies-1) {
			n++
		}
	}
	return n
}

func isLost(g *rules.Game, plies int) bool {
	if g.Result() != rules.Ongoing || plies == 0 {
		return g.Result() == rules.SenteWins
	}
	return !slices.ContainsFunc(g.Position().LegalMoves(), func(m rules.Move) bool {
		next := after(g, m)
		return next.Result() != rules.SenteWins && (next.Result() != rules.Ongoing || winningChecks(next, plies-1) == 0)
	})
}

func TestShortProblemsAgreeWithBruteForce(t *testing.T) {
	set, longest := shippedSet(t), 3
	if *everyProblem {
		longest = 7
	}
	for _, p := range set.Problems {
		if p.Plies > longest {
			break
		}
		s, _ := p.study(set.Rules)
		for ply := 0; ply < p.Plies; ply += 2 {
			n, sooner := winningChecks(s.at(ply), p.Plies-ply), winningChecks(s.at(ply), p.Plies-ply-1)
			if n == 0 || n > 1 && ply < s.lastTurn() || sooner > 0 {
				t.Errorf("%s: at ply %d, %d checks win in time, and %d sooner", p.Position, ply, n, sooner)
			}
		}
	}
}

func TestVerifyRefusesAFaultyProblem(t *testing.T) {
	j := newJudge(t)
	for position, want := range map[string]string{
		"7K1/9/6P2/8P/9/9/9/9/9 b 2G 1":  "",
		"7K1/9/6P2/8P/9/9/9/9/9 b R2G 1": "does not fail",
	} {
		g, err := rules.ParseGame(position+" moves G*3b 2a1b G*2b", rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		s := study{*g.Start(), g.Moves()}
		p, _ := j.describe(s)
		if err := p.verify(t.Context(), rules.Standard, j.solver); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", position, err, want)
		}
		if j.isSound(study{s.start, s.line[:1]}) {
			t.Errorf("%s: a cut solution is sound", position)
		}
		if p.Tries[0] = p.Tries[0][1:]; p.verify(t.Context(), rules.Standard, j.solver) == nil {
			t.Errorf("%s: a missing try is accepted", position)
		}
	}
}

// winsWithin reports, by trying every move of both players, whether the mover wins within so many
// plies. It may ignore repetition up to 5 plies, since no position can stand four times in those.
func winsWithin(p *rules.Position, plies int) bool {
	return slices.ContainsFunc(p.LegalMoves(), func(m rules.Move) bool {
		var next rules.Position
		if p.Play(m, &next); plies < 3 {
			return !next.HasMoves()
		}
		return !slices.ContainsFunc(next.LegalMoves(), func(reply rules.Move) bool {
			var then rules.Position
			next.Play(reply, &then)
			return !winsWithin(&then, plies-2)
		})
	})
}

func hasShorterWin(t *testing.T, position string, plies int) bool {
	t.Helper()
	g, err := rules.ParseGame(position, rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return winsWithin(g.Position(), min(plies-1, 5))
}

func TestNoQuietWinIsShorterByBruteForce(t *testing.T) {
	// By checks this takes 8 plies, but R*1a P-1d Rx1d+ wins in 3.
	if !hasShorterWin(t, "9/9/6npp/6p2/8K/6+B2/8P/9/8L b R 1", 8) {
		t.Error("the search misses a quiet win")
	}
	if hasShorterWin(t, "7SK/7g1/6G2/8p/9/9/9/9/9 b R 1", 5) {
		t.Error("the README's problem has a shorter win")
	}
	for i, p := range shippedSet(t).Problems {
		if (*everyProblem || i%10 == 0) && hasShorterWin(t, p.Position, p.Plies) {
			t.Errorf("problem %d has a shorter win: %s", i+1, p.Position)
		}
	}
}

// verify proves a problem again, with no limit on the search. The win's proof is
// checked by package proof, and each try is shown to fail against its defence.
func (p *Problem) verify(ctx context.Context, r rules.Rules, s *solver.Solver) error {
	problem, err := p.study(r)
	if err != nil {
		return err
	}
	win := s.SolveFor(ctx, problem.at(0), rules.Sente, solver.Limits{ChecksOnly: true, Plies: p.Plies})
	if win.Outcome != solver.Win || len(win.Line) != p.Plies || !win.Shortest {
		return cmp.Or(ctx.Err(), fmt.Errorf("the solver's result is %s, in %d plies", win.Outcome, len(win.Line)))
	}
	var text bytes.Buffer
	if err := win.WriteProof(&text); err != nil {
		return err
	}
	if _, err := proof.Verify(ctx, "the proof", &text); err != nil {
		return err
	}
	judge := judge{ctx, s, 0}
	for turn, tries := range p.Tries {
		for _, try := range tries {
			g := problem.at(2 * turn)
			_, _ = g.PlayText(try) // study has played it
			if judge.within(g, rules.Sente, p.Plies-g.Plies()) == fails {
				continue
			}
			// The last move may have twins, which are just as long.
			first := after(problem.at(2*turn), g.Moves()[2*turn])
			if 2*turn < problem.lastTurn() || g.Plies() != p.Plies || judge.within(first, rules.Sente, p.Plies-first.Plies()) != wins {
				return cmp.Or(ctx.Err(), fmt.Errorf("the try %q at ply %d does not fail", try, 2*turn+1))
			}
		}
	}
	return nil
}
