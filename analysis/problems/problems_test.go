package problems

import (
	"context"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
	"github.com/onekingshogi/oneking/selfplay/work"
)

var everyProblem = flag.Bool("every-problem", false, "prove every shipped problem again, and not a sample")

func newJudge(t *testing.T) judge {
	t.Helper()
	s, err := solver.New(solverMemoryMB)
	if err != nil {
		t.Fatal(err)
	}
	return judge{t.Context(), s, DefaultNodes}
}

func shippedSet(t *testing.T) *Set {
	t.Helper()
	set, err := Builtin()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func TestShippedProblemsAreProved(t *testing.T) {
	set, j, seen := shippedSet(t), newJudge(t), map[uint64]bool{}
	if n := len(set.Problems); n < 200 || set.Problems[0].Plies != 3 || set.Problems[n-1].Plies < 15 {
		t.Errorf("%d problems, from %d to %d plies", n, set.Problems[0].Plies, set.Problems[n-1].Plies)
	}
	for i, p := range set.Problems {
		s, err := p.study(set.Rules)
		if err == nil && (*everyProblem || i%25 == 0) {
			err = p.Verify(t.Context(), set.Rules, j.solver)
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
		if err := p.Verify(t.Context(), rules.Standard, j.solver); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", position, err, want)
		}
		if j.isSound(study{s.start, s.line[:1]}) {
			t.Errorf("%s: a cut solution is sound", position)
		}
		if p.Tries[0] = p.Tries[0][1:]; p.Verify(t.Context(), rules.Standard, j.solver) == nil {
			t.Errorf("%s: a missing try is accepted", position)
		}
	}
}

// importSolutions makes a dataset of games that play out problems: the second is the first's mirror image.
func importSolutions(t *testing.T, problems []*Problem) string {
	t.Helper()
	var list strings.Builder
	for i, p := range problems {
		s, _ := p.study(rules.Standard)
		if list.WriteString(s.at(p.Plies).String() + "\n"); i == 0 {
			s = s.mapped(s.start.Mirror(), rules.Square.Mirror)
			list.WriteString(s.mapped(s.start.Flip(), rules.Square.Flip).at(p.Plies).String() + "\n")
		}
	}
	dir := filepath.Join(t.TempDir(), "games")
	if _, err := dataset.Import(t.Context(), strings.NewReader(list.String()), dataset.ImportOptions{Name: "games", Out: dir}); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestIdlePiecesGo(t *testing.T) {
	g, err := rules.ParseGame("l6K1/9/6P2/8P/9/9/9/9/L7S b 2GP 1 moves G*3b 2a1b G*2b", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	// Gote's lance stays, or any quiet move would win by stalemate.
	if got := newJudge(t).strip(study{*g.Start(), g.Moves()}); got.start.SFEN() != "l6K1/9/6P2/8P/9/9/9/9/9 b 2G 1" {
		t.Errorf("got %s", got.start.SFEN())
	}
}

func TestMiningResumesAndMergesMirrorImages(t *testing.T) {
	games := []string{importSolutions(t, shippedSet(t).Problems[:4])}
	o := Options{Out: t.TempDir(), Nodes: 20_000, Runner: work.Local{Workers: 3}}
	whole, err := Mine(t.Context(), games, o)
	if err != nil || whole.Games != 5 || whole.Found != 4 {
		t.Fatalf("got %+v, %v", whole, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o.Out, o.Runner = t.TempDir(), work.Local{Workers: 1}
	o.Progress = func(done, _ int) {
		if done == 2 {
			cancel()
		}
	}
	if _, err := Mine(ctx, games, o); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	o.Progress = func(done, _ int) {
		if done < 2 {
			t.Errorf("it resumes with %d games done", done)
		}
	}
	if resumed, err := Mine(t.Context(), games, o); err != nil || !reflect.DeepEqual(resumed, whole) {
		t.Errorf("got %+v, %v, want %+v", resumed, err, whole)
	}

	o.Nodes++
	if _, err := Mine(t.Context(), games, o); !input.IsBad(err) || !strings.Contains(err.Error(), "with 20000 nodes") {
		t.Errorf("with other nodes: %v", err)
	}
	if err := os.WriteFile(filepath.Join(o.Out, checkpointName), []byte(`{"format_version":1,`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Mine(t.Context(), games, o); !input.IsBad(err) || !strings.Contains(err.Error(), "is damaged") {
		t.Errorf("with a cut checkpoint: %v", err)
	}
}

func TestAWorkerTakesOnlyItsOwnMethod(t *testing.T) {
	j, _ := newJob(rules.Ko, 5)
	text, _, _ := j.Encode()
	if decoded, err := work.Decode(jobKind, text, nil); err != nil || decoded != work.Job(j) {
		t.Errorf("got %v, %v", decoded, err)
	}
	j.Solver++
	text, _, _ = j.Encode()
	if _, err := work.Decode(jobKind, text, nil); !errors.Is(err, work.ErrOtherBuild) {
		t.Errorf("got %v", err)
	}
}
