package configs

import (
	"cmp"
	"strconv"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning"
)

// plain formats a package's numeric default as text for declare.
func plain[T int | float64](v T) string { return strconv.FormatFloat(float64(v), 'f', -1, 64) }

var (
	tuneDefaults = tuning.DefaultSettings()

	tuneOut   = declare("tune.out", text("FILE"), unset, "weights file to write")
	tuneForce = declare("tune.force", toggle(), "false", "replace the weights file if it exists")
	tuneModel = declare("tune.model", choice(tuning.Linear, tuning.Network), unset,
		"what to fit; if not given, nnue where --weights names a network or a network's flag is given, and otherwise linear")
	tuneBlend = declare("tune.blend", number(0, 1), unset,
		"what to learn: 1 is the game's outcome alone, 0 the search score alone; if not given, 0.1 for linear and 0 for nnue")
	tuneLookahead = declare("tune.lookahead", number(0, 1), unset,
		"weight of the game's later scores in a position's score; 0 is its own alone; if not given, 0.9 for linear and 0.6 for nnue")
	tuneScoreScale = declare("tune.score-scale", number(0, 1e5), plain(tuneDefaults.ScoreScale),
		"the score in the data that means odds of e to 1; 0 fits it to the outcomes")
	tuneValidation = declare("tune.validation", number(0, 0.9), plain(tuneDefaults.Validation), "share of games to hold out")
	tunePatience   = declare("tune.patience", count(0, 1e6), plain(tuneDefaults.Patience),
		"stop after so many iterations or epochs without a better validation loss; 0 never stops early")

	tuneSkipPlies = declare("tune.skip-plies", count(0, 1e6), plain(tuneDefaults.SkipPlies),
		"leave out each game's first plies; random plies are always left out")
	tuneSkipChecks = declare("tune.skip-checks", toggle(), strconv.FormatBool(tuneDefaults.SkipChecks),
		"leave out positions whose move gives check; positions in check are always left out")
	tuneSkipCaptures = declare("tune.skip-captures", toggle(), strconv.FormatBool(tuneDefaults.SkipCaptures),
		"leave out positions whose move captures")
	tuneSkipMates = declare("tune.skip-mates", toggle(), strconv.FormatBool(tuneDefaults.SkipMates),
		"leave out positions with a mate score")

	tuneIterations     = declare("tune.iterations", count(1, 1e6), plain(tuneDefaults.Iterations), "linear: most iterations of L-BFGS")
	tuneRegularisation = declare("tune.regularisation", number(0, 1e12), plain(tuneDefaults.Regularisation),
		"linear: strength of the pull towards the starting weights; for tune from trained weights, 3000")
	tuneMaxPositions = declare("tune.max-positions", count(1, 2e9), plain(tuneDefaults.MaxPositions),
		"linear: most positions to hold in memory; more are thinned evenly")

	tuneWidth = declare("tune.width", count(eval.NetMinWidth, eval.NetMaxWidth), unset,
		"nnue: hidden units, from 32 to 512; if not given, those of the starting network, or 64")
	tuneAttackInputs = declare("tune.attack-inputs", toggle(), strconv.FormatBool(tuneDefaults.Attacks),
		"nnue: also give the network the attacks on pieces and near the King, and a second layer; starting weights that have them imply it")
	tuneEpochs       = declare("tune.epochs", count(1, 1e5), plain(tuneDefaults.Epochs), "nnue: passes over the data")
	tuneBatchSize    = declare("tune.batch-size", count(1, 1<<20), plain(tuneDefaults.BatchSize), "nnue: positions in a step")
	tuneLearningRate = declare("tune.learning-rate", number(1e-9, 100), plain(tuneDefaults.LearningRate),
		"nnue: Adam's rate at the peak of the schedule; for tune from a network, 0.0008")
	tuneWeightDecay = declare("tune.weight-decay", number(0, 100), plain(tuneDefaults.WeightDecay),
		"nnue: pull towards zero, relative to the learning rate; for tune from a network, 0.08")
	tuneBuffer = declare("tune.buffer", count(1, 2e9), plain(tuneDefaults.Buffer),
		"nnue: positions to hold in memory and shuffle together")
)

// optional returns a key's value, or nil if it has none.
func optional[T any](s *Settings, k setting[T]) *T {
	if !k.given(s) {
		return nil
	}
	return new(k.get(s))
}

// TuneSettings returns the hyperparameters and filters of a fit. Its Model is empty unless it was given.
func (s *Settings) TuneSettings() tuning.Settings {
	return tuning.Settings{
		Model: tuneModel.get(s), Blend: optional(s, tuneBlend), Lookahead: optional(s, tuneLookahead),
		ScoreScale: tuneScoreScale.get(s), Validation: tuneValidation.get(s), Patience: tunePatience.get(s),
		SkipPlies: tuneSkipPlies.get(s), SkipChecks: tuneSkipChecks.get(s),
		SkipCaptures: tuneSkipCaptures.get(s), SkipMates: tuneSkipMates.get(s),
		Iterations: tuneIterations.get(s), Regularisation: tuneRegularisation.get(s), MaxPositions: tuneMaxPositions.get(s),
		Epochs: tuneEpochs.get(s), BatchSize: tuneBatchSize.get(s), LearningRate: tuneLearningRate.get(s),
		WeightDecay: tuneWeightDecay.get(s), Buffer: tuneBuffer.get(s), Width: tuneWidth.get(s), Attacks: tuneAttackInputs.get(s),
	}
}

// Tune returns the options of a fit to the given datasets and tables.
func (s *Settings) Tune(data []string) (o tuning.Options, err error) {
	if tuneOut.get(s) == "" {
		return o, tuneOut.missing()
	}
	// A checkpoint goes on as it began, though the defaults and the best weights have changed since.
	if began := tuning.Checkpointed(tuneOut.get(s)); began != nil {
		tuneBlend.recall(s, began[tuneBlend.name])
		tuneLookahead.recall(s, began[tuneLookahead.name])
		tuneLearningRate.recall(s, began[tuneLearningRate.name])
		tuneWeightDecay.recall(s, began[tuneWeightDecay.name])
		tuneModel.recall(s, began[tuneModel.name])
		pinBestToHash(s, began[weightsKey.name])
	}
	o = tuning.Options{
		Data: data, Seed: seedKey.get(s),
		Out: tuneOut.get(s), Force: tuneForce.get(s), Workers: s.Workers(),
	}
	if rulesKey.given(s) {
		o.Rules = new(s.Rules())
	}
	if o.Settings, o.Start, err = s.tuneStart(); err != nil || o.Width != 0 && o.Width < o.Start.Width() {
		return o, err // a narrower network starts from random weights
	}
	defaults := tuning.DefaultsFrom(o.Start)
	o.Regularisation = *cmp.Or(optional(s, tuneRegularisation), &defaults.Regularisation)
	o.LearningRate = *cmp.Or(optional(s, tuneLearningRate), &defaults.LearningRate)
	o.WeightDecay = *cmp.Or(optional(s, tuneWeightDecay), &defaults.WeightDecay)
	return o, nil
}

// Features returns the options for writing what a network would learn from the given datasets and tables.
func (s *Settings) Features(data []string) (o tuning.Options, err error) {
	o = tuning.Options{Settings: s.TuneSettings(), Data: data, Rules: s.GivenRules(), Workers: s.Workers()}
	o.Start, err = eval.Load(s.Weights())
	return o, err
}
