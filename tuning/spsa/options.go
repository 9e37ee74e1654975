package spsa

import (
	"cmp"
	"math"
	"path"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// The limits and defaults of Options.
const (
	MaxPairs   = 1_000_000
	MaxLag     = 10_000
	MaxStep    = 100
	DefaultLag = 64
)

// Options are the options of Run. Out, Pairs and Limits must be set, and the numbers be within the limits above.
type Options struct {
	// Out is the folder to write, and to resume from.
	Out string
	// Pairs is the length of the run, on which the whole schedule depends.
	Pairs int
	// Params are the values to start from.
	Params engine.Params
	// Only names the parameters to tune, with * for any letters and commas between names. Empty means all.
	Only []string
	// Step multiplies each parameter's step. Zero means 1.
	Step float64
	// Rate is how many steps a value moves for a net win at the end of the run. Zero
	// means 0.5/√Pairs, with which chance moves a value equally far in a run of any length.
	Rate float64
	// Lag is how many pairs may be in play at once. Zero means DefaultLag.
	Lag int

	// Weights are those of both sides. Nil means "best".
	Weights *eval.Weights
	Limits  selfplay.Limits

	selfplay.Setup
	work.Host
	// Publish, if not nil, is to write spsa.json and index.html. It is called each time that the run is saved.
	Publish func(*store.Folder, Result) error
}

func (o *Options) fillDefaults() {
	o.Step, o.Lag = cmp.Or(o.Step, 1), cmp.Or(o.Lag, DefaultLag)
	// A folder records the rate rounded, so one that is read from there may stand for the default.
	if usual := 0.5 / math.Sqrt(float64(o.Pairs)); o.Rate == 0 || rateText(o.Rate) == rateText(usual) {
		o.Rate = usual
	}
}

// parameters returns those to tune, in the engine's order.
func (o *Options) parameters() (tuned []Parameter, err error) {
	chosen := map[string]bool{}
	for _, pattern := range strings.Fields(strings.ReplaceAll(strings.Join(o.Only, " "), ",", " ")) {
		plain, found := strings.ReplaceAll(strings.ToLower(pattern), "-", "_"), false
		for _, p := range engine.Parameters() {
			if matches, _ := path.Match(plain, p.Name); matches {
				chosen[p.Name], found = true, true
			}
		}
		if !found {
			p, err := params.Find(pattern)
			if err != nil {
				return nil, input.Errorf("only: %w", err)
			}
			chosen[p.Name] = true
		}
	}
	for _, p := range engine.Parameters() {
		if len(chosen) == 0 || chosen[p.Name] {
			tuned = append(tuned, Parameter{
				Name: p.Name, Start: o.Params.Get(p.Name), Default: p.Default, Min: p.Min, Max: p.Max, Step: o.Step * float64(p.Step),
			})
		}
	}
	return tuned, nil
}

func (o *Options) player() selfplay.Player {
	return selfplay.Player{Weights: o.Weights, Limits: o.Limits, Params: o.Params}
}

func (o *Options) job() (*selfplay.Job, error) {
	return selfplay.NewJob(o.Setup, o.player(), o.player())
}
