package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// receiveResults acknowledges each result at once. The tracker keeps its task
// until it is delivered, so the server need not.
func (s *session) receiveResults(ctx context.Context, results chan<- resultMessage) error {
	for {
		err := s.queue.fetch(ctx, window, func(msg jetstream.Msg) {
			var r resultMessage
			if json.Unmarshal(msg.Data(), &r) != nil {
				_ = msg.Term()
				return
			}
			r.Worker, r.Deliveries = printable(r.Worker), min(max(r.Deliveries, 1), maxDeliveries+1)
			s.transitsBegun.Add(1) // ended by handleResults
			_ = msg.Ack()          // if it is lost, the result comes twice
			select {
			case results <- r:
			case <-ctx.Done():
			}
		})
		if err != nil {
			return err
		}
	}
}

func (s *session) handleResults(ctx context.Context, results <-chan resultMessage) error {
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case r := <-results:
			if err := s.handleResult(ctx, r); err != nil {
				return err
			}
			s.transitsEnded.Add(1)
		}
	}
	return ctx.Err()
}

// handleResult completes a task, or queues it again. A second result for it is dropped.
func (s *session) handleResult(ctx context.Context, r resultMessage) error {
	p, pending := s.tracker.claim(r.ID)
	if p == nil {
		if !pending { // or this may be a copy of the message whose object is being read
			s.queue.discard(ctx, resultPrefix, r.Output)
		}
		return nil
	}
	d := s.dispatcher
	if r.Deliveries > maxDeliveries {
		d.end(fmt.Errorf("%v went to a worker %d times and never came back: see why the workers stop, or give a longer --heartbeat", p.task, maxDeliveries))
		return nil
	}
	if r.Failure != "" {
		return s.retry(ctx, p, r, errors.New(r.Failure))
	}
	output, err := s.queue.unpack(ctx, r.Output)
	if err != nil {
		return s.retry(ctx, p, r, fmt.Errorf("its result cannot be read: %w", err))
	}
	err = d.deliver(p.task, output)
	if errors.Is(err, work.ErrBadResult) {
		return s.retry(ctx, p, r, err)
	}
	// The task that settles a match's test counts too, though deliver then asks to stop.
	if err != nil {
		d.end(err)
	}
	d.coordinator.addToTotals(r.Worker, &p.task, r.Deliveries-1)
	s.tracker.complete(p, r)
	s.queue.discard(ctx, resultPrefix, r.Output)
	s.queue.discard(ctx, inputPrefix, s.input(p))
	s.inputs.Delete(p.id)
	return nil
}

// retry queues a claimed task again, and counts the failure against its worker.
func (s *session) retry(ctx context.Context, p *pendingTask, r resultMessage, cause error) error {
	// If the server has lost the job's store, every task fails, through no fault of the workers.
	_, err := s.queue.check(ctx)
	s.tracker.release(p)
	if err != nil {
		return err
	}
	d, cause := s.dispatcher, errors.New(printable(cause.Error()))
	dismissed, err := s.tracker.fail(p, r, cause)
	if err != nil {
		d.end(err)
		return nil
	}
	d.coordinator.addToTotals(r.Worker, nil, r.Deliveries)
	d.reporter.Warnf("%v failed on worker %s, and will be sent out again: %v", p.task, r.Worker, cause)
	if dismissed {
		d.reporter.Warnf("worker %s is dismissed, since %d tasks in a row failed on it", r.Worker, maxFailuresInARow)
		s.announceOnce()
	}
	s.queue.discard(ctx, resultPrefix, r.Output)
	return s.queue.send(ctx, tasksTopic, s.message(p))
}
