package study

import (
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
)

const fittedName = "fitted.weights"

// weightsFor returns the weights that play under some rules, refitting them the
// first time if that was asked for.
func (r *run) weightsFor(ctx context.Context, set rules.Rules) (*eval.Weights, error) {
	if r.Refit == nil {
		return r.Weights, nil
	}
	if w := r.weights[set]; w != nil {
		return w, nil
	}
	dir := filepath.Join(r.Out, "refit", folderName(set))
	fitted, err := r.fit(ctx, dir, set)
	if err != nil {
		return nil, fmt.Errorf("refitting for %s: %w", set, err)
	}
	played, err := r.refitMatch(ctx, dir, "match", set, fitted)
	if err != nil {
		return nil, err
	}
	kept := played.Score > 0.5
	if r.weights[set] = r.Weights; kept {
		// Luck helps weights to be kept, so the match that chose them cannot measure them.
		if played, err = r.refitMatch(ctx, dir, "gain", set, fitted); err != nil {
			return nil, err
		}
		r.weights[set] = fitted
	}
	refit := analysis.Refit{Rules: set, Pairs: int(played.Pairs.Total()), Elo: played.Elo, Kept: kept}
	if r.result.Refits = append(r.result.Refits, refit); kept && !(refit.Elo.Low > 0) {
		r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(
			"The weights refitted for %s won their match and play its cells, but a second match does not show that they are stronger than %s. More --refit-games and --refit-pairs, in a new study, would help.",
			set, r.Weights.Name()))
	}
	return r.weights[set], nil
}

// refitMatch plays fitted weights against the study's. Its name gives it a folder and openings of its own.
func (r *run) refitMatch(ctx context.Context, dir, name string, set rules.Rules, fitted *eval.Weights) (match.Result, error) {
	limits := selfplay.Limits{Nodes: r.Refit.Nodes}
	played, err := match.Run(ctx, match.Options{
		A: selfplay.Player{Weights: fitted, Params: r.Params, Limits: limits}, B: selfplay.Player{Weights: r.Weights, Params: r.Params, Limits: limits},
		Pairs: r.Refit.Pairs, Out: filepath.Join(dir, name), Upgrade: true, Host: r.Within("refit " + set.String()),
		Setup: selfplay.Setup{Rules: set, Seed: r.seed(name, set.String()), Opening: selfplay.Opening{Policy: r.plan.MatchOpening}, MaxPlies: r.MaxPlies},
	})
	if err != nil {
		err = fmt.Errorf("testing the refit for %s: %w", set, err)
	}
	return played, err
}

// fit returns the weights fitted for some rules. Those of an earlier run are
// reused, since another processor would not fit quite the same ones.
func (r *run) fit(ctx context.Context, dir string, set rules.Rules) (*eval.Weights, error) {
	file, data, host := filepath.Join(dir, fittedName), filepath.Join(dir, "data"), r.Within("refit "+set.String())
	if _, err := os.Stat(file); err != nil {
		_, err := selfplay.Run(ctx, selfplay.Options{
			Out: data, Games: r.Refit.Games, Nodes: r.Refit.Nodes, Weights: r.Weights, Params: r.Params, Upgrade: true, Host: host,
			Setup: selfplay.Setup{Rules: set, Seed: r.seed("training", set.String()), Opening: selfplay.Opening{Policy: selfplay.Random}, MaxPlies: r.MaxPlies},
		})
		if err != nil {
			return nil, err
		}
		_, err = tuning.Fit(ctx, tuning.Options{
			Settings: r.Refit.Fit, Data: []string{data}, Start: r.Weights, Seed: *r.seed("fit", set.String()),
			Out: file, Workers: r.Workers, Reporter: host.Reporter,
		})
		if err != nil {
			return nil, err
		}
	}
	fitted, err := eval.Load(file)
	if err != nil {
		return nil, err
	}
	// The name goes into the cells' datasets, and must not depend on the folder.
	return eval.Parse(path.Join("refit", folderName(set), fittedName), fitted.Encode())
}
