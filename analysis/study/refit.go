package study

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/loop"
)

const fittedName = "fitted.weights"

type refitKey struct {
	replica int
	rules   rules.Rules
}

// refitted is the weights that play after a refit, and the match that measures the fitted ones.
type refitted struct {
	weights *eval.Weights
	match   match.Stats
}

// weightsFor returns the weights that play under some rules, refitting them the
// first time if that was asked for.
func (r replica) weightsFor(ctx context.Context, set rules.Rules) (*eval.Weights, error) {
	if r.Refit == nil {
		return r.Weights, nil
	}
	key := refitKey{r.number, set}
	if done, found := r.refits[key]; found {
		return done.weights, nil
	}
	weights, err := r.fit(ctx, set)
	if err != nil {
		return nil, fmt.Errorf("refitting for %s: %w", set, err)
	}
	played, err := r.refitMatch(ctx, "match", set, weights)
	switch {
	case err != nil || r.number > 0: // replicas that fell back on the given weights would be copies
	case played.Score > 0.5:
		// Luck helps weights to be kept, so the match that chose them cannot measure them.
		played, err = r.refitMatch(ctx, "gain", set, weights)
	default:
		weights = r.Weights
	}
	if err != nil {
		return nil, err
	}
	r.refits[key] = refitted{weights, played.Stats}
	return weights, nil
}

// refitMatch plays fitted weights against the study's. Its name gives it a folder and openings of its own.
func (r replica) refitMatch(ctx context.Context, name string, set rules.Rules, fitted *eval.Weights) (match.Result, error) {
	limits := selfplay.Limits{Nodes: r.Refit.Nodes}
	played, err := match.Run(ctx, match.Options{
		A: selfplay.Player{Weights: fitted, Params: r.Params, Limits: limits}, B: selfplay.Player{Weights: r.Weights, Params: r.Params, Limits: limits},
		Pairs: r.Refit.Pairs, Out: r.path("refit", folderName(set), name), Upgrade: true, Host: r.stage("refit " + set.String()),
		Setup: selfplay.Setup{Rules: set, Seed: r.seed(name, set.String()), Opening: selfplay.Opening{Policy: r.plan.MatchOpening}, MaxPlies: r.MaxPlies},
	})
	if err != nil {
		err = fmt.Errorf("testing the refit for %s: %w", set, err)
	}
	return played, err
}

// fit returns the weights fitted for some rules. Those of an earlier run are
// reused, since another processor would not fit quite the same ones.
func (r replica) fit(ctx context.Context, set rules.Rules) (*eval.Weights, error) {
	label := set.String()
	if r.number > 0 {
		label = "" // a replica trains from the same openings under all rules, which pairs its cells
	}
	games := selfplay.Options{
		Weights: r.Weights, Params: r.Params, Host: r.stage("refit " + set.String()),
		Setup: selfplay.Setup{Rules: set, Seed: r.seed("training", label), Start: r.Refit.Start, Opening: selfplay.Opening{Policy: selfplay.Random}, MaxPlies: r.MaxPlies},
	}
	file := r.path("refit", folderName(set), fittedName)
	if _, err := os.Stat(file); err != nil {
		if r.Refit.Generations > 0 {
			err = r.train(ctx, games, file)
		} else {
			err = r.fitOnce(ctx, games, file, *r.seed("fit", label))
		}
		if err != nil {
			return nil, err
		}
	}
	fitted, err := eval.Load(file)
	if err != nil {
		return nil, err
	}
	// The name goes into the cells' datasets, and must not depend on the folder.
	return eval.Parse(r.within("refit", folderName(set), fittedName), fitted.Encode())
}

// fitOnce plays the training games, and writes a fit to them.
func (r replica) fitOnce(ctx context.Context, games selfplay.Options, file string, seed uint64) error {
	games.Out, games.Games, games.Nodes, games.Upgrade = r.path("refit", folderName(games.Rules), "data"), r.Refit.Games, r.Refit.Nodes, true
	if _, err := selfplay.Run(ctx, games); err != nil {
		return err
	}
	o := tuning.Options{
		Settings: r.Refit.Fit, Data: []string{games.Out}, Start: r.Weights, Seed: seed, Out: file, Root: r.Out,
		Workers: r.Workers, Reporter: games.Reporter,
	}
	if r.number > 0 {
		o.Validation, o.Patience = 0, 0 // a fit that judged its start the best would give replicas equal weights
	}
	_, err := tuning.Fit(ctx, o)
	return err
}

// train runs the generations of the automatic schedule, and writes the last one's weights.
func (r replica) train(ctx context.Context, games selfplay.Options, file string) (err error) {
	training, err := loop.Open(loop.Options{
		Out: r.path("refit", folderName(games.Rules), "run"), Auto: true, Unmeasured: true,
		Generations: r.Refit.Generations, Selfplay: games, Tune: r.Refit.Fit,
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, training.Close()) }()
	result, err := training.Run(ctx)
	if err != nil {
		return err
	}
	return store.WriteFile(file, result.Best.Encode())
}

// gatherRefits says how the refits for each set of rules fared against the given weights.
func (r *run) gatherRefits() {
	if r.Refit == nil {
		return
	}
	if r.Replicas > 0 {
		r.result.Training = fmt.Sprintf("one fit to %s at %s a move", prose.Plural(r.Refit.Games, "game"), prose.Plural(r.Refit.Nodes, "node"))
	}
	if r.Refit.Generations > 0 {
		r.result.Training = prose.Plural(r.Refit.Generations, "generation") + " of self-play"
	}
	for i, set := range r.Rules {
		if slices.Contains(r.Rules[:i], set) {
			continue
		}
		refit := r.refitOf(set)
		r.result.Refits = append(r.result.Refits, refit)
		switch {
		case r.Replicas > 0 && refit.Elo.High < 0:
			r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(
				"The replicas' weights for %s are weaker than %s, by %.0f Elo or more. More --refit-games, in a new study, would help.", set, r.Weights.Name(), -refit.Elo.High))
		case r.Replicas == 0 && refit.Kept && !(refit.Elo.Low > 0):
			r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(
				"The weights refitted for %s won their match and play its cells, but a second match does not show that they are stronger than %s. More --refit-games and --refit-pairs, in a new study, would help.",
				set, r.Weights.Name()))
		}
	}
}

func (r *run) refitOf(set rules.Rules) analysis.Refit {
	if only := r.refits[refitKey{0, set}]; r.Replicas == 0 {
		return analysis.Refit{Rules: set, Pairs: int(only.match.Pairs.Total()), Elo: only.match.Elo, Kept: only.weights != r.Weights}
	}
	var matches []match.Counts
	var leads []float64
	refit := analysis.Refit{Rules: set, Kept: true}
	for number := 1; r.refits[refitKey{number, set}].weights != nil; number++ {
		pairs := r.refits[refitKey{number, set}].match.Pairs
		matches, leads, refit.Pairs = append(matches, pairs), append(leads, pairs.SmoothedElo()), refit.Pairs+int(pairs.Total())
	}
	if refit.Elo = stats.PooledElo(matches); len(leads) > 1 && refit.Elo.Known() {
		refit.Elo = refit.Elo.Across(leads)
	}
	return refit
}
