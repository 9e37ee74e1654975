package selfplay

import (
	"context"
	"iter"
	"slices"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// Runner is a work.Runner, or nil.
type Runner any

// Local is the Runner on this machine's cores.
type Local work.Local

type legacyRunner interface {
	Play(ctx context.Context, job *Job, ranges iter.Seq[dataset.Range], deliver func(Batch) error) error
}

func isWorkRunner(r Runner) bool {
	_, local := r.(Local)
	_, ok := r.(work.Runner)
	return ok || local
}

// WorkRunner returns r as a work.Runner, or this machine with so many workers.
func WorkRunner(r Runner, workers int) work.Runner {
	switch r := r.(type) {
	case Local:
		return work.Local(r)
	case work.Runner:
		return r
	}
	return work.Local{Workers: workers}
}

// Play is Job.Play.
func (l Local) Play(ctx context.Context, job *Job, ranges iter.Seq[dataset.Range], deliver func(Batch) error) error {
	return job.Play(ctx, l, slices.Collect(ranges), deliver)
}

func (j *Job) playLegacy(ctx context.Context, runner legacyRunner, ranges []dataset.Range, deliver func(Batch) error) error {
	seen := map[int]bool{}
	return runner.Play(ctx, j, slices.Values(ranges), func(b Batch) error {
		if seen[b.Games[0].Index] {
			return nil
		}
		seen[b.Games[0].Index] = true
		return deliver(b)
	})
}
