package diagnose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// MaxWorst is the most positions that a diagnosis lists.
const MaxWorst = 200

// Options are the options of Run. Data, Out and Weights must be set.
type Options struct {
	// Data and Rules are as in [tuning.Options].
	Data  []string
	Rules *rules.Rules
	// Out is the folder for positions.arrow. It must be new, empty or an earlier
	// diagnosis's, unedited.
	Out     string
	Weights *eval.Weights
	// Worst is how many of the largest misses to list.
	Worst int

	// These are as in [tuning.Settings].
	SkipPlies                           int
	SkipChecks, SkipCaptures, SkipMates bool
	ScoreScale                          float64

	Workers int // all cores if zero
	progress.Reporter
	// Publish, if not nil, writes index.html and diagnosis.json to Out, which is still locked.
	Publish func(*store.Folder, *Result) error
}

const tableName = "positions.arrow"

// outputs are the files that a diagnosis replaces.
var outputs = []string{tableName, "diagnosis.json", "index.html"}

// run is one call of Run.
type run struct {
	Options
	material *eval.Weights
	set      *sample.Set
	warnings []string
}

// Run evaluates every position of the data, writes the table, and publishes the diagnosis.
func Run(ctx context.Context, o Options) (_ *Result, err error) {
	r := &run{Options: o}
	r.Workers = cores.Count(o.Workers)
	if r.material, err = eval.Load("material"); err != nil {
		return nil, err
	}
	if err := cmp.Or(store.Check(o.Out, "diagnosis", outputs...), store.CheckInputs(o.Out, outputs, o.Data...)); err != nil {
		return nil, err
	}
	sources, err := sample.Open(ctx, o.Data, o.Rules)
	if err != nil {
		return nil, err
	}
	defer func() { _ = sources.Close() }() // a temporary file that stays harms no result
	if err := r.scan(ctx, sources); err != nil {
		return nil, err
	}
	folder, err := store.Claim(o.Out, "diagnosis", outputs...)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	total := newTally(o.Worst)
	if err := folder.WriteStream(tableName, func(w io.Writer) error { return r.measure(ctx, total, w) }); err != nil {
		return nil, err
	}
	result := r.result(total, sources.Rules)
	if o.Publish == nil {
		return result, nil
	}
	return result, o.Publish(folder, result)
}

// scan counts the positions, and fits the scale of their scores.
func (r *run) scan(ctx context.Context, sources *sample.Sources) (err error) {
	config := sample.Config{SkipPlies: r.SkipPlies, SkipChecks: r.SkipChecks, SkipCaptures: r.SkipCaptures, SkipMates: r.SkipMates, ScoreScale: r.ScoreScale}
	if made := origin.Of(r.Weights); made != nil {
		sources.Exclude(made.Fitted)
	}
	if r.set, err = sample.Scan(ctx, sources, config, r.Workers, r.Counter("reading", "shards")); err != nil {
		return err
	}
	if r.set.Positions[sample.Training] == 0 {
		return input.Errorf("the filters leave no positions of %s to measure: relax them, or add games", strings.Join(r.Data, ", "))
	}
	if r.set.Fitted == r.set.Positions[sample.Training] {
		return input.Errorf("%s was fitted to every game of %s, and would look better on them than it is: diagnose it on other games",
			r.Weights.Name(), strings.Join(r.Data, ", "))
	}
	r.warnings = append([]string{}, sources.Warnings...)
	if r.set.Fitted > 0 {
		r.warnings = append(r.warnings, fmt.Sprintf("%d positions are left out, since the weights were fitted to their games; "+
			"to compare weights, use games that none of them was fitted to", r.set.Fitted))
	}
	if sources.Repeated > 0 {
		r.warnings = append(r.warnings, "some of the data were given more than once, and count once")
	}
	for _, warning := range []string{r.Weights.Warning(sources.Rules), r.set.FitScoreScale(eval.Scale)} {
		if warning != "" {
			r.warnings = append(r.warnings, warning)
		}
	}
	return nil
}

// measure adds every part to total and to the table.
func (r *run) measure(ctx context.Context, total *tally, w io.Writer) error {
	table := plaintable.NewWriter(w)
	err := r.set.InOrder(ctx, r.Counter("evaluating", "shards"), func(part int) (func() error, error) {
		t, batch, err := r.measurePart(part)
		return func() error {
			total.merge(t)
			return table.Write(batch.columns()...)
		}, err
	})
	if err != nil {
		return err
	}
	return table.Close()
}

func (r *run) result(t *tally, set rules.Rules) *Result {
	d := t.divisions
	result := &Result{
		Format: "oneking-diagnosis", Version: 1, Weights: dataset.Weights{Name: r.Weights.Name(), Hash: r.Weights.Hash()},
		Rules: set, Data: r.Data, Positions: t.positions, Fitted: r.set.Fitted, ScoreScale: r.set.ScoreScale, Warnings: r.warnings,
		Overall: d.groups(overall)[0], Calibration: d.groups(byChance), Phase: d.groups(byPhase),
		Material: d.groups(byMaterial), KingRank: d.groups(byKingRank), KingSquare: d.groups(byKingSquare),
		Worst: append([]Miss{}, t.byScore.misses...),
	}
	if result.Overall.Searched == nil {
		result.Worst = append(result.Worst, t.byOutcome.misses...)
	}
	if scale, ok := t.outcomes.Scale(logistic.MinScale, logistic.MaxScale); ok && logistic.MinScale < scale && scale < logistic.MaxScale {
		result.FittedScale = &scale
	}
	return result
}
