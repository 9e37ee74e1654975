package tuning

import (
	"cmp"
	"context"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/network"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// The most positions that a loss is measured on between steps.
const (
	maxValidation     = 400_000
	maxTrainingSample = 100_000
)

func (f *fit) trainNetwork(ctx context.Context) error {
	f.set.ThinsByGame = true // this sample only measures the training loss
	limits := [2]int{maxTrainingSample, maxValidation}
	f.Attacks = f.Attacks || f.Start != nil && f.Start.HasAttackInputs()
	encoding := network.Encoding(f.Attacks)
	splits, err := f.set.Load(ctx, limits, encoding, f.Counter("loading", "shards"))
	if err != nil {
		return err
	}
	p := network.Problem{
		Attacks: f.Attacks, OutputScale: float64(eval.NetScale) / eval.Scale, Sizes: f.set.Sizes(),
		Load:           func(part int) (*sample.Block, error) { return f.set.LoadPart(part, encoding) },
		TrainingSample: splits[sample.Training], Validation: splits[sample.Validation],
		Epochs: f.Epochs, BatchSize: f.BatchSize, Buffer: f.Buffer, Patience: f.Patience,
		LearningRate: f.LearningRate, WeightDecay: f.WeightDecay, Seed: f.Seed, Workers: f.Workers,
		Checkpoint: f.checkpoint(), Settings: f.Named(),
		OnBatch:  func(done, total int64, loss float64) { f.reportFitting("positions", int(done), int(total), loss) },
		Reporter: f.Reporter,
	}
	width := cmp.Or(f.Width, eval.NetWidth)
	if f.Start == nil {
		p.Start, f.result.Start, p.Settings["weights"] = network.Random(f.Seed, width, f.Attacks), "random", "random"
	} else {
		width = cmp.Or(f.Width, f.Start.Width())
		p.Start, f.result.Start, p.Settings["weights"] = network.Widen(f.Start, f.Seed, width, f.Attacks), f.Start.Name(), f.Start.Hash()
	}
	p.Settings.Set("seed", f.Seed)
	p.Settings.Set("rules", f.result.Rules)
	p.Settings.Set("the data's hash", f.sources.Digest())
	solution, err := network.Train(ctx, p)
	if err != nil {
		return err
	}
	if before, after := solution.Curve[0].Validation, solution.Curve[solution.Epoch].Validation; f.Patience > 0 && after > before {
		f.Warnf("training made the validation loss worse, from %.5f to %.5f at best, so the starting weights (%s) are kept; "+
			"try more games or a lower learning-rate, or --patience 0 to keep the last epoch", before, after, f.result.Start)
		solution.Model, solution.Epoch, f.result.KeptStart = p.Start, 0, true
	}
	if f.result.Weights, err = solution.Model.Network(width, f.Attacks).Quantise(f.result.Rules); err != nil {
		return err
	}
	f.result.Width = width
	f.result.setCurve(solution.Curve, solution.Epoch)
	return f.measureQuantisation(ctx, limits)
}

// measureQuantisation evaluates, as the engine does, the very positions that
// the last loss was measured on.
func (f *fit) measureQuantisation(ctx context.Context, limits [2]int) error {
	r := &f.result
	split, exact := sample.Training, r.After.Training
	if r.After.Validation != nil {
		split, exact, limits[sample.Training] = sample.Validation, *r.After.Validation, 0
	}
	score := func(dst []uint16, p *rules.Position) []uint16 { return append(dst, uint16(r.Weights.Evaluate(p))) }
	splits, err := f.set.Load(ctx, limits, sample.Encoding{New: func() sample.Encoder { return score }}, f.Counter("checking", "shards"))
	if err != nil {
		return err
	}
	total, positions := 0.0, 0
	for _, block := range splits[split] {
		for i := range block.Len() {
			scores, target := block.At(i)
			loss, _ := logistic.Loss(float64(int16(scores[0]))/eval.Scale, float64(target))
			total += loss
		}
		positions += block.Len()
	}
	r.Quantisation = total/float64(positions) - exact
	return nil
}
