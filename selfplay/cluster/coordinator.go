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

	"github.com/onekingshogi/oneking/rules/input"
)

// Options are the options of Start. One of Listen and URL must be set.
type Options struct {
	// Listen is the HOST:PORT of a server to start in this process. Access then
	// gives its token and certificate, and a CA makes it ask workers for theirs.
	// Beyond loopback it always has a token; see Invitation.
	Listen string
	Access
	// Cores is how many games this process plays at once. Zero is none.
	Cores int
	// Heartbeat is how often workers show that they live. After five are missed,
	// their batches go to others. Zero means DefaultHeartbeat.
	Heartbeat time.Duration

	Voice
	// Progress, if not nil, is called once a heartbeat during Play, and with nil at its end.
	Progress func(*Status)
}

// Coordinator is a selfplay.Runner whose games are played by the workers on a
// server. It is safe for concurrent use.
type Coordinator struct {
	options  Options
	embedded *embedded // nil with the user's server
	link     *link
	name     string // begins the IDs of its jobs
	attempts atomic.Int64
	// lastCrew is how many workers the last job had, and so the next may expect.
	lastCrew atomic.Int64

	stopPlaying func()
	playing     sync.WaitGroup

	mu     sync.Mutex
	totals Totals
}

// Start starts or connects to the server. The caller must Close the coordinator.
func Start(ctx context.Context, options Options) (*Coordinator, error) {
	options.Heartbeat = cmp.Or(options.Heartbeat, DefaultHeartbeat)
	if options.Heartbeat < MinHeartbeat || options.Heartbeat > MaxHeartbeat {
		return nil, input.Errorf("heartbeat is %v: give %v to %v", options.Heartbeat, MinHeartbeat, MaxHeartbeat)
	}
	if (options.Listen == "") == (options.URL == "") {
		return nil, input.Errorf("give either --listen, to start a server, or --nats, to use yours")
	}
	c := &Coordinator{options: options, name: rand.Text()[:12], totals: Totals{Games: map[string]int{}}}
	if err := c.connect(ctx); err != nil {
		c.disconnect()
		return nil, err
	}
	c.link.sweep()
	ctx, c.stopPlaying = context.WithCancel(context.WithoutCancel(ctx))
	if options.Cores > 0 {
		// Its faults reach the coordinator as any worker's do, so it needs no voice.
		own := newWorker(c.link, WorkerOptions{Cores: options.Cores})
		own.name, own.only = ownName, c.name
		c.playing.Go(func() { _ = own.run(ctx) }) // it fails only with the link, which Play reports
	}
	return c, nil
}

// ownName is the name of the worker inside the coordinator.
const ownName = "here"

func (c *Coordinator) connect(ctx context.Context) (err error) {
	o := &c.options
	var client []nats.Option
	if o.Listen == "" {
		client, err = o.clientOptions()
	} else if c.embedded, err = listen(o.Listen, o.Access); err == nil {
		o.URL = "nats://" + o.Listen
		client = []nats.Option{nats.InProcessServer(c.embedded.server), nats.Token(cmp.Or(o.Token, c.embedded.invitation.Token))}
	}
	if err != nil {
		return err
	}
	if c.link, err = dial(o.URL, client, o.Voice); err != nil {
		return err
	}
	return c.link.check(ctx)
}

func (c *Coordinator) disconnect() {
	if c.link != nil {
		c.link.close()
	}
	if c.embedded != nil {
		c.embedded.close()
	}
}

// Close leaves the server, or stops it if it is embedded. Play must have returned.
func (c *Coordinator) Close() {
	c.stopPlaying()
	c.playing.Wait()
	c.link.sweep()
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
	return Totals{maps.Clone(c.totals.Games), c.totals.Redeliveries}
}

func (c *Coordinator) newID() jobID { return jobID(fmt.Sprintf("%s-%d", c.name, c.attempts.Add(1))) }

// welcome tells of a worker, unless an earlier job had it too.
func (c *Coordinator) welcome(p presence) {
	c.mu.Lock()
	games, known := c.totals.Games[p.Worker]
	c.totals.Games[p.Worker] = games
	c.mu.Unlock()
	if !known && p.Worker != ownName {
		c.options.note("worker %s joined, with %s", p.Worker, plural(p.Cores, "core"))
	}
}

func (c *Coordinator) credit(worker string, games, redeliveries int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.totals.Games[worker] += games
	c.totals.Redeliveries += redeliveries
}
