package selfplay

import (
	"context"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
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
	// Weights play both sides. Nil means "best".
	Weights *eval.Weights
	Params  engine.Params
	// Upgrade accepts a dataset that another version of the engine played, and that
	// would otherwise be refused. If it has all the games, it is kept as it is. If
	// not, it is renamed to OUT-engine-SIGNATURE, a warning says so, and play starts again.
	Upgrade bool

	Setup
	Host
}

// Result is what Run did.
type Result struct {
	// Games counts those that are finished, by earlier runs too.
	Games int `json:"games"`
	// Played, Positions and Nodes count the work of this run alone.
	Played    int     `json:"played"`
	Positions int     `json:"positions"`
	Nodes     int64   `json:"nodes"`
	Seed      uint64  `json:"seed"`
	Seconds   float64 `json:"seconds"`
}

// Run makes the dataset in options.Out hold options.Games games, playing only
// those that are missing or damaged. It refuses a dataset that was made with
// other settings. However it ends, finished games are stored.
func Run(ctx context.Context, options Options) (Result, error) {
	began := time.Now()
	job, err := options.resumedJob()
	if err != nil {
		return Result{}, err
	}
	result := Result{Seed: *job.setup.Seed}
	stage := func(spec dataset.Spec, mayPlay bool) error {
		writer, err := dataset.Create(options.Out, spec)
		if err != nil {
			return err
		}
		return recorder.FirstError(options.play(ctx, job, writer, mayPlay, &result), writer.Close())
	}
	if options.Upgrade {
		err = otherengine.Resume(options.Out, job.Spec(), options.Reporter, stage)
	} else {
		err = stage(job.Spec(), true)
	}
	result.Seconds = time.Since(began).Seconds()
	return result, err
}

func (o Options) resumedJob() (*Job, error) {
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
		o.Setup = o.Resume(stored)
	}
	return o.Job()
}

// Job returns the games that the options describe, whatever Out holds.
func (o Options) Job() (*Job, error) {
	return NewJob(o.Setup, Player{Weights: o.Weights, Params: o.Params, Limits: Limits{Nodes: o.Nodes}})
}

// play plays what the writer's dataset lacks, and counts that in result.
func (o Options) play(ctx context.Context, job *Job, writer *dataset.Writer, mayPlay bool, result *Result) error {
	if err := o.Accept(); err != nil {
		return err
	}
	o.Warn(job.Warnings()...)
	rec, err := recorder.New(ctx, writer, o.Games, o.Reporter)
	if err != nil {
		return err
	}
	if len(rec.Plan.Missing) > 0 && !mayPlay {
		return otherengine.ErrUnfinished
	}
	result.Games = rec.Plan.Have
	count := o.Counter("self-play", "games")
	if count(result.Games, o.Games); len(rec.Plan.Missing) == 0 {
		return nil
	}
	err = job.Play(ctx, o.Host, rec.Plan.Missing, func(batch Batch) error {
		if err := rec.AddAll(batch.Games, batch.Encoded); err != nil {
			return err
		}
		for _, game := range batch.Games {
			result.Played++
			result.Positions += len(game.Moves)
			if game.Index < o.Games { // a damaged shard may lie beyond
				result.Games++
			}
		}
		result.Nodes += batch.Nodes
		count(result.Games, o.Games)
		return nil
	})
	return recorder.FirstError(err, rec.Flush())
}
