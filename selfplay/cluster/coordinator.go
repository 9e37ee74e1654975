package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// Options are the options of Start. One of Listen and URL must be set.
type Options struct {
	// Listen is the HOST:PORT of a server to start in this process. Access then
	// gives its token and certificate, and a CA makes it ask workers for theirs.
	// It always has a token and TLS; see Invitation.
	Listen string
	Access
	// Cores is how many tasks this process does at once. Zero is none.
	Cores int
	// Heartbeat is how often workers report. After five are missed,
	// their tasks go to others. Zero means DefaultHeartbeat.
	Heartbeat time.Duration

	progress.Reporter
	// OnStatus, if not nil, is called once a heartbeat during a job, and with nil at its end.
	OnStatus func(*Status)
}

// Coordinator is a work.Runner whose jobs are done by the workers on a server.
// It is safe for concurrent use.
type Coordinator struct {
	options  Options
	embedded *embedded // nil with the user's server
	conn     *connection
	name     string // begins the IDs of its jobs
	sessions atomic.Int64

	stopLocalWorker func()
	localWorker     sync.WaitGroup

	mu     sync.Mutex
	totals Totals
	joined map[string]int // cores, by worker
}

// Start starts or connects to the server. The caller must Close the coordinator.
func Start(ctx context.Context, options Options) (*Coordinator, error) {
	options.Heartbeat = cmp.Or(options.Heartbeat, DefaultHeartbeat)
	if options.Heartbeat < minHeartbeat || options.Heartbeat > maxHeartbeat {
		return nil, input.Errorf("heartbeat is %v: give %v to %v", options.Heartbeat, minHeartbeat, maxHeartbeat)
	}
	if (options.Listen == "") == (options.URL == "") {
		return nil, input.Errorf("give either --listen, to start a server, or --nats, to use yours")
	}
	c := &Coordinator{
		options: options, name: rand.Text()[:12],
		totals: Totals{Games: map[string]int{}, Tasks: map[string]int{}}, joined: map[string]int{},
	}
	if err := c.connect(ctx); err != nil {
		c.disconnect()
		return nil, err
	}
	c.conn.removeOrphans()
	ctx, c.stopLocalWorker = context.WithCancel(context.WithoutCancel(ctx))
	if options.Cores > 0 {
		// Its faults reach the coordinator as any worker's do, so it needs no reporter.
		local := newWorker(c.conn, WorkerOptions{Cores: options.Cores})
		local.name, local.onlyFor = localName, c.name
		c.localWorker.Go(func() { _ = local.run(ctx) }) // it fails only with the connection, which the job reports
	}
	return c, nil
}

// localName is the name of the worker inside the coordinator.
const localName = "here"

func (c *Coordinator) connect(ctx context.Context) (err error) {
	o := &c.options
	if o.Listen == "" {
		c.conn, err = o.connect(o.Reporter)
	} else if c.embedded, err = listen(o.Listen, o.Access, o.Reporter); err == nil {
		o.URL = "nats://" + o.Listen
		c.conn, err = dial(o.Access, []nats.Option{nats.InProcessServer(c.embedded.server), nats.Token(cmp.Or(o.Token, c.embedded.invitation.Token))}, o.Reporter)
	}
	if err != nil {
		return err
	}
	return c.conn.checkServer(ctx)
}

func (c *Coordinator) disconnect() {
	if c.conn != nil {
		c.conn.close()
	}
	if c.embedded != nil {
		c.embedded.close()
	}
}

// Close leaves the server, or stops it if it is embedded. Every Run must have returned.
func (c *Coordinator) Close() {
	c.stopLocalWorker()
	c.localWorker.Wait()
	c.conn.removeOrphans()
	c.disconnect()
}

// Invitation says how to join the embedded server, if there is one.
func (c *Coordinator) Invitation() (Invitation, bool) {
	if c.embedded == nil {
		return Invitation{}, false
	}
	return c.embedded.invitation, true
}

// Totals returns what has been taken in so far.
func (c *Coordinator) Totals() Totals {
	c.mu.Lock()
	defer c.mu.Unlock()
	return Totals{Games: maps.Clone(c.totals.Games), Tasks: maps.Clone(c.totals.Tasks), Redeliveries: c.totals.Redeliveries}
}

// Cores counts those of every worker that has joined so far. Self-play sizes its tasks by it.
func (c *Coordinator) Cores() (total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, cores := range c.joined {
		total += cores
	}
	return total
}

func (c *Coordinator) newID() jobID { return jobID(fmt.Sprintf("%s-%d", c.name, c.sessions.Add(1))) }

// noteWorker tells the user of a worker, unless an earlier job had it too.
func (c *Coordinator) noteWorker(p presence) {
	c.mu.Lock()
	_, known := c.joined[p.Worker]
	c.joined[p.Worker] = p.Cores
	c.mu.Unlock()
	if !known && p.Worker != localName {
		c.options.Notef("worker %s joined, with %s", p.Worker, words.Count(p.Cores, "core"))
	}
}

// addToTotals counts a task that a worker has done, or with nil only the redeliveries.
func (c *Coordinator) addToTotals(worker string, done *work.Task, redeliveries int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.totals.Redeliveries += redeliveries
	if done != nil && done.Games > 0 {
		c.totals.Games[worker] += done.Games
	} else if done != nil {
		c.totals.Tasks[worker]++
	}
}
