// Package worktest lets tests run a job as a cluster would, without a server.
package worktest

import (
	"context"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// Remote is a work.Runner that encodes and decodes the settings, and every input and output.
type Remote struct {
	// Workers is as in work.Local.
	Workers int
	// Result, if not nil, sees each task's encoded output, and returns what is
	// delivered in its place. Calls do not overlap. A rejected result ends the run.
	Result func(task work.Task, output []byte) []byte
}

// Run implements work.Runner.
func (r Remote) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	if job, err = work.Decode(job.Kind(), text, files.Get); err != nil {
		return err
	}
	return work.Local{Workers: r.Workers}.Run(ctx, job, tasks, func(task work.Task, output []byte) error {
		if r.Result != nil {
			output = r.Result(task, output)
		}
		return deliver(task, output)
	})
}
