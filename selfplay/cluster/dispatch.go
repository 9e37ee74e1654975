package cluster

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// errDelivered ends a job that went well.
var errDelivered = errors.New("every batch is delivered")

// dispatch is one call of Play. It outlasts the server, and its sessions do not.
type dispatch struct {
	*Coordinator
	spec    dataset.Spec
	files   map[string][]byte // what workers need, by name in the store
	deliver func(selfplay.Batch) error
	// end stops the job for good.
	end     context.CancelCauseFunc
	batches chan batch // those not yet in the ledger
	ledger  *ledger
}

// Play implements selfplay.Runner, for a Portable job. It waits for workers,
// and for a server that has gone, until ctx ends. It fails if a batch does so
// everywhere, and leaves nothing on the server.
func (c *Coordinator) Play(ctx context.Context, job *selfplay.Job, ranges iter.Seq[dataset.Range], deliver func(selfplay.Batch) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	files[jobObject] = text
	ctx, end := context.WithCancelCause(ctx)
	d := &dispatch{
		Coordinator: c, spec: job.Spec(), files: files, deliver: deliver, end: end,
		batches: make(chan batch), ledger: newLedger(c.options.Heartbeat),
	}
	var helpers sync.WaitGroup
	helpers.Go(func() { d.supply(ctx, ranges) })
	helpers.Go(func() { d.watch(ctx) })
	end(d.persist(ctx))
	helpers.Wait()
	if err := context.Cause(ctx); !errors.Is(err, errDelivered) {
		return err
	}
	return nil
}

// persist runs sessions until the job ends, or the server is there but of no use.
func (d *dispatch) persist(ctx context.Context) error {
	for attempt, failures := 0, 0; ; attempt++ {
		live, err := d.link.up(ctx)
		if err != nil {
			return err
		}
		if attempt > 0 {
			d.link.sweep() // the last session may have been cut off from its queue
		}
		before := d.ledger.settledCount()
		err = d.runSession(ctx, live)
		if !pause(ctx, d.options.Heartbeat) { // also lets a drop be known as one
			return nil
		}
		if live.Err() != nil || d.ledger.settledCount() > before {
			failures = 0
		}
		if live.Err() == nil {
			if failures++; failures == maxTries {
				return fmt.Errorf("the server at %s cannot keep the job's queue: %w", d.link.url, err)
			}
			d.options.warn("the job's queue failed (%s); making another", printable(err.Error()))
		}
	}
}

func (d *dispatch) supply(ctx context.Context, ranges iter.Seq[dataset.Range]) {
	defer close(d.batches)
	expected := func() int { return max(len(d.ledger.status().Workers), int(d.lastCrew.Load())) }
	for b := range cut(ranges, d.spec.ShardGames, expected) {
		select {
		case d.batches <- b:
		case <-ctx.Done():
			return
		}
	}
}

// watch reports the status, and gives up when the last worker was dismissed.
func (d *dispatch) watch(ctx context.Context) {
	report := d.options.Progress
	if report == nil {
		report = func(*Status) {}
	}
	for pause(ctx, d.options.Heartbeat) {
		if err := d.ledger.hopeless(); err != nil {
			d.end(err)
		}
		status := d.ledger.status()
		status.Offline = !d.link.conn.IsConnected()
		report(&status)
	}
	d.lastCrew.Store(int64(len(d.ledger.status().Workers)))
	report(nil)
}
