package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/web/report"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// run is a study under way.
type run struct {
	Options
	plan   plan
	result analysis.Study
	refits map[refitKey]refitted
}

// Run plays what the study in o.Out lacks, and writes its pages. The result
// depends on neither the workers nor interruptions. Its cells have no Tree.
func Run(ctx context.Context, o Options) (_ *analysis.Study, err error) {
	r, cells, folder, err := open(o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	if o.SaveSettings != nil {
		if err := o.SaveSettings(folder); err != nil {
			return nil, err
		}
	}
	if err := r.playAll(ctx, cells); err != nil {
		return nil, err
	}
	r.result.Describes, r.result.Differences = analysis.DescribeStudy(r.result.Cells), analysis.Compare(r.result.Cells)
	r.gatherRefits()
	r.warnOfEngines()
	r.gatherWarnings()
	o.Warn(r.result.Warnings...)
	return &r.result, report.PublishStudy(folder, &r.result)
}

// Measure plays only the first cell of a study, and writes no page. The summary has its Tree,
// and is read as the options say.
func Measure(ctx context.Context, o Options, read analysis.Options) (_ *analysis.Summary, err error) {
	r, cells, folder, err := open(o)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	played, err := r.play(ctx, cells[0], "balance", read)
	return played.Summary, err
}

// open checks the options, takes the folder and resumes its plan. The caller must unlock the folder.
func open(o Options) (*run, []cell, *store.Folder, error) {
	if o.Replicas > 0 && o.Refit == nil {
		o.Refit = ReplicaRefit(o.Weights, DefaultRefitGames)
	}
	cells, shared, err := o.prepare()
	if err != nil {
		return nil, nil, nil, err
	}
	folder, err := store.Claim(o.Out, Kind, report.PageName, "study.json")
	if err != nil {
		return nil, nil, nil, err
	}
	var said []string // gatherWarnings says these once for the whole study
	for _, set := range o.Rules {
		said = append(said, o.Weights.Warning(set))
	}
	r := &run{Options: o, refits: map[refitKey]refitted{}}
	r.Reporter = o.Once(said...)
	if err := r.resumePlan(folder, shared); err != nil {
		return nil, nil, nil, errors.Join(err, folder.Unlock())
	}
	r.result = analysis.Study{Seed: r.plan.Shared.Seed, Weights: o.Weights.Name(), Refits: []analysis.Refit{}, Warnings: []string{}}
	return r, cells, folder, nil
}

// prepare completes the options and returns their grid. It changes nothing on disk.
func (o *Options) prepare() (cells []cell, shared dataset.Spec, err error) {
	if err := o.check(); err != nil {
		return nil, shared, err
	}
	recorded, _, err := Recorded(o.Out)
	if err == nil {
		err = o.resolveOpening(recorded)
	}
	if err == nil {
		cells, shared, err = o.grid()
	}
	for _, c := range cells {
		err = cmp.Or(err, report.Check(filepath.Join(o.Out, "reports", c.name)))
	}
	return cells, shared, err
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
