package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"sync/atomic"

	"github.com/nats-io/nats.go/jetstream"
)

// lease is a batch that a worker holds, for as long as its heartbeats reach the
// server. It is the gate through which the batch's games or tasks get cores.
type lease struct {
	job *workerJob
	msg jetstream.Msg
	// allStarted is called, perhaps more than once, when nothing in the batch still needs a core.
	allStarted func()
	notStarted atomic.Int64
}

// Enter implements selfplay.Gate.
func (l *lease) Enter(ctx context.Context) error {
	err := acquire(ctx, l.job.worker.busyCores)
	if l.notStarted.Add(-1) == 0 {
		l.allStarted()
	}
	return err
}

// Leave implements selfplay.Gate.
func (l *lease) Leave() {
	l.job.finished.Add(1)
	<-l.job.worker.busyCores
}

// run sends the batch's result, or hands the batch back. An acknowledgement that
// is lost only has the batch done twice, so their errors are ignored.
func (l *lease) run(ctx context.Context) {
	defer l.allStarted()
	var b batchMessage
	meta, err := l.msg.Metadata()
	if err != nil || json.Unmarshal(l.msg.Data(), &b) != nil {
		_ = l.msg.Term()
		return
	}
	w := l.job.worker
	r := resultMessage{ID: b.ID, Worker: w.name, Deliveries: int(meta.NumDelivered)}
	renewing, stop := context.WithCancel(ctx)
	defer stop()
	go l.renew(renewing)

	// A batch that so many workers have taken and none finished may be what kills them.
	if r.Deliveries > maxDeliveries {
		r.Failure = "it was handed out too often"
	} else if r.Output, err = l.execute(ctx, b); err != nil && ctx.Err() == nil {
		r.Output, r.Failure = payload{}, cmp.Or(printable(err.Error()), "an error without a message")
		w.options.warn("%s failed: %s", printable(b.Name), r.Failure)
	}
	if err = ctx.Err(); err == nil {
		err = l.job.queue.send(ctx, resultsTopic, r)
	}
	switch {
	case err == nil:
		_ = l.msg.Ack()
	case ctx.Err() != nil:
		_ = l.msg.Nak()
	default:
		w.warnOnce("the server did not take a result: " + printable(err.Error()))
		_ = l.msg.NakWithDelay(l.job.announcement.Heartbeat)
	}
}

func (l *lease) renew(ctx context.Context) {
	for pause(ctx, l.job.announcement.Heartbeat) {
		if l.job.conn.nats.IsConnected() {
			_ = l.msg.InProgress() // the next may get through
		}
	}
}

func (l *lease) execute(ctx context.Context, b batchMessage) (payload, error) {
	j := l.job
	input, err := j.queue.unpack(ctx, b.Input, maxObject)
	if err != nil {
		return payload{}, fmt.Errorf("its input cannot be read: %w", err)
	}
	l.notStarted.Store(int64(b.Count))
	output, err := j.execute(ctx, b.First, b.Count, input, l)
	if l.allStarted(); err != nil || ctx.Err() != nil { // an interrupted task may return a partial result
		return payload{}, err
	}
	packed, err := j.queue.pack(ctx, resultPrefix, output)
	if err != nil {
		return payload{}, fmt.Errorf("the server did not take its result: %w", err)
	}
	j.worker.reportProgress(j.announcement.Kind, b.Count)
	return packed, nil
}
