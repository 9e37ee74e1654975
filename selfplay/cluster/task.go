package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"
)

// task is a batch in a worker's hands. It is the selfplay.Gate of its games.
type task struct {
	*shift
	msg jetstream.Msg
	// begun is closed once no game of the batch still needs a core.
	begun   chan struct{}
	once    sync.Once
	waiting atomic.Int64
}

func (t *task) allBegun() { t.once.Do(func() { close(t.begun) }) }

// Enter implements selfplay.Gate.
func (t *task) Enter(ctx context.Context) error {
	err := t.occupy(ctx)
	if t.waiting.Add(-1) == 0 {
		t.allBegun()
	}
	return err
}

// Leave implements selfplay.Gate.
func (t *task) Leave() {
	t.games.Add(1)
	<-t.busy
}

// run answers for the batch, or hands it back. An acknowledgement that is lost
// only has the batch played twice, so their errors are ignored.
func (t *task) run(ctx context.Context) {
	defer t.allBegun()
	r := result{Worker: t.name}
	meta, err := t.msg.Metadata()
	if err != nil || json.Unmarshal(t.msg.Data(), &r.Range) != nil {
		_ = t.msg.Term()
		return
	}
	r.Deliveries = int(meta.NumDelivered)
	beating, stop := context.WithCancel(ctx)
	defer stop()
	go t.beat(beating)

	// A batch that so many have taken and none finished may be what kills them.
	if r.Deliveries > maxDeliveries {
		r.Failure = "it was handed out too often"
	} else if err := t.produce(ctx, &r); err != nil && ctx.Err() == nil {
		r.Object, r.Failure = "", err.Error()
		t.warn("%v failed: %v", r.Range, err)
	}
	if err = ctx.Err(); err == nil {
		err = t.queue.send(ctx, resultsKind, r)
	}
	switch {
	case err == nil:
		_ = t.msg.Ack()
	case ctx.Err() != nil:
		_ = t.msg.Nak()
	default:
		t.warnOnce("the server did not take a result: " + printable(err.Error()))
		_ = t.msg.NakWithDelay(t.call.Heartbeat)
	}
}

func (t *task) beat(ctx context.Context) {
	for pause(ctx, t.call.Heartbeat) {
		if t.link.conn.IsConnected() {
			_ = t.msg.InProgress() // the next may get through
		}
	}
}

// produce plays the batch, and puts its shard in the store.
func (t *task) produce(ctx context.Context, r *result) error {
	t.waiting.Store(int64(r.Count))
	data, nodes, err := t.play(ctx, t.job, r.Range, t.Cores, t)
	if t.allBegun(); err != nil {
		return err
	}
	r.Object, r.Nodes = fmt.Sprintf("shard-%d-%s", r.First, rand.Text()), nodes
	if err := t.queue.upload(ctx, r.Object, data); err != nil {
		return fmt.Errorf("the server did not take its shard: %w", err)
	}
	if sent := t.sent.Add(int64(r.Count)); t.Progress != nil {
		t.Progress(int(sent))
	}
	return nil
}
