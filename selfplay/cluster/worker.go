package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/words"

	_ "github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// so that every worker takes games

// WorkerOptions are the options of Work. URL must be set.
type WorkerOptions struct {
	Access
	// Cores is how many tasks are done at once, over all jobs. Zero means one for each core.
	Cores int

	progress.Reporter
}

// worker joins every job that is announced, and shares its cores among them a task at a time.
type worker struct {
	options WorkerOptions
	conn    *connection
	name    string
	onlyFor string // if set, the name of the one coordinator whose jobs it joins
	// busyCores holds a token for each task in progress.
	busyCores            chan struct{}
	files                fileCache
	do                   doer
	gamesSent, tasksSent atomic.Int64
	// lastWarning is not repeated, though every job of a run would give it.
	lastWarning atomic.Value
}

// doer does a task. Tests use faulty ones.
type doer func(context.Context, work.Worker, work.Task) ([]byte, error)

func doTask(ctx context.Context, do work.Worker, task work.Task) ([]byte, error) {
	return do(ctx, task)
}

// Work does the jobs of the coordinators on a server until ctx ends, and returns
// ctx's error. It takes games, and every kind that is registered with package work.
// It waits for a server that is not there, and fails if one refuses it.
// It runs no command and writes no file, whatever it is sent.
func Work(ctx context.Context, options WorkerOptions) error {
	return runWorker(ctx, options, doTask)
}

func runWorker(ctx context.Context, options WorkerOptions, do doer) error {
	conn, err := options.connect(options.Reporter)
	if unreachable(err) {
		options.Notef("%v; waiting for it", err)
	}
	for ; unreachable(err); conn, err = options.connect(options.Reporter) {
		if !pause(ctx, redialInterval) {
			return ctx.Err()
		}
	}
	if err != nil {
		return err
	}
	defer conn.close()
	w := newWorker(conn, options)
	w.do = do
	options.Notef("connected to %s as %s, with %s", options.URL, w.name, words.Count(w.options.Cores, "core"))
	return w.run(ctx)
}

func newWorker(conn *connection, options WorkerOptions) *worker {
	options.Cores = cores.Count(options.Cores)
	host, _, _ := strings.Cut(hostname(), ".")
	return &worker{
		options: options, conn: conn, name: fmt.Sprintf("%.16s-%s", printable(host), strings.ToLower(rand.Text()[:4])),
		busyCores: make(chan struct{}, options.Cores), do: doTask,
	}
}

// run joins each job that is announced, and leaves it when it is over or the worker is dismissed.
func (w *worker) run(ctx context.Context) error {
	const backlog = 256
	announcements := make(chan *nats.Msg, backlog)
	subscription, err := w.conn.nats.ChanSubscribe(announceSubject, announcements)
	if err != nil {
		return err
	}
	defer func() { _ = subscription.Unsubscribe() }()
	w.conn.publish(helloSubject, nil)

	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	joined, left := map[jobID]context.CancelFunc{}, make(chan jobID)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.conn.closed.Done():
			return context.Cause(w.conn.closed)
		case id := <-left:
			joined[id]()
			delete(joined, id)
		case msg := <-announcements:
			a, wanted := w.readAnnouncement(msg)
			if leave, started := joined[a.ID]; started && !wanted {
				leave()
			} else if !started && wanted {
				jobCtx, leave := context.WithCancel(ctx)
				joined[a.ID] = leave
				running.Go(func() {
					w.join(jobCtx, a)
					select {
					case left <- a.ID:
					case <-ctx.Done():
					}
				})
			}
		}
	}
}

// readAnnouncement also reports whether this worker should be in the job.
func (w *worker) readAnnouncement(msg *nats.Msg) (a announcement, wanted bool) {
	if json.Unmarshal(msg.Data, &a) != nil || !validID.MatchString(string(a.ID)) || !strings.HasPrefix(string(a.ID), w.onlyFor) {
		return announcement{}, false
	}
	a.Heartbeat = min(max(a.Heartbeat, minHeartbeat), maxHeartbeat)
	reason, dismissed := a.Dismissed[w.name]
	if dismissed {
		w.warnOnce(fmt.Sprintf("dismissed from job %s: %s", a.ID, printable(reason)))
	}
	return a, !a.Over && !dismissed
}

func (w *worker) reportProgress(task work.Task) {
	sent, unit := &w.tasksSent, "tasks"
	if task.Games > 0 {
		sent, unit = &w.gamesSent, "games"
	}
	w.options.Progress(progress.Step{Label: "worker", Unit: unit, Done: int(sent.Add(int64(max(task.Games, 1))))})
}

func (w *worker) warnOnce(text string) {
	if w.lastWarning.Swap(text) != text {
		w.options.Warnf("%s", text)
	}
}
