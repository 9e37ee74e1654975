package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/errgroup"
)

const (
	// maxCores bounds what a worker may claim, and so the length of the queue.
	maxCores = 4096
	// window is how many tasks may be on their way to the server, and how many results on their way back.
	window = 1024
)

// A session is one attempt to run a job on NATS. A disconnect or a queue error starts a new one.
type session struct {
	dispatcher *dispatcher
	tracker    *tracker
	conn       *connection
	id         jobID
	queue      *queue

	// inputs holds the payload of each pending task that was sent, by its ID.
	inputs sync.Map
	// A task is in transit when it is pending but need not be in the queue: while
	// it is sent, and while its result is handled. These count the beginnings and ends of that.
	transitsBegun, transitsEnded atomic.Int64
	// checkNow asks for a check of the queue, since a worker cannot use it.
	checkNow chan struct{}
}

// runSession queues the pending tasks and takes in results, until the job
// ends or the server fails. It returns the server's error; the job's own go to d.end.
func (d *dispatcher) runSession(ctx, connected context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(connected, cancel)()

	s := &session{dispatcher: d, tracker: d.tracker, conn: d.conn, id: d.coordinator.newID(), checkNow: make(chan struct{}, 1)}
	// Subscribe before the streams exist, or another coordinator could remove them as orphans.
	presences, err := s.conn.nats.Subscribe(s.id.subject(presenceTopic), s.onPresence)
	if err != nil {
		return err
	}
	defer func() {
		_ = presences.Unsubscribe() // it fails only once the connection is closed
		s.conn.publish(announceSubject, announcement{Protocol: protocol, ID: s.id, Over: true})
		s.conn.removeStreams(s.id)
	}()
	if s.queue, err = createQueue(ctx, s.conn, s.id, d.heartbeat, d.objects); err != nil {
		return err
	}

	group, ctx := errgroup.WithContext(ctx)
	acks, results := make(chan jetstream.PubAckFuture, window), make(chan resultMessage, window)
	s.transitsBegun.Add(1) // ended by sendTasks, once it has sent what earlier sessions left
	group.Go(func() error { return s.announce(ctx) })
	group.Go(func() error { return s.sendTasks(ctx, acks) })
	group.Go(func() error { return s.awaitAcks(ctx, acks) })
	group.Go(func() error { return s.monitorQueue(ctx) })
	group.Go(func() error { return s.receiveResults(ctx, results) })
	for range 2 * runtime.GOMAXPROCS(0) { // half of them wait for the store, or for their turn to deliver
		group.Go(func() error { return s.handleResults(ctx, results) })
	}
	return group.Wait()
}

func (s *session) onPresence(msg *nats.Msg) {
	_ = msg.Respond(nil) // the sender wants only to know that the session lasts
	var p presence
	if json.Unmarshal(msg.Data, &p) != nil || p.Worker == "" {
		return
	}
	p.Worker, p.Cores = printable(p.Worker), min(max(p.Cores, 1), maxCores)
	switch previous, d := s.tracker.recordPresence(p), s.dispatcher; {
	case p.Refusal != "":
		if p.Refusal != previous.Refusal {
			d.reporter.Warnf("worker %s is turned away: %s", p.Worker, printable(p.Refusal))
		}
	case p.QueueError != "":
		if p.QueueError != previous.QueueError {
			d.reporter.Warnf("worker %s cannot use the job's queue: %s", p.Worker, printable(p.QueueError))
		}
		signalOnce(s.checkNow)
	case !p.Leaving:
		d.coordinator.noteWorker(p)
	}
}

// announce offers the job once a heartbeat, and soon after a worker says hello.
func (s *session) announce(ctx context.Context) error {
	hello := make(chan struct{}, 1)
	hellos, err := s.conn.nats.Subscribe(helloSubject, func(*nats.Msg) { signalOnce(hello) })
	if err != nil {
		return err
	}
	defer func() { _ = hellos.Unsubscribe() }()
	for {
		s.announceOnce()
		if !pauseUntil(ctx, s.dispatcher.heartbeat, hello) {
			return ctx.Err()
		}
	}
}

func (s *session) announceOnce() {
	d := s.dispatcher
	s.conn.publish(announceSubject, announcement{
		Protocol: protocol, ID: s.id, Kind: d.kind, Heartbeat: d.heartbeat, Dismissed: s.tracker.dismissals(),
	})
}

// sendTasks keeps the queue a little ahead of the workers, and ends the job
// when the last task is complete. It does not wait for the server's acknowledgements.
func (s *session) sendTasks(ctx context.Context, acks chan<- jetstream.PubAckFuture) error {
	for _, p := range s.tracker.pendingTasks() {
		if err := s.sendAsync(ctx, p, acks); err != nil {
			return err
		}
	}
	s.transitsEnded.Add(1)
	for exhausted := false; ; {
		pending, room := s.tracker.load()
		if exhausted && pending == 0 {
			s.dispatcher.end(errDelivered)
		}
		unsent := s.dispatcher.unsent
		if exhausted || !room {
			unsent = nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-s.tracker.changed:
		case task, more := <-unsent:
			if exhausted = !more; exhausted {
				if ctx.Err() != nil {
					return ctx.Err()
				}
				continue
			}
			s.transitsBegun.Add(1)
			if err := s.sendAsync(ctx, s.tracker.add(task), acks); err != nil {
				return err
			}
			s.transitsEnded.Add(1)
		}
	}
}

func (s *session) sendAsync(ctx context.Context, p *pendingTask, acks chan<- jetstream.PubAckFuture) error {
	input, err := s.queue.pack(ctx, inputPrefix, p.task.Input)
	if err != nil {
		return fmt.Errorf("cannot store the input of %v: %w", p.task, err)
	}
	s.inputs.Store(p.id, input)
	s.transitsBegun.Add(1) // ended by awaitAcks
	ack, err := s.conn.js.PublishAsync(s.id.subject(tasksTopic), encode(s.message(p)))
	if err != nil {
		return err
	}
	select {
	case acks <- ack:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *session) message(p *pendingTask) taskMessage {
	return taskMessage{ID: p.id, Number: p.task.Number, Games: p.task.Games, Input: s.input(p)}
}

func (s *session) input(p *pendingTask) payload {
	stored, _ := s.inputs.Load(p.id)
	input, _ := stored.(payload)
	return input
}

func (s *session) awaitAcks(ctx context.Context, acks <-chan jetstream.PubAckFuture) error {
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case ack := <-acks:
			select {
			case <-ctx.Done():
				return ctx.Err()
			case err := <-ack.Err():
				return err
			case <-ack.Ok():
				s.transitsEnded.Add(1)
			}
		}
	}
}

// monitorQueue returns an error once the server has lost part of the job. That
// needs no disconnect: a node of a NATS cluster may fail, or an operator delete or purge a stream.
func (s *session) monitorQueue(ctx context.Context) error {
	for pauseUntil(ctx, missedBeats*s.dispatcher.heartbeat, s.checkNow) {
		ended, begun := s.transitsEnded.Load(), s.transitsBegun.Load()
		pending, _ := s.tracker.load()
		messages, err := s.queue.check(ctx)
		if err != nil {
			return err
		}
		// Out of transit, a pending task has a message in the queue: itself or its result.
		if messages == 0 && pending > 0 && begun == ended && begun == s.transitsBegun.Load() {
			return errors.New("its tasks are lost")
		}
	}
	return ctx.Err()
}
