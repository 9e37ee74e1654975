package study

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
)

// run is a study under way.
type run struct {
	Options
	plan    plan
	result  analysis.Study
	weights map[rules.Rules]*eval.Weights
}

// Run plays what the study in o.Out lacks, and writes its pages. The result
// depends on neither the workers nor interruptions. Its cells have no Tree.
func Run(ctx context.Context, o Options) (_ *analysis.Study, err error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	recorded, _, err := Recorded(o.Out)
	if err != nil {
		return nil, err
	}
	if err := o.resolveOpening(recorded); err != nil {
		return nil, err
	}
	cells, shared, err := o.grid()
	if err != nil {
		return nil, err
	}
	for _, c := range cells {
		if err := report.Check(filepath.Join(o.Out, "reports", c.name)); err != nil {
			return nil, err
		}
	}
	folder, err := store.Claim(o.Out, Kind, report.PageName, "study.json")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	var said []string // gatherWarnings says these once for the whole study
	for _, set := range o.Rules {
		said = append(said, o.Weights.Warning(set))
	}
	r := &run{Options: o, weights: map[rules.Rules]*eval.Weights{}}
	r.Reporter = o.Once(said...)
	if err := r.resumePlan(folder, shared); err != nil {
		return nil, err
	}
	if o.SaveSettings != nil {
		if err := o.SaveSettings(folder); err != nil {
			return nil, err
		}
	}
	r.result = analysis.Study{Seed: r.plan.Shared.Seed, Weights: o.Weights.Name(), Refits: []analysis.Refit{}, Warnings: []string{}}
	if err := r.playAll(ctx, cells); err != nil {
		return nil, err
	}
	r.result.Describes, r.result.Differences = analysis.DescribeStudy(r.result.Cells), analysis.Compare(r.result.Cells)
	r.warnOfEngines()
	r.gatherWarnings()
	o.Warn(r.result.Warnings...)
	return &r.result, report.PublishStudy(folder, &r.result)
}

// playAll plays the grid, the most promising set-ups and the variations.
func (r *run) playAll(ctx context.Context, cells []cell) error {
	if r.Setups != nil {
		promising, err := r.screen(ctx)
		if err != nil {
			return err
		}
		for _, s := range promising {
			cells = r.withCells(cells, r.Rules[0], s)
		}
	}
	for i, c := range cells {
		played, err := r.complete(ctx, c, fmt.Sprintf("%s (%d of %d)", c.name, i+1, len(cells)))
		if err != nil {
			return err
		}
		r.result.Cells = append(r.result.Cells, played)
	}
	r.linkSetups()
	if r.Sensitivity == nil || !r.followsTheory() {
		return nil
	}
	return r.addSensitivity(ctx, cells)
}

func (r *run) seed(part, name string) *uint64 {
	return new(selfplay.DeriveSeed(r.result.Seed, part, name))
}
