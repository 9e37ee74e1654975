package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// lease is a task that a worker holds, for as long as its heartbeats reach the server.
type lease struct {
	job *workerJob
	msg jetstream.Msg
	// started is called, perhaps more than once, when the task has a core or needs none.
	started func()
}

// run sends the task's result, or hands the task back. An acknowledgement that
// is lost only has the task done twice, so their errors are ignored.
func (l *lease) run(ctx context.Context) {
	defer l.started()
	var m taskMessage
	meta, err := l.msg.Metadata()
	if err != nil || json.Unmarshal(l.msg.Data(), &m) != nil {
		_ = l.msg.Term()
		return
	}
	w, task := l.job.worker, work.Task{Number: m.Number, Games: m.Games}
	r := resultMessage{ID: m.ID, Worker: w.name, Deliveries: int(meta.NumDelivered)}
	l.job.fetchAhead.Store(task.Games > 1)
	renewing, stop := context.WithCancel(ctx)
	defer stop()
	go l.renew(renewing)

	// A task that so many workers have taken and none finished may be what kills them.
	if r.Deliveries > maxDeliveries {
		r.Failure = "it was handed out too often"
	} else if r.Output, err = l.execute(ctx, task, m.Input); err != nil && ctx.Err() == nil {
		r.Output, r.Failure = payload{}, cmp.Or(printable(err.Error()), "an error without a message")
		w.options.Warnf("%v failed: %s", task, r.Failure)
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

func (l *lease) execute(ctx context.Context, task work.Task, input payload) (_ payload, err error) {
	j := l.job
	if task.Input, err = j.queue.unpack(ctx, input); err != nil {
		return payload{}, fmt.Errorf("its input cannot be read: %w", err)
	}
	output, err := l.onACore(ctx, task)
	if err != nil || ctx.Err() != nil { // an interrupted task may return a partial result
		return payload{}, err
	}
	j.finished.Add(int64(max(task.Games, 1)))
	packed, err := j.queue.pack(ctx, resultPrefix, output)
	if err != nil {
		return payload{}, fmt.Errorf("the server did not take its result: %w", err)
	}
	j.worker.reportProgress(task)
	return packed, nil
}

// onACore waits for a free core, and does the task. It keeps the job's workers, and so their memory, between tasks.
func (l *lease) onACore(ctx context.Context, task work.Task) (output []byte, err error) {
	j := l.job
	if err := acquire(ctx, j.worker.busyCores); err != nil {
		return nil, err
	}
	defer func() { <-j.worker.busyCores }()
	l.started()
	var do work.Worker
	select {
	case do = <-j.idle:
	default:
		if do, err = j.job.NewWorker(); err != nil {
			return nil, err
		}
	}
	if output, err = j.worker.do(ctx, do, task); err == nil {
		j.idle <- do
	}
	return output, err
}
