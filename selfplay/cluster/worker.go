package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// WorkerOptions are the options of Work. URL must be set.
type WorkerOptions struct {
	Access
	// Cores is how many games are played at once, over all jobs. Zero means one for each core.
	Cores int

	Voice
	// Progress, if not nil, gets the number of games sent so far, from any goroutine.
	Progress func(games int)
}

// worker plays for every job that is called, sharing its cores among them a game at a time.
type worker struct {
	WorkerOptions
	link *link
	name string
	only string // if set, the coordinator whose jobs alone are played
	// busy holds a token for each game in play.
	busy  chan struct{}
	files fileCache
	play  player
	sent  atomic.Int64
	// lastWarning is not repeated, though every job of a run would give it.
	lastWarning atomic.Value
}

// player returns a batch's encoded shard, and the nodes that it took.
type player func(ctx context.Context, job *selfplay.Job, r dataset.Range, cores int, gate selfplay.Gate) ([]byte, int64, error)

func playShard(ctx context.Context, job *selfplay.Job, r dataset.Range, cores int, gate selfplay.Gate) ([]byte, int64, error) {
	played, err := job.PlayShard(ctx, r, cores, gate)
	if err != nil {
		return nil, 0, err
	}
	data, err := played.Encoded.MarshalBinary()
	return data, played.Nodes, err
}

// Work plays for the coordinators on a server until ctx ends, and returns ctx's
// error. It waits for a server that is not there, and fails if one refuses it.
// It runs no command and writes no file, whatever it is sent.
func Work(ctx context.Context, options WorkerOptions) error { return work(ctx, options, playShard) }

func work(ctx context.Context, options WorkerOptions, play player) error {
	client, err := options.clientOptions()
	if err != nil {
		return err
	}
	l, err := dial(options.URL, client, options.Voice)
	if unreachable(err) {
		options.note("%v; waiting for it", err)
	}
	for ; unreachable(err); l, err = dial(options.URL, client, options.Voice) {
		if !pause(ctx, redialInterval) {
			return ctx.Err()
		}
	}
	if err != nil {
		return err
	}
	defer l.close()
	w := newWorker(l, options)
	w.play = play
	w.note("connected to %s as %s, with %s", options.URL, w.name, plural(w.Cores, "core"))
	return w.run(ctx)
}

func newWorker(l *link, options WorkerOptions) *worker {
	if options.Cores < 1 {
		options.Cores = runtime.GOMAXPROCS(0)
	}
	host, _, _ := strings.Cut(hostname(), ".")
	return &worker{
		WorkerOptions: options, link: l, name: fmt.Sprintf("%.16s-%s", printable(host), strings.ToLower(rand.Text()[:4])),
		busy: make(chan struct{}, options.Cores), play: playShard,
	}
}

// run starts a shift for each job that is called, and stops it when told to.
func (w *worker) run(ctx context.Context) error {
	const backlog = 256
	calls := make(chan *nats.Msg, backlog)
	listening, err := w.link.conn.ChanSubscribe(callSubject, calls)
	if err != nil {
		return err
	}
	defer func() { _ = listening.Unsubscribe() }()
	w.link.tell(helloSubject, nil)

	var working sync.WaitGroup
	defer working.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	shifts, ended := map[jobID]context.CancelFunc{}, make(chan jobID)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-w.link.closed.Done():
			return context.Cause(w.link.closed)
		case id := <-ended:
			shifts[id]()
			delete(shifts, id)
		case msg := <-calls:
			c, wanted := w.read(msg)
			if leave, started := shifts[c.ID]; started && !wanted {
				leave()
			} else if !started && wanted {
				shiftCtx, leave := context.WithCancel(ctx)
				shifts[c.ID] = leave
				working.Go(func() {
					w.workShift(shiftCtx, c)
					select {
					case ended <- c.ID:
					case <-ctx.Done():
					}
				})
			}
		}
	}
}

// read returns a call, and whether this worker should be at its job.
func (w *worker) read(msg *nats.Msg) (c call, wanted bool) {
	if json.Unmarshal(msg.Data, &c) != nil || !validID.MatchString(string(c.ID)) || !strings.HasPrefix(string(c.ID), w.only) {
		return call{}, false
	}
	c.Heartbeat = min(max(c.Heartbeat, MinHeartbeat), MaxHeartbeat)
	reason, dismissed := c.Dismissed[w.name]
	if dismissed {
		w.warnOnce(fmt.Sprintf("dismissed from job %s: %s", c.ID, printable(reason)))
	}
	return c, !c.Over && !dismissed
}

func (w *worker) warnOnce(text string) {
	if w.lastWarning.Swap(text) != text {
		w.warn("%s", text)
	}
}
