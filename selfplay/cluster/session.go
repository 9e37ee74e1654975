package cluster

import (
	"context"
	"encoding/json"
	"runtime"

	"github.com/nats-io/nats.go"
	"golang.org/x/sync/errgroup"
)

// maxCores bounds what a worker may claim, and so the length of the queue.
const maxCores = 4096

// session is a job's life on the server, between two troubles.
type session struct {
	*dispatch
	*queue
}

// runSession queues what is owed and takes in results, until the job ends or the
// server fails. Its error is the server's: the job's own go to end.
func (d *dispatch) runSession(ctx, live context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(live, cancel)()

	// Answering comes before the queue is made, or another's sweep could take it.
	id := d.newID()
	answering, err := d.link.conn.Subscribe(id.subject(presenceKind), d.hear)
	if err != nil {
		return err
	}
	defer func() {
		_ = answering.Unsubscribe() // it fails only once the connection is closed
		d.link.tell(callSubject, call{Protocol: protocol, ID: id, Over: true})
		d.link.remove(id)
	}()
	q, err := createQueue(ctx, d.link, id, d.options.Heartbeat)
	if err != nil {
		return err
	}
	for name, data := range d.files {
		if err := q.upload(ctx, name, data); err != nil {
			return err
		}
	}
	s := session{d, q}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error { return s.announce(ctx) })
	group.Go(func() error { return s.feed(ctx) })
	for range 2 * runtime.GOMAXPROCS(0) { // half of them wait for the disk
		group.Go(func() error { return s.takeResults(ctx) })
	}
	return group.Wait()
}

func (d *dispatch) hear(msg *nats.Msg) {
	_ = msg.Respond(nil) // the asker wants only to know that someone listens
	var p presence
	if json.Unmarshal(msg.Data, &p) != nil || p.Worker == "" {
		return
	}
	p.Worker, p.Cores = printable(p.Worker), min(max(p.Cores, 1), maxCores)
	if d.ledger.hear(p) {
		d.options.warn("worker %s is turned away: %s", p.Worker, printable(p.Refusal))
	}
	if p.Refusal == "" {
		d.welcome(p)
	}
}

// announce calls for workers once a heartbeat, and soon after one says hello.
func (s session) announce(ctx context.Context) error {
	hello := make(chan struct{}, 1)
	listening, err := s.link.conn.Subscribe(helloSubject, func(*nats.Msg) { nudge(hello) })
	if err != nil {
		return err
	}
	defer func() { _ = listening.Unsubscribe() }()
	for {
		s.call()
		if !pauseUntil(ctx, s.options.Heartbeat, hello) {
			return ctx.Err()
		}
	}
}

func (s session) call() {
	s.link.tell(callSubject, call{Protocol: protocol, ID: s.id, Heartbeat: s.options.Heartbeat, Dismissed: s.ledger.dismissals()})
}

// feed keeps the queue a little ahead of the workers, and ends the job when nothing is owed.
func (s session) feed(ctx context.Context) error {
	for _, r := range s.ledger.ranges() {
		if err := s.send(ctx, batchesKind, r); err != nil {
			return err
		}
	}
	for exhausted := false; ; {
		owed, room := s.ledger.load()
		if exhausted && owed == 0 {
			s.end(errDelivered)
		}
		supply := s.batches
		if exhausted || !room {
			supply = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.ledger.changed:
		case b, more := <-supply:
			if exhausted = !more; more {
				s.ledger.add(b)
				if err := s.send(ctx, batchesKind, b.Range); err != nil {
					return err
				}
			}
		}
	}
}
