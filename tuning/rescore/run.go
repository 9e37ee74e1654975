package rescore

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// The settings of a dataset that say where its scores came from.
const (
	weightsSetting = dataset.ScoresPrefix + "weights" // NAME (START OF HASH)
	nodesSetting   = dataset.ScoresPrefix + "nodes"
	paramsSetting  = dataset.ScoresPrefix + "params"
)

// Options are the options of Run. Data, Out, Nodes and Weights must be set.
type Options struct {
	// Data names the datasets, which must be under the same rules.
	Data []string
	// Out is the dataset to make, resume or extend.
	Out string
	// Nodes is the limit for each position.
	Nodes   int64
	Weights *eval.Weights
	Params  engine.Params

	work.Host
}

// Result is what Run did.
type Result struct {
	// Games counts those that are finished, by earlier runs too.
	Games int `json:"games"`
	// Rescored and Positions count the games and the searches of this run alone.
	Rescored  int     `json:"rescored"`
	Positions int     `json:"positions"`
	Seconds   float64 `json:"seconds"`
}

// Run makes the dataset in o.Out hold the games of o.Data with new scores, searching
// only those that are missing or damaged. It refuses a dataset that was made from
// other games or with other options. However it ends, finished games are stored.
func Run(ctx context.Context, o Options) (Result, error) {
	began := time.Now()
	from, err := openSources(o.Data, o.Out, o.Reporter)
	if err != nil {
		return Result{}, err
	}
	spec, err := o.spec(from)
	if err != nil {
		return Result{}, err
	}
	o.Warn(o.Weights.Warning(spec.Rules))
	writer, err := dataset.Create(o.Out, spec)
	if err != nil {
		return Result{}, err
	}
	result, err := o.rescore(ctx, from, writer)
	err = recorder.FirstError(err, writer.Close())
	result.Seconds = time.Since(began).Seconds()
	return result, err
}

// Scorer is what a dataset was rescored with, as its manifest has it.
type Scorer struct {
	// Weights has only the start of the hash.
	Weights       dataset.Weights
	Nodes, Params string
}

// RecordedScorer returns the scorer of the dataset in dir, if that can be read and Run made it.
func RecordedScorer(dir string) (s Scorer, found bool) {
	spec, _, _ := dataset.RecordedSpec(dir)
	weights := spec.Settings[weightsSetting]
	split := strings.LastIndex(weights, " (")
	if split < 0 {
		return s, false
	}
	return Scorer{dataset.Weights{Name: weights[:split], Hash: strings.Trim(weights[split:], " ()")}, spec.Settings[nodesSetting], spec.Settings[paramsSetting]}, true
}

// spec says who played the games, and adds who scored them. It fails if o.Out holds
// another dataset.
func (o *Options) spec(from sources) (dataset.Spec, error) {
	spec, hash := from.spec(), fmt.Sprintf(" (%.12s)", o.Weights.Hash())
	spec.Settings[weightsSetting] = o.Weights.Name() + hash
	spec.Settings[nodesSetting] = strconv.FormatInt(o.Nodes, 10)
	spec.Settings[dataset.ScoresPrefix+"engine"] = strconv.FormatInt(engine.Signature, 10)
	if params := o.Params.String(); params != "" {
		spec.Settings[paramsSetting] = params
	}
	recorded, found, err := dataset.RecordedSpec(o.Out)
	if !found {
		return spec, err
	}
	was, rescored := recorded.Settings[weightsSetting]
	if !rescored {
		return spec, input.Errorf("%s holds games that rescore did not write; choose another folder", o.Out)
	}
	if strings.HasSuffix(was, hash) {
		spec.Settings[weightsSetting] = was // the file may have been renamed
	}
	return spec, store.RefuseDifferences(o.Out, recorded.Differences(spec))
}

func (o *Options) rescore(ctx context.Context, from sources, writer *dataset.Writer) (result Result, err error) {
	rec, err := recorder.New(ctx, writer, from.games(), o.Reporter)
	if err != nil {
		return result, err
	}
	missing := rec.Plan.Missing
	result.Games = rec.Plan.Have
	count := o.Counter("rescoring", "games")
	if count(result.Games, from.games()); len(missing) == 0 {
		return result, nil
	}
	if end := missing[len(missing)-1].End(); end > from.games() {
		return result, input.Errorf("%s is damaged up to game %d, but its sources now have only %d games; choose another folder", o.Out, end-1, from.games())
	}
	var readErr error
	games := func(yield func(int, dataset.Game) bool) {
		readErr = from.each(missing, func(game dataset.Game) bool { return yield(game.Index, game) })
	}
	err = searchKind.Run(ctx, o.Host, settings{writer.Spec().Rules, o.Weights, o.Params, o.Nodes}, games, func(_ int, game dataset.Game, found scores) error {
		first := firstSearched(&game)
		game.Scores, game.Depths = slices.Concat(game.Scores[:first], found.Scores), slices.Concat(game.Depths[:first], found.Depths)
		if err := rec.Add(game); err != nil {
			return err
		}
		result.Games++
		result.Rescored++
		result.Positions += len(found.Scores)
		count(result.Games, from.games())
		return nil
	})
	return result, recorder.FirstError(cmp.Or(readErr, err), rec.Flush())
}
