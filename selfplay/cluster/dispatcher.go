package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// errDelivered ends a job that went well.
var errDelivered = errors.New("every batch is delivered")

// electionPatience is how long JetStream may stay unavailable, as it is while
// the servers of a NATS cluster elect new leaders, before a job gives up.
const electionPatience = 2 * time.Minute

// dispatcher runs one job, through as many sessions as that takes.
type dispatcher struct {
	coordinator *Coordinator
	conn        *connection
	voice       Voice
	heartbeat   time.Duration

	job     encodedJob
	tracker *tracker
	// unsent carries the batches that the tracker does not yet have.
	unsent chan batch
	// end stops the job for good.
	end context.CancelCauseFunc
}

// dispatch returns nil once every batch of the job is delivered.
func (c *Coordinator) dispatch(ctx context.Context, job encodedJob) error {
	ctx, end := context.WithCancelCause(ctx)
	d := &dispatcher{
		coordinator: c, conn: c.conn, voice: c.options.Voice, heartbeat: c.options.Heartbeat,
		job: job, tracker: newTracker(c.options.Heartbeat), unsent: make(chan batch), end: end,
	}
	var running sync.WaitGroup
	running.Go(func() { d.readBatches(ctx) })
	running.Go(func() { d.reportProgress(ctx) })
	end(d.runSessions(ctx))
	running.Wait()
	if err := context.Cause(ctx); !errors.Is(err, errDelivered) {
		return err
	}
	return nil
}

// runSessions runs one session after another until the job ends, or until
// maxTries in a row fail on a connected server without completing a batch.
func (d *dispatcher) runSessions(ctx context.Context) error {
	var failures int
	var firstFailure time.Time
	for first := true; ; first = false {
		connected, err := d.conn.await(ctx)
		if err != nil {
			return err
		}
		if !first {
			d.conn.removeOrphans() // a disconnect keeps a session from removing its streams
		}
		before := d.tracker.completedCount()
		err = d.runSession(ctx, connected)
		if d.conn.closed.Err() != nil {
			return context.Cause(d.conn.closed)
		}
		if !pause(ctx, min(d.heartbeat, DefaultHeartbeat)) { // also gives a disconnect time to show
			return nil
		}
		if connected.Err() != nil || d.tracker.completedCount() > before {
			failures = 0
		}
		if connected.Err() != nil {
			continue
		}
		if failures++; failures == 1 {
			firstFailure = time.Now()
		}
		if failures >= maxTries && (!unavailable(err) || time.Since(firstFailure) > electionPatience) {
			return fmt.Errorf("the server at %s cannot keep the job's queue: %w", d.conn.url, err)
		}
		d.voice.warn("the job's queue failed (%s); making another", printable(err.Error()))
	}
}

func (d *dispatcher) readBatches(ctx context.Context) {
	defer close(d.unsent)
	workers := func() int { return max(len(d.tracker.status().Workers), int(d.coordinator.lastWorkers.Load())) }
	for b := range d.job.batches(ctx, workers) {
		if len(b.input) > maxObject {
			d.end(fmt.Errorf("%s has an input of %d bytes, and a cluster's limit is %d", b.name, len(b.input), maxObject))
			return
		}
		select {
		case d.unsent <- b:
		case <-ctx.Done():
			return
		}
	}
}

// reportProgress gives the status once a heartbeat. It also ends the job if its last worker was dismissed.
func (d *dispatcher) reportProgress(ctx context.Context) {
	report := d.coordinator.options.Progress
	if report == nil {
		report = func(*Status) {}
	}
	for pause(ctx, d.heartbeat) {
		if err := d.tracker.lastDismissal(); err != nil {
			d.end(err)
		}
		status := d.tracker.status()
		status.Offline = !d.conn.nats.IsConnected()
		report(&status)
	}
	d.coordinator.lastWorkers.Store(int64(len(d.tracker.status().Workers)))
	report(nil)
}
