package rescore

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// scoresPrefix begins the names of the settings that say where a dataset's scores came from.
const scoresPrefix = "scores-"

// Options are the options of Run. Data, Out and Nodes must be set.
type Options struct {
	// Data names the datasets, which must be under the same rules.
	Data []string
	// Out is the dataset to make, resume or extend.
	Out string
	// Nodes is the limit for each position.
	Nodes int64
	// Weights are those to search with. Nil means "best".
	Weights *eval.Weights
	Params  engine.Params

	// Runner does the searches. Nil means this machine's cores.
	Runner work.Runner
	// Progress, if not nil, is told how many games are finished. Calls do not overlap.
	Progress func(games, total int)
	// Note, if not nil, gets warnings.
	Note func(string)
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
	if err := o.resolve(); err != nil {
		return Result{}, err
	}
	from, err := openSources(o.Data, o.Out, o.Note)
	if err != nil {
		return Result{}, err
	}
	spec, err := o.spec(from)
	if err != nil {
		return Result{}, err
	}
	if warning := o.Weights.Warning(spec.Rules); warning != "" {
		o.Note(warning)
	}
	writer, err := dataset.Create(o.Out, spec)
	if err != nil {
		return Result{}, err
	}
	r := &run{Options: o, from: from}
	err = recorder.FirstError(r.rescore(ctx, writer), writer.Close())
	r.result.Seconds = time.Since(began).Seconds()
	return r.result, err
}

func (o *Options) resolve() (err error) {
	if o.Out == "" {
		return input.Errorf("rescoring needs a folder for its games: give --out DIR")
	}
	if o.Runner == nil {
		o.Runner = work.Local{}
	}
	if o.Progress == nil {
		o.Progress = func(int, int) {}
	}
	if o.Note == nil {
		o.Note = func(string) {}
	}
	if o.Weights == nil {
		o.Weights, err = eval.Load("best")
	}
	return cmp.Or(err, checkNodes(o.Nodes))
}

// spec says who played the games, and adds who scored them. It fails if o.Out holds
// another dataset.
func (o *Options) spec(from sources) (dataset.Spec, error) {
	const weightsName = scoresPrefix + "weights"
	spec, hash := from.spec(), fmt.Sprintf(" (%.12s)", o.Weights.Hash())
	spec.Settings[weightsName] = o.Weights.Name() + hash
	spec.Settings[scoresPrefix+"nodes"] = strconv.FormatInt(o.Nodes, 10)
	spec.Settings[scoresPrefix+"engine"] = strconv.FormatInt(engine.Signature, 10)
	if params := o.Params.String(); params != "" {
		spec.Settings[scoresPrefix+"params"] = params
	}
	recorded, found, err := dataset.RecordedSpec(o.Out)
	if !found {
		return spec, err
	}
	was, rescored := recorded.Settings[weightsName]
	if !rescored {
		return spec, input.Errorf("%s holds games that rescore did not write; choose another folder", o.Out)
	}
	if strings.HasSuffix(was, hash) {
		spec.Settings[weightsName] = was // the file may have been renamed
	}
	if differences := recorded.Differences(spec); len(differences) > 0 {
		return spec, input.Errorf("%s was made from other games or with other settings: %s; go on with the same ones, or choose another folder",
			o.Out, strings.Join(differences, "; "))
	}
	return spec, nil
}

// run is one call of Run.
type run struct {
	Options
	from     sources
	recorder *recorder.Recorder
	pending  sync.Map // each *dataset.Game that is being searched, by its index
	readErr  error
	result   Result
}

func (r *run) rescore(ctx context.Context, writer *dataset.Writer) (err error) {
	if r.recorder, err = recorder.New(ctx, writer, r.from.games(), r.Note); err != nil {
		return err
	}
	plan := r.recorder.Plan
	r.result.Games = plan.Have
	r.Progress(plan.Have, r.from.games())
	if len(plan.Missing) == 0 {
		return nil
	}
	if end := plan.Missing[len(plan.Missing)-1].End(); end > r.from.games() {
		return input.Errorf("%s is damaged up to game %d, but its sources now have only %d games; choose another folder", r.Out, end-1, r.from.games())
	}
	err = r.Runner.Run(ctx, job{writer.Spec().Rules, r.Nodes, r.Params, r.Weights}, r.tasks, r.deliver)
	return recorder.FirstError(cmp.Or(r.readErr, err), r.recorder.Flush())
}

func (r *run) tasks(context.Context) iter.Seq[work.Task] {
	return func(yield func(work.Task) bool) {
		r.readErr = r.from.each(r.recorder.Plan.Missing, func(game dataset.Game) bool {
			r.pending.Store(game.Index, &game)
			return yield(newTask(&game))
		})
	}
}

func (r *run) deliver(task work.Task, result []byte) error {
	entry, _ := r.pending.Load(task.Number)
	game := entry.(*dataset.Game)
	searched, err := setScores(game, result)
	if err != nil {
		return err
	}
	r.pending.Delete(task.Number)
	if _, err := r.recorder.Add(*game); err != nil {
		return err
	}
	r.result.Games++
	r.result.Rescored++
	r.result.Positions += searched
	r.Progress(r.result.Games, r.from.games())
	return nil
}
