package configs

import (
	"cmp"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/tuning/spsa"
)

var (
	spsaOut   = declare("spsa.out", text("DIR"), unset, "the folder to write, and to resume from")
	spsaPairs = declare("spsa.pairs", count(1, spsa.MaxPairs), "10000", "pairs of games in the whole run")
	spsaOnly  = declare("spsa.only", listOf(text("NAME")), unset,
		"parameters to tune, with * for any letters, as in 'lmr_*,futility_margin'; all if not given")
	spsaStep = declare("spsa.step", number(0.01, spsa.MaxStep), "1", "multiplies each parameter's step")
	spsaRate = declare("spsa.rate", number(1e-6, 1), unset,
		"steps that a net win moves a value at the end of the run; if not given, 0.5 over the square root of the pairs")
	spsaLag    = declare("spsa.lag", count(1, spsa.MaxLag), plain(spsa.DefaultLag), "pairs that may be in play at once, on all machines")
	spsaLimits = declareLimits("spsa", "", sharedLimitsHelp)
	spsaGame   = declareMatchGame("spsa")
)

// SPSA returns the options of a tuning of the search's parameters.
func (s *Settings) SPSA() (spsa.Options, error) {
	if !spsaOut.given(s) {
		return spsa.Options{}, spsaOut.missing()
	}
	if spec, found := spsa.RecordedSpec(spsaOut.get(s)); found {
		s.recallSPSA(spec)
	}
	weights, start, err := s.engine()
	limits, limitsErr := spsaLimits.sharedLimits(s)
	return spsa.Options{
		Out: spsaOut.get(s), Pairs: spsaPairs.get(s), Params: start, Only: spsaOnly.get(s),
		Step: spsaStep.get(s), Rate: spsaRate.get(s), Lag: spsaLag.get(s),
		Weights: weights, Limits: limits, Setup: spsaGame.setup(s),
	}, cmp.Or(err, limitsErr)
}

func (s *Settings) recallSPSA(spec dataset.Spec) {
	spsaGame.recall(s, spec)
	players, _ := selfplay.SplitSpec(spec)
	recallWeights(s, weightsKey, spec.Weights[0])
	spsaLimits.recall(s, players[0].Settings["limits"])
	spsaPairs.recall(s, spec.Settings["pairs"])
	spsaOnly.recall(s, spec.Settings["only"])
	spsaStep.recall(s, spec.Settings["step"])
	if s.Text(spsaPairs.name) == spec.Settings["pairs"] { // the default rate follows the pairs
		spsaRate.recall(s, spec.Settings["rate"])
	}
	spsaLag.recall(s, spec.Settings["lag"])
}
