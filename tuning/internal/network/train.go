package network

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

const (
	checkpointEvery   = 20 * time.Second
	warmUp            = 0.02 // of the schedule
	finalRate         = 0.02 // of the peak
	minActiveFraction = 0.005
)

// Problem is one training run.
type Problem struct {
	Start       Model
	Attacks     bool    // Start and the positions have attack inputs
	OutputScale float64 // log-odds for each unit of the network's output

	Sizes          []int // training positions in each part
	Load           func(part int) (*sample.Block, error)
	TrainingSample []*sample.Block // a fixed sample of the training positions
	Validation     []*sample.Block

	Epochs, BatchSize         int
	Buffer                    int // positions that are shuffled together
	Patience                  int // epochs without a better validation loss; 0 for no early stop
	LearningRate, WeightDecay float64
	Seed                      uint64
	Workers                   int

	Checkpoint string         // a path, or "" for none
	Settings   store.Settings // all that a checkpoint must agree on

	OnBatch func(done, total int64, loss float64)
	progress.Reporter
}

func (p *Problem) positions() int {
	total := 0
	for _, n := range p.Sizes {
		total += n
	}
	return total
}

// Solution is the trained epoch with the lowest validation loss, or the last if
// nothing was held out or Patience is 0.
type Solution struct {
	Model Model
	Curve []logistic.Point // by epoch, from 0, the start
	Epoch int
}

// cursor is where training stands between two batches.
type cursor struct {
	Epoch, Buffer, Offset int // of the next batch
	Steps, Seen           int64
	Curve                 []logistic.Point
	BestEpoch             int
}

// state is all that a checkpoint holds.
type state struct {
	cursor
	weights, moment1, moment2, best Model
}

type trainer struct {
	*Problem
	*state
	loader    loader
	optimizer *optimizer
	total     int64 // positions in all epochs
	saved     time.Time
}

// Train solves p, which must have a training position. When ctx ends it saves a
// checkpoint, from which the same problem goes on to the same result.
func Train(ctx context.Context, p Problem) (Solution, error) {
	t := &trainer{
		Problem: &p, loader: loader{Problem: &p},
		total: int64(p.Epochs) * int64(p.positions()), saved: time.Now(),
	}
	if err := t.begin(); err != nil {
		return Solution{}, err
	}
	t.optimizer = newOptimizer(&p, t.weights)
	for !t.finished() {
		if err := t.epoch(ctx); err != nil {
			return Solution{}, err
		}
	}
	first, kept := t.Curve[0], t.Curve[t.BestEpoch]
	// Clipping keeps every number finite, so a rate that is too high shows as a
	// loss worse than knowing nothing, or as units stuck at the ends of their range.
	if kept.Training > 1.02*max(first.Training, math.Ln2) || t.best.activeFraction(t.TrainingSample) < minActiveFraction {
		return Solution{}, t.diverged(kept.Training)
	}
	return Solution{Model: t.best, Curve: t.Curve, Epoch: t.BestEpoch}, nil
}

func (t *trainer) begin() (err error) {
	if t.state, err = t.resume(); t.state != nil || err != nil {
		return err
	}
	t.state = &state{
		weights: slices.Clone(t.Start), best: slices.Clone(t.Start),
		moment1: make(Model, len(t.Start)), moment2: make(Model, len(t.Start)),
	}
	t.measure()
	return nil
}

func (t *trainer) stopsEarly() bool { return t.Patience > 0 && t.Curve[0].Validation > 0 }

func (t *trainer) finished() bool {
	return t.Epoch >= t.Epochs || t.stopsEarly() && t.Epoch-t.BestEpoch >= t.Patience
}

func (t *trainer) epoch(ctx context.Context) error {
	for buffers := t.loader.buffers(t.Epoch); t.cursor.Buffer < len(buffers); t.cursor.Buffer++ {
		err := t.loader.fill(ctx, t.Epoch, t.cursor.Buffer, buffers[t.cursor.Buffer])
		if err == nil {
			err = t.batches(ctx)
		}
		if err != nil && ctx.Err() != nil {
			return errors.Join(err, t.save())
		} else if err != nil {
			return err
		}
		t.Offset = 0
	}
	t.Epoch, t.cursor.Buffer = t.Epoch+1, 0
	if loss := t.measure(); !(loss < 10*max(t.Curve[0].Training, math.Ln2)) {
		return t.diverged(loss)
	}
	return nil
}

// batches trains on what is left of the loaded buffer.
func (t *trainer) batches(ctx context.Context) error {
	order := t.loader.order
	// Equal batches, since a short last one would take a full step on little evidence.
	count := max((len(order)+t.BatchSize-1)/t.BatchSize, 1)
	size := (len(order) + count - 1) / count
	for t.Offset < len(order) {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := order[t.Offset:min(t.Offset+size, len(order))]
		middle := (float64(t.Seen) + float64(len(batch))/2) / float64(t.total)
		loss := t.optimizer.step(t.state, t.loader.blocks, batch, t.LearningRate*schedule(middle))
		t.Offset += len(batch)
		t.Seen += int64(len(batch))
		t.OnBatch(t.Seen, t.total, loss/float64(len(batch)))
		if time.Since(t.saved) > checkpointEvery {
			if err := t.save(); err != nil {
				return err
			}
		}
	}
	return nil
}

// schedule returns the share of the peak learning rate when done, from 0 to 1,
// of the training is over: a short ramp, then half a cosine.
func schedule(done float64) float64 {
	return min(done/warmUp, 1) * (finalRate + (1-finalRate)*(1+math.Cos(math.Pi*done))/2)
}

// measure adds the current weights to the curve, and returns their training loss.
func (t *trainer) measure() float64 {
	point := logistic.Point{
		Step:       t.Epoch,
		Training:   t.weights.Loss(t.TrainingSample, t.OutputScale, t.Workers),
		Validation: t.weights.Loss(t.Validation, t.OutputScale, t.Workers),
	}
	t.Curve = append(t.Curve, point)
	if t.Epoch <= 1 || !t.stopsEarly() || point.Validation < t.Curve[t.BestEpoch].Validation {
		t.BestEpoch = t.Epoch
		copy(t.best, t.weights)
	}
	return point.Training
}

// diverged returns the error, and removes the checkpoint. It would diverge again,
// and it would refuse a lower learning rate.
func (t *trainer) diverged(loss float64) error {
	return errors.Join(fmt.Errorf("the fit diverged: its training loss went from %.4f to %.4f, and %.1f%% of its units still respond; "+
		"try a learning-rate below %g", t.Curve[0].Training, loss, 100*t.weights.activeFraction(t.TrainingSample), t.LearningRate), RemoveCheckpoint(t.Checkpoint))
}
