package tuning

import (
	"context"
	"encoding/json"
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// SampleKeys are the keys of the settings that decide a fit's positions and their targets.
var SampleKeys = []string{
	"tune.blend", "tune.lookahead", "tune.score-scale", "tune.validation",
	"tune.skip-plies", "tune.skip-checks", "tune.skip-captures", "tune.skip-mates",
}

// Features describes a table that WriteFeatures wrote.
type Features struct {
	Rules rules.Rules `json:"rules"`
	// Inputs is the number of rows that a network for it has.
	Inputs     int       `json:"inputs"`
	Positions  Positions `json:"positions"`
	ScoreScale float64   `json:"score_scale"`
}

// WriteFeatures writes to o.Out, as an Arrow table, what the fit of a network with these
// options would learn from. docs/pytorch.md gives its columns. Only a few shards are in memory at once.
func WriteFeatures(ctx context.Context, o Options) (*Features, error) {
	f := &fit{Options: o}
	f.Model, f.Workers = Network, cores.Count(o.Workers)
	f.Attacks, f.Start = f.Attacks || f.Start != nil && f.Start.HasAttackInputs(), nil
	defer f.close()
	if err := f.open(ctx); err != nil {
		return nil, err
	}
	if err := f.scan(ctx); err != nil {
		return nil, err
	}
	r := &Features{Rules: f.result.Rules, Inputs: (&eval.Network{Attacks: f.Attacks}).Inputs(), Positions: f.result.Positions, ScoreScale: f.result.ScoreScale}
	made := f.origin()
	maps.DeleteFunc(made.Settings, func(key, _ string) bool { return !slices.Contains(SampleKeys, key) })
	training, err := json.Marshal(map[string]any{"data": made.Data, "settings": made.Settings, "fitted": made.Fitted})
	if err != nil {
		return nil, err
	}
	return r, f.output().Write(func(w io.Writer) error {
		table := arrowio.NewWriter(w)
		table.Metadata = map[string]string{
			"format": "oneking-features", "version": "1", "rules": r.Rules.String(), "inputs": strconv.Itoa(r.Inputs), "training": string(training),
		}
		err := f.set.InOrder(ctx, f.Counter("writing", "shards"), func(part int) (func() error, error) {
			columns, err := f.featureColumns(part)
			return func() error { return table.Write(columns...) }, err
		})
		if err != nil {
			return err
		}
		return table.Close()
	})
}

// goteView is the view of a network's rows in which the players are exchanged.
const goteView = 2

func (f *fit) featureColumns(part int) ([]arrowio.Values, error) {
	var (
		inputs     arrowio.Lists
		target     []float32
		validation []bool
		source     arrowio.Texts
		game       []int64
		ply        []int32
		hasPly     []bool
	)
	err := f.set.Walk(part, func(p *sample.Position) {
		if !p.Kept {
			return
		}
		from := len(inputs.Data)
		if inputs.Data = eval.AppendInputs(inputs.Data, p.Position, f.Attacks); p.Side() == rules.Gote {
			for i := from; i < len(inputs.Data); i++ {
				inputs.Data[i] = eval.ViewRow(inputs.Data[i], goteView)
			}
		}
		inputs.End()
		source.Add(p.Source)
		target, validation, game = append(target, p.Target), append(validation, p.HeldOut), append(game, p.Game)
		ply, hasPly = append(ply, int32(p.Ply)), append(hasPly, p.Ply >= 0)
	})
	return []arrowio.Values{
		{Name: "inputs", Data: &inputs}, {Name: "target", Data: target}, {Name: "validation", Data: validation},
		{Name: "source", Data: &source}, {Name: "game", Data: game}, {Name: "ply", Data: ply, Valid: hasPly},
	}, err
}
