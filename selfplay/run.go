package selfplay

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/internal/upgrade"
)

// Options are the options of Run. Out, Games and Nodes must be set.
type Options struct {
	// Out is the dataset's folder.
	Out string
	// Games is how many the dataset should hold. Any beyond that are kept.
	Games int
	// Nodes is the limit for each move.
	Nodes int64
	Rules rules.Rules
	// Weights play both sides. Nil means "best".
	Weights *eval.Weights
	Params  engine.Params
	// Seed, if nil, is that of the dataset in Out, or else is drawn.
	Seed *uint64
	// Start, Opening and MaxPlies are as in Setup.
	Start    string
	Opening  Opening
	MaxPlies int
	// Upgrade accepts a dataset that another version of the engine played, and that
	// would otherwise be refused. If it has all the games, it is kept as it is. If
	// not, it is renamed to OUT-engine-SIGNATURE, Note says so, and play starts again.
	Upgrade bool

	// Runner plays the games. Nil means Local, with Workers.
	Runner  Runner
	Workers int
	// Progress, if not nil, is called before play and after each batch. Calls do not overlap.
	Progress func(Progress)
	// Note, if not nil, gets warnings, such as that a damaged shard is played again.
	Note func(string)
}

// Progress is how far Run has come.
type Progress struct {
	// Games counts those that are finished, by earlier runs too, out of Total.
	Games int `json:"games"`
	Total int `json:"-"`
	// Played, Positions and Nodes count the work of this run alone.
	Played    int   `json:"played"`
	Positions int   `json:"positions"`
	Nodes     int64 `json:"nodes"`
}

// Result is what Run did.
type Result struct {
	Progress
	Seed    uint64  `json:"seed"`
	Seconds float64 `json:"seconds"`
}

// Run makes the dataset in options.Out hold options.Games games, playing only
// those that are missing or damaged. It refuses a dataset that was made with
// other settings. However it ends, finished games are stored.
func Run(ctx context.Context, options Options) (Result, error) {
	began := time.Now()
	job, err := options.job()
	if err != nil {
		return Result{}, err
	}
	if options.Runner == nil {
		options.Runner = Local{options.Workers}
	}
	if options.Progress == nil {
		options.Progress = func(Progress) {}
	}
	if options.Note == nil {
		options.Note = func(string) {}
	}
	r := &run{options: options}
	stage := func(spec dataset.Spec, mayPlay bool) error {
		writer, err := dataset.Create(options.Out, spec)
		if err != nil {
			return err
		}
		return recorder.FirstError(r.play(ctx, job, writer, mayPlay), writer.Close())
	}
	if options.Upgrade {
		err = upgrade.Run(options.Out, job.Spec(), options.Note, stage)
	} else {
		err = stage(job.Spec(), true)
	}
	return Result{r.progress, job.setup.Seed, time.Since(began).Seconds()}, err
}

func (o *Options) job() (*Job, error) {
	switch {
	case o.Out == "":
		return nil, input.Errorf("self-play needs a folder for its games: give --out DIR")
	case o.Games < 1:
		return nil, input.Errorf("games is %d: give 1 or more", o.Games)
	}
	stored, found, err := dataset.RecordedSpec(o.Out)
	if err != nil {
		return nil, err
	}
	if found {
		o.Seed, o.Opening = cmp.Or(o.Seed, &stored.Seed), o.Opening.Resume(stored.Opening)
	}
	return NewJob(Setup{
		Rules: o.Rules, Seed: *cmp.Or(o.Seed, new(DrawSeed())), Start: o.Start, Opening: o.Opening, MaxPlies: o.MaxPlies,
		Players: []Player{{Weights: o.Weights, Params: o.Params, Limits: Limits{Nodes: o.Nodes}}},
	})
}

// run is one call of Run.
type run struct {
	options  Options
	recorder *recorder.Recorder

	mu       sync.Mutex
	progress Progress
}

func (r *run) play(ctx context.Context, job *Job, writer *dataset.Writer, mayPlay bool) (err error) {
	for _, warning := range job.Warnings() {
		r.options.Note(warning)
	}
	if r.recorder, err = recorder.New(ctx, writer, r.options.Games, r.options.Note); err != nil {
		return err
	}
	plan := r.recorder.Plan
	if len(plan.Missing) > 0 && !mayPlay {
		return upgrade.ErrUnfinished
	}
	r.progress = Progress{Games: plan.Have, Total: r.options.Games}
	r.options.Progress(r.progress)
	if len(plan.Missing) == 0 {
		return nil
	}
	err = r.options.Runner.Play(ctx, job, slices.Values(plan.Missing), r.deliver)
	return recorder.FirstError(err, r.recorder.Flush())
}

func (r *run) deliver(batch Batch) (err error) {
	var fresh []dataset.Game
	if batch.Encoded != nil {
		fresh, err = r.recorder.AddEncoded(batch.Encoded)
	}
	for i := 0; err == nil && i < len(batch.Games); i++ {
		var isNew bool
		if isNew, err = r.recorder.Add(batch.Games[i]); isNew {
			fresh = append(fresh, batch.Games[i])
		}
	}
	if err != nil || len(fresh) == 0 {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.progress.Nodes += batch.Nodes
	for _, game := range fresh {
		r.progress.Played++
		r.progress.Positions += len(game.Moves)
		if game.Index < r.progress.Total {
			r.progress.Games++
		}
	}
	r.options.Progress(r.progress)
	return nil
}
