package cluster

import (
	"context"
	"iter"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// encodedJob is a job of any kind, as the coordinator sends it.
type encodedJob struct {
	kind  string
	text  []byte
	files work.Files
	// batches returns the job's batches in order. workers gives the number of workers to plan for.
	batches func(ctx context.Context, workers func() int) iter.Seq[batch]
}

// batch is what a worker takes at a time: count games or tasks, numbered from first.
type batch struct {
	name         string
	first, count int
	input        []byte
	// maxOutput bounds the bytes of the worker's output.
	maxOutput int64
	// deliver hands the output to the job's caller, from any goroutine. A
	// rejection has the batch done again, and any other error ends the job.
	deliver func(output []byte) error
}

// rejection is an error that blames a worker's output.
type rejection struct{ cause error }

func (r rejection) Error() string { return r.cause.Error() }

// executor does the batches of one job on a worker, several at once. It must
// enter the gate once for each game or task, which takes a core until it leaves.
type executor func(ctx context.Context, first, count int, input []byte, gate selfplay.Gate) (output []byte, err error)
