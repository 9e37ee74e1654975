package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// errDelivered ends a job that went well.
var errDelivered = errors.New("every task is delivered")

// electionPatience is how long JetStream may stay unavailable, as it is while
// the servers of a NATS cluster elect new leaders, before a job gives up.
const electionPatience = 2 * time.Minute

// dispatcher runs one job, through as many sessions as that takes.
type dispatcher struct {
	coordinator *Coordinator
	conn        *connection
	reporter    progress.Reporter
	heartbeat   time.Duration

	kind string
	// objects are what workers need from the store: the job's text, and its files.
	objects map[string][]byte
	deliver func(work.Task, []byte) error
	tracker *tracker
	// unsent carries the tasks that the tracker does not yet have.
	unsent chan work.Task
	// end stops the job for good.
	end context.CancelCauseFunc
}

// Run implements work.Runner. It waits for workers, and for a server that has gone,
// until ctx ends. It fails if a task does so everywhere, and leaves nothing on the server.
//
// A task should take much longer than a round trip to the server. Its input, and
// its result, may have up to 256 MiB.
func (c *Coordinator) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	// If this build refuses its own job, so would every worker, and the job would wait for ever.
	if _, err := work.Decode(job.Kind(), text, files.Get); err != nil {
		return fmt.Errorf("workers could not take this job: %w", err)
	}
	objects := map[string][]byte{jobObject: text}
	maps.Copy(objects, files)
	return c.dispatch(ctx, job.Kind(), objects, tasks, deliver)
}

func (c *Coordinator) dispatch(ctx context.Context, kind string, objects map[string][]byte, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	ctx, end := context.WithCancelCause(ctx)
	d := &dispatcher{
		coordinator: c, conn: c.conn, reporter: c.options.Reporter, heartbeat: c.options.Heartbeat,
		kind: kind, objects: objects, deliver: deliver, tracker: newTracker(c.options.Heartbeat), unsent: make(chan work.Task), end: end,
	}
	var running sync.WaitGroup
	running.Go(func() { d.readTasks(ctx, tasks) })
	running.Go(func() { d.reportProgress(ctx) })
	end(d.runSessions(ctx))
	running.Wait()
	if err := context.Cause(ctx); !errors.Is(err, errDelivered) {
		return err
	}
	return nil
}

// runSessions runs one session after another until the job ends, or until
// maxTries in a row fail on a connected server without completing a task.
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
		d.reporter.Warnf("the job's queue failed (%s); making another", printable(err.Error()))
	}
}

func (d *dispatcher) readTasks(ctx context.Context, tasks work.Tasks) {
	defer close(d.unsent)
	for task := range tasks(ctx) {
		if len(task.Input) > maxObject {
			d.end(fmt.Errorf("%v has an input of %d bytes, and a cluster's limit is %d", task, len(task.Input), maxObject))
			return
		}
		select {
		case d.unsent <- task:
		case <-ctx.Done():
			return
		}
	}
}

// reportProgress gives the status once a heartbeat. It also ends the job if its last worker was dismissed.
func (d *dispatcher) reportProgress(ctx context.Context) {
	report := d.coordinator.options.OnStatus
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
	report(nil)
}
