package configs

import (
	"cmp"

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
	fit := s.TuneSettings()
	o = diagnose.Options{
		Data: data, Rules: s.GivenRules(), Out: diagnoseOut.get(s), Worst: diagnoseWorst.get(s), Workers: s.Workers(), ScoreScale: fit.ScoreScale,
		SkipPlies: fit.SkipPlies, SkipChecks: fit.SkipChecks, SkipCaptures: fit.SkipCaptures, SkipMates: fit.SkipMates,
	}
	o.Weights, err = eval.Load(s.Weights())
	return o, cmp.Or(diagnoseOut.required(s), err)
}
