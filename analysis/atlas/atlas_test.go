package atlas

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

func tinyOptions(t *testing.T, start string, positions int) Options {
	t.Helper()
	weights, err := eval.Load("material")
	if err != nil {
		t.Fatal(err)
	}
	grown, _, err := theory.Grow(t.Context(), theory.Options{Out: t.TempDir(), Weights: weights, Start: start, Nodes: 100, Positions: positions})
	if err != nil {
		t.Fatal(err)
	}
	return Options{Out: t.TempDir(), Theory: grown, Weights: weights, Nodes: 5, Games: 2, Seed: new(uint64(1))}
}

func run(t *testing.T, o Options) (*Atlas, string) {
	t.Helper()
	a, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	text, err := json.Marshal(a)
	if err != nil {
		t.Fatal(err)
	}
	return a, string(text)
}

func TestEachOpeningHasItsOwnGamesAndSentesValue(t *testing.T) {
	o := tinyOptions(t, "", 60)
	a, whole := run(t, o)
	plies, names := map[int]int{}, map[string]bool{}
	for _, opening := range a.Openings {
		plies[opening.Ply]++
		names[opening.Name] = true
		game := "startpos moves " + strings.Join(opening.Typical.Moves, " ")
		if opening.Games != 2 || opening.SenteWins+opening.GoteWins+opening.Draws+opening.Unfinished != 2 || !strings.HasPrefix(game, opening.Line+" ") {
			t.Errorf("%s has %d games, such as %.60s", opening.Line, opening.Games, game)
		}
		entry, found := o.Theory.Probe(opening.Game)
		if sente := entry.Value * (1 - 2*(opening.Ply%2)); found && opening.Value != sente || opening.Low > opening.Value || opening.High < opening.Value {
			t.Errorf("%s has %+v, and the theory gives Sente %d", opening.Line, opening.Range, sente)
		}
	}
	if plies[1] != 29 || plies[2] == 0 || plies[3]+plies[4] > maxBranches || len(names) != len(a.Openings) {
		t.Errorf("the openings by ply are %v, with %d names", plies, len(names))
	}
	var table bytes.Buffer
	if err := a.WriteCSV(&table); err != nil {
		t.Fatal(err)
	}
	if rows, err := csv.NewReader(&table).ReadAll(); err != nil || len(rows) != len(a.Openings)+1 || rows[2][0] != a.Openings[1].Name {
		t.Errorf("the CSV has %d rows (%v)", len(rows), err)
	}

	// Another folder gets there by an interruption, fewer games, and a cluster.
	o.Out, o.Games, o.Workers = t.TempDir(), 1, 3
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	o.OnStep = func(s progress.Step) {
		if s.Done > 10 {
			stop()
		}
	}
	if _, err := Run(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted run gives %v", err)
	}
	o.Games, o.Seed, o.OnStep, o.Runner = 2, nil, nil, worktest.Remote{}
	if _, resumed := run(t, o); resumed != whole {
		t.Error("the resumed atlas differs")
	}
	o.Theory = tinyOptions(t, "", 1).Theory
	if _, err := Run(t.Context(), o); !input.IsBad(err) || !strings.Contains(err.Error(), "theory is") {
		t.Errorf("another theory gives %v", err)
	}
}

func TestAnOpeningMayEndTheGame(t *testing.T) {
	a, _ := run(t, tinyOptions(t, "8K/9/8P/9/9/9/9/p8/9 b G 1", 1))
	mate := a.Openings[0]
	if mate.Game.Result() != rules.SenteWins || mate.Games != 0 || mate.Typical != nil || mate.Name != mate.Moves || len(a.Openings) != maxFirstMoves {
		t.Errorf("the first of %d openings is %+v", len(a.Openings), mate)
	}
	if !slices.ContainsFunc(a.Openings, func(o Opening) bool { return o.Games == 2 && o.Lines == 1 }) {
		t.Error("no opening beyond the theory was played")
	}
}

func TestDisagreement(t *testing.T) {
	value := analysis.Range{Value: 0, Low: -400, High: 400} // 45% to 55%
	for _, c := range []struct {
		wins, effective int
		want            string
	}{{70, 100, "sente"}, {30, 100, "gote"}, {62, 100, ""}, {99, 1, ""}, {100, 100, "sente"}, {100, 20, "sente"}} {
		if got := disagreement(value, stats.Score(c.wins, 0, 100-c.wins, float64(c.effective))); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
