package selfplay

import (
	"cmp"
	"context"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/internal/otherengine"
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
		options.Runner = Local{Workers: options.Workers}
	}
	if options.Progress == nil {
		options.Progress = func(Progress) {}
	}
	if options.Note == nil {
		options.Note = func(string) {}
	}
	var progress Progress
	stage := func(spec dataset.Spec, mayPlay bool) error {
		writer, err := dataset.Create(options.Out, spec)
		if err != nil {
			return err
		}
		return recorder.FirstError(options.play(ctx, job, writer, mayPlay, &progress), writer.Close())
	}
	if options.Upgrade {
		err = otherengine.Resume(options.Out, job.Spec(), options.Note, stage)
	} else {
		err = stage(job.Spec(), true)
	}
	return Result{progress, job.setup.Seed, time.Since(began).Seconds()}, err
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

// play plays what the writer's dataset lacks, and counts that in progress.
func (o *Options) play(ctx context.Context, job *Job, writer *dataset.Writer, mayPlay bool, progress *Progress) error {
	for _, warning := range job.Warnings() {
		o.Note(warning)
	}
	rec, err := recorder.New(ctx, writer, o.Games, o.Note)
	if err != nil {
		return err
	}
	if len(rec.Plan.Missing) > 0 && !mayPlay {
		return otherengine.ErrUnfinished
	}
	*progress = Progress{Games: rec.Plan.Have, Total: o.Games}
	if o.Progress(*progress); len(rec.Plan.Missing) == 0 {
		return nil
	}
	err = job.Play(ctx, o.Runner, rec.Plan.Missing, func(batch Batch) error {
		if err := rec.AddAll(batch.Games, batch.Encoded); err != nil {
			return err
		}
		for _, game := range batch.Games {
			progress.Played++
			progress.Positions += len(game.Moves)
			if game.Index < o.Games { // a damaged shard may lie beyond
				progress.Games++
			}
		}
		progress.Nodes += batch.Nodes
		o.Progress(*progress)
		return nil
	})
	return recorder.FirstError(err, rec.Flush())
}
