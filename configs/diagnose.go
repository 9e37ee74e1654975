package configs

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/tuning/diagnose"
)

var (
	diagnoseOut   = declare("diagnose.out", text("DIR"), unset, "folder for the page, diagnosis.json and positions.arrow")
	diagnoseWorst = declare("diagnose.worst", count(0, diagnose.MaxWorst), "12", "how many of the worst positions to show")
)

// Diagnose returns the options for setting weights against the given datasets and
// tables. The filters and the scale of scores are those of a fit.
func (s *Settings) Diagnose(data []string) (o diagnose.Options, err error) {
	if !diagnoseOut.given(s) {
		return o, diagnoseOut.missing()
	}
	fit := s.TuneSettings()
	o = diagnose.Options{
		Data: data, Out: diagnoseOut.get(s), Worst: diagnoseWorst.get(s), Workers: s.Workers(), ScoreScale: fit.ScoreScale,
		SkipPlies: fit.SkipPlies, SkipChecks: fit.SkipChecks, SkipCaptures: fit.SkipCaptures, SkipMates: fit.SkipMates,
	}
	if rulesKey.given(s) {
		o.Rules = new(s.Rules())
	}
	o.Weights, err = eval.Load(s.Weights())
	return o, err
}
