package tuning

import (
	"cmp"
	"math"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// The models, as [eval.Weights.Model] names them.
const (
	Linear  = "linear"
	Network = "nnue"
)

// Settings is all that decides a fit, beside its data, start and seed. Begin
// with [DefaultSettings]: zero is a value of its own for most fields.
type Settings struct {
	Model string // Linear or Network

	// Blend is the weight of the game's outcome in what is learnt: 1 is the
	// outcome alone, and 0 the search score alone. Nil is the model's default.
	Blend *float64
	// Lookahead mixes each score with those that followed in the game, giving
	// the next position's mixture this weight. 0 is the position's own score.
	// Nil is the model's default.
	Lookahead *float64
	// ScoreScale is the search score in the data that means odds of e to 1.
	// If zero, it is fitted to the outcomes.
	ScoreScale float64
	// Validation is the share of games that are held out.
	Validation float64
	// Patience is how many iterations or epochs may pass without a better
	// validation loss. Zero turns early stopping off.
	Patience int

	// Positions in check, those of random opening plies, and repeats are always
	// left out. These leave out more.
	SkipPlies    int  // the first plies of each game
	SkipChecks   bool // where the move played gives check
	SkipCaptures bool // where the move played captures
	SkipMates    bool // where the search found a forced win

	// For the linear model.
	Iterations     int
	Regularisation float64 // pulls towards the start; counts for less as the data grow
	MaxPositions   int     // more are thinned evenly, to bound memory

	// For the network.
	Width             int  // hidden units; zero is the start's, or [eval.NetWidth] from random weights
	Attacks           bool // give it attack inputs; a start that has them implies it
	Epochs, BatchSize int
	LearningRate      float64 // at its peak
	WeightDecay       float64
	Buffer            int // positions that are held in memory and shuffled together
}

// DefaultSettings returns the settings of a linear fit, with the network's defaults beside them.
func DefaultSettings() Settings {
	return Settings{
		Model: Linear, Validation: 0.05, Patience: 10, SkipCaptures: true,
		Iterations: 100, Regularisation: 100, MaxPositions: 4_000_000,
		Epochs: 3, BatchSize: 4096, LearningRate: 0.003, WeightDecay: 0.3, Buffer: 3_000_000,
	}
}

// DefaultsFrom returns the defaults of a single fit from some weights, which may be nil. Trained weights
// hold what many other games taught them, so the fit stays nearer to them than to an untrained start.
func DefaultsFrom(start *eval.Weights) Settings {
	s := DefaultSettings()
	switch {
	case start == nil || start.Rules() == nil:
	case start.Model() == Linear:
		s.Regularisation = 3000
	default:
		s.LearningRate, s.WeightDecay = 0.0008, 0.08
	}
	return s
}

// target returns the blend and the lookahead in force. A network can memorise how each
// game went on, so its targets stay nearer to the position than a linear model's.
func (s Settings) target() (blend, lookahead float64) {
	blend, lookahead = 0.1, 0.9
	if s.Model == Network {
		blend, lookahead = 0, 0.6
	}
	return *cmp.Or(s.Blend, &blend), *cmp.Or(s.Lookahead, &lookahead)
}

// field is a setting by the name that users know it by.
type field struct {
	name             string
	value, low, high float64
}

func (s Settings) fields() []field {
	const many = math.MaxInt32
	blend, lookahead := s.target()
	fields := []field{
		{"blend", blend, 0, 1}, {"lookahead", lookahead, 0, 1}, {"score-scale", s.ScoreScale, 0, 1e5},
		{"validation", s.Validation, 0, 0.9}, {"patience", float64(s.Patience), 0, many},
		{"skip-plies", float64(s.SkipPlies), 0, many},
	}
	if s.Model == Linear {
		return append(fields, field{"iterations", float64(s.Iterations), 1, many},
			field{"regularisation", s.Regularisation, 0, 1e12}, field{"max-positions", float64(s.MaxPositions), 1, many})
	}
	return append(fields, field{"epochs", float64(s.Epochs), 1, many}, field{"batch-size", float64(s.BatchSize), 1, many},
		field{"learning-rate", s.LearningRate, 1e-9, 100}, field{"weight-decay", s.WeightDecay, 0, 100},
		field{"buffer", float64(s.Buffer), 1, many})
}

// Check reports the first setting of the chosen model that is out of range.
func (s Settings) Check() error {
	if s.Model != Linear && s.Model != Network {
		return input.Errorf("unknown model %s: choose %s or %s", input.Quote(s.Model), Linear, Network)
	}
	if s.Width != 0 && (s.Width < eval.NetMinWidth || s.Width > eval.NetMaxWidth) {
		return input.Errorf("tune.width is %d: it must be from %d to %d", s.Width, eval.NetMinWidth, eval.NetMaxWidth)
	}
	for _, f := range s.fields() {
		if !(f.low <= f.value && f.value <= f.high) {
			return input.Errorf("tune.%s is %g: it must be from %g to %g", f.name, f.value, f.low, f.high)
		}
	}
	return nil
}

// Named returns the settings that bear on the chosen model, as text, by their keys.
func (s Settings) Named() store.Settings {
	named := store.Settings{"tune.model": s.Model}
	for _, f := range s.fields() {
		named.Set("tune."+f.name, f.value)
	}
	if s.Model == Network && s.Width != 0 {
		named.Set("tune.width", s.Width)
	}
	if s.Model == Network && s.Attacks {
		named.Set("tune.attack-inputs", true)
	}
	named.Set("tune.skip-checks", s.SkipChecks)
	named.Set("tune.skip-captures", s.SkipCaptures)
	named.Set("tune.skip-mates", s.SkipMates)
	return named
}

func (s Settings) sampleConfig() sample.Config {
	blend, lookahead := s.target()
	return sample.Config{
		SkipPlies: s.SkipPlies, SkipChecks: s.SkipChecks, SkipCaptures: s.SkipCaptures, SkipMates: s.SkipMates,
		Validation: s.Validation, Blend: blend, Lookahead: lookahead, ScoreScale: s.ScoreScale,
	}
}

// Options describes one fit.
type Options struct {
	Settings

	// Data names dataset folders and plain Arrow tables. A game that is given
	// twice counts once.
	Data []string
	// Root, if not empty, is the folder from which the weights' origin names the data, in
	// place of the current one.
	Root string
	// Rules, if not nil, is what the datasets must have been played under, and
	// what tables are read by.
	Rules *rules.Rules
	// Start is the weights to begin from; for a linear fit, nil is material. A network
	// begins from random weights if Start is nil, linear, or wider than Width. A
	// narrower Start is widened.
	Start *eval.Weights
	// Seed decides a network's first weights and the order of its positions.
	Seed uint64
	// SmallStep says that the fit is one of many, whose gain lies within the noise of the
	// held-out games. It then does not warn when they show none.
	SmallStep bool

	// Out, if not empty, is the weights file to write. A network in training
	// keeps a checkpoint beside it, from which the same options resume.
	Out   string
	Force bool // replace Out if it exists

	Workers int // all cores if zero
	progress.Reporter
}
