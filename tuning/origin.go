package tuning

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// origin describes the fit so far.
func (f *fit) origin() origin.Origin {
	o := origin.Child(f.Start)
	o.Data, o.Settings = slices.Clone(f.sources.Used), f.Named()
	for i := range o.Data {
		o.Data[i].Name = origin.Name(cmp.Or(f.Root, "."), o.Data[i].Name)
	}
	if !f.result.KeptStart {
		o.Fitted = origin.Merge(o.Fitted, f.set.Games()...)
	}
	return o
}

// checkOrigin refuses, before the work is done, a fit whose origin no file could hold.
func (f *fit) checkOrigin() error {
	w, err := eval.Load("material")
	if err == nil {
		_, err = f.origin().Attach(w)
	}
	return err
}

func (f *fit) recordOrigin(context.Context) (err error) {
	r, o := &f.result, f.origin()
	o.TrainingLoss, o.ValidationLoss = &r.After.Training, r.After.Validation
	if f.Model == Network {
		o.Settings["seed"] = strconv.FormatUint(f.Seed, 10)
	}
	r.Weights, err = o.Attach(r.Weights)
	return err
}

// DatasetHash returns the hash by which an origin knows a dataset's games and scores.
func DatasetHash(d *dataset.Dataset) string { return sample.DatasetHash(d) }
