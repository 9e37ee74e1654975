package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

func (s session) takeResults(ctx context.Context) error {
	for {
		msg, err := s.next(ctx)
		if err != nil {
			return err
		}
		// The ledger keeps the batch until it is stored, so the server need not.
		if err := msg.Ack(); err != nil {
			return err
		}
		var r result
		if json.Unmarshal(msg.Data(), &r) != nil {
			continue
		}
		r.Worker, r.Deliveries, r.Nodes = printable(r.Worker), min(max(r.Deliveries, 1), maxDeliveries+1), max(r.Nodes, 0)
		if err := s.take(ctx, r); err != nil {
			return err
		}
		if r.Object != "" && s.files[r.Object] == nil {
			_ = s.store.Delete(ctx, r.Object) // at worst it goes with the store
		}
	}
}

// take settles a batch, or queues it again. A second result for it is dropped.
func (s session) take(ctx context.Context, r result) error {
	b, owed := s.ledger.find(r.Range)
	if !owed {
		return nil
	}
	if r.Deliveries > maxDeliveries {
		s.end(fmt.Errorf("%v went to a worker %d times and never came back: see why the workers stop, or give a longer --heartbeat", b, maxDeliveries))
		return nil
	}
	games, err := s.unpack(ctx, b, r)
	if err != nil {
		return s.retry(ctx, r, err)
	}
	err = s.deliver(games)
	if _, damaged := errors.AsType[*dataset.Damage](err); damaged {
		return s.retry(ctx, r, err)
	}
	// The batch that settles a match's test counts too, though deliver then asks to stop.
	if err != nil {
		s.end(err)
	}
	if s.ledger.settle(r) {
		s.credit(r.Worker, r.Count, r.Deliveries-1)
	}
	return nil
}

// unpack gets a result's games. Deliver verifies a whole range, but takes a piece only as games.
func (s session) unpack(ctx context.Context, b batch, r result) (games selfplay.Batch, err error) {
	if r.Failure != "" {
		return games, errors.New(r.Failure)
	}
	encoded := new(dataset.Encoded)
	data, err := s.download(ctx, r.Object, b.maxBytes())
	if err == nil {
		err = encoded.UnmarshalBinary(data)
	}
	switch {
	case err != nil:
		return games, fmt.Errorf("its shard cannot be read: %w", err)
	case encoded.Shard.Range != b.Range:
		return games, fmt.Errorf("its shard has %v", encoded.Shard.Range)
	case b.piece:
		games.Games, err = encoded.Verify(s.spec)
	default:
		games.Encoded = encoded
	}
	games.Nodes = r.Nodes
	return games, err
}

func (s session) retry(ctx context.Context, r result, cause error) error {
	if ctx.Err() != nil {
		return ctx.Err() // no fault of the worker's
	}
	cause = errors.New(printable(cause.Error()))
	dismissed, err := s.ledger.fail(r, cause)
	if err != nil {
		s.end(err)
		return nil
	}
	s.credit(r.Worker, 0, r.Deliveries)
	s.options.warn("%v failed on worker %s, and will be played again: %v", r.Range, r.Worker, cause)
	if dismissed {
		s.options.warn("worker %s is dismissed, since %d batches in a row failed on it", r.Worker, maxStrikes)
		s.call()
	}
	return s.send(ctx, batchesKind, r.Range)
}
