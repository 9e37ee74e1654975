package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func init() { register(evalCommand) }

type evalResult struct {
	SFEN    string      `json:"sfen"`
	Rules   rules.Rules `json:"rules"`
	Side    string      `json:"side"`
	Check   bool        `json:"check"`
	Weights string      `json:"weights"`
	Model   string      `json:"model"`
	Value   int         `json:"value"`
	Parts   []eval.Part `json:"parts"`
	Depth   int         `json:"depth"`
	Nodes   int64       `json:"nodes"`
	Lines   []evalLine  `json:"lines"`
}

type evalLine struct {
	Score int      `json:"score"`
	Moves []string `json:"moves"`
}

func evalCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "eval POSITION | -",
		Short: "Show a position's value by feature, and the best lines",
		Long: "Show a position's value by feature, and the best lines.\n" +
			"Values are in score points, for the side to move. --json lists every feature.\n" +
			"With -, positions come from standard input, as for show, and each is searched afresh.",
		Example: "  oneking eval startpos\n  oneking eval startpos moves 2g2f 8c8d --weights linear --lines 5 --nodes 1M\n" +
			"  oneking eval - --nodes 1 --json < positions.txt",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			e, err := a.newEvaluation()
			if err != nil {
				return err
			}
			if slices.Equal(args, []string{"-"}) {
				return e.showList(cmd.Context())
			}
			game, err := rules.ParseGame(strings.Join(args, " "), a.settings.Rules())
			if err != nil {
				return err
			}
			return e.show(cmd.Context(), game)
		},
	}
	a.bind(cmd, "rules", "weights", "params", "threads", "eval.*")
	return cmd
}

// evaluation is the weights and the engine that all of a command's positions share.
type evaluation struct {
	*app
	weights  *eval.Weights
	engine   *engine.Engine
	warnings progress.Reporter
}

func (a *app) newEvaluation() (*evaluation, error) {
	weights, err := eval.Load(a.settings.Weights())
	params, paramsErr := a.settings.Params()
	if err = cmp.Or(err, paramsErr); err != nil {
		return nil, err
	}
	e, err := engine.New(engine.Options{Weights: weights, Params: params, Threads: a.settings.Threads()})
	return &evaluation{a, weights, e, a.reporter().Once()}, err
}

func (e *evaluation) showList(ctx context.Context) error {
	reader := record.Reader{Name: "standard input", Rules: e.settings.GivenRules(), IgnoreRules: e.settings.Given("rules")}
	return reader.Read(ctx, e.stdin, func(entry record.Entry) error {
		if err := e.show(ctx, entry.Game); err != nil {
			return err
		}
		if !e.json {
			e.printf("\n")
		}
		return e.stdout.failure()
	})
}

func (e *evaluation) show(ctx context.Context, game *rules.Game) error {
	if game.Result() != rules.Ongoing {
		return input.Errorf("nothing to evaluate in %s: the game has ended by %s (result: %s)", game.Position().SFEN(), game.Termination(), game.Result())
	}
	p, weights := game.Position(), e.weights
	e.warnings.Warn(weights.Warning(p.Rules()))
	e.engine.NewGame()
	found := e.engine.Search(ctx, game, e.settings.EvalLimits())
	if err := ctx.Err(); err != nil {
		return err
	}
	result := &evalResult{
		SFEN: p.SFEN(), Rules: p.Rules(), Side: p.Side().String(), Check: p.InCheck(),
		Weights: weights.Name(), Model: weights.Model(), Value: weights.Evaluate(p), Parts: weights.Explain(p),
		Depth: found.Depth, Nodes: found.Nodes,
	}
	for _, line := range found.Lines {
		result.Lines = append(result.Lines, evalLine{line.Score, usiMoves(line.Moves)})
	}
	if e.json {
		return e.printJSON(result)
	}
	e.printEval(result)
	return nil
}

func (a *app) printEval(r *evalResult) {
	a.printf("%s\nweights %s, rules %s; values are for %s, who is to move\n\n", r.SFEN, r.Weights, r.Rules, r.Side)
	for _, part := range r.Parts {
		a.printf("%s\n", strings.TrimRight(fmt.Sprintf("%-15s %+6d  %s", part.Name, part.Value, largestFeatures(part)), " "))
	}
	a.printf("%-15s %+6d\n", "total", r.Value)
	if r.Model == "nnue" {
		a.printf("A network is not a sum of features: each row is what its inputs add to the rows above.\n")
	}
	if r.Check {
		a.printf("In check the total means little: trust the lines.\n")
	}
	a.printf("\nbest lines at depth %d, from %s\n", r.Depth, words.Count(r.Nodes, "node"))
	for _, line := range r.Lines {
		a.printf("%12s  %s\n", scoreText(line.Score), strings.Join(line.Moves, " "))
	}
}

// largestFeatures names the two features that matter most to a part.
func largestFeatures(part eval.Part) string {
	features := slices.SortedStableFunc(slices.Values(part.Features), func(a, b eval.Part) int {
		return cmp.Compare(b.Value*b.Value, a.Value*a.Value)
	})
	var words []string
	for _, f := range features[:min(2, len(features))] {
		if name, ok := strings.CutPrefix(f.Name, part.Name+"."); ok {
			words = append(words, fmt.Sprintf("%s %+d", name, f.Value))
		}
	}
	if len(features) > 2 {
		words = append(words, fmt.Sprintf("%d more", len(features)-2))
	}
	return strings.Join(words, ", ")
}

func scoreText(score int) string {
	switch {
	case !engine.IsMate(score):
		return fmt.Sprintf("%+d", score)
	case score > 0:
		return fmt.Sprintf("wins in %d", engine.Mate-score)
	}
	return fmt.Sprintf("loses in %d", engine.Mate+score)
}
