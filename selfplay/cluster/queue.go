package cluster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// queue is one side's handle on what a job has on the server.
type queue struct {
	id    jobID
	link  *link
	inbox jetstream.Consumer // of results for the coordinator, of batches for a worker
	store jetstream.ObjectStore
}

// createQueue makes a job's stream and store. They are in memory: a killed
// process leaves no files, and a restarted server no half-remembered state.
func createQueue(ctx context.Context, l *link, id jobID, heartbeat time.Duration) (q *queue, err error) {
	q = &queue{id: id, link: l}
	stream, err := l.js.CreateStream(ctx, jetstream.StreamConfig{
		Name: id.stream(), Subjects: []string{id.subject(batchesKind), id.subject(resultsKind)},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
	})
	if err != nil {
		return nil, err
	}
	for _, kind := range []string{batchesKind, resultsKind} {
		const mostWorkers = 1 << 16
		q.inbox, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: kind, FilterSubject: id.subject(kind), AckPolicy: jetstream.AckExplicitPolicy,
			AckWait: missedBeats * heartbeat, MaxWaiting: mostWorkers, MaxAckPending: -1,
		})
		if err != nil {
			return nil, err
		}
	}
	q.store, err = l.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: id.bucket(), Storage: jetstream.MemoryStorage})
	return q, err
}

func joinQueue(ctx context.Context, l *link, id jobID) (q *queue, err error) {
	q = &queue{id: id, link: l}
	if q.inbox, err = l.js.Consumer(ctx, id.stream(), batchesKind); err == nil {
		q.store, err = l.js.ObjectStore(ctx, id.bucket())
	}
	return q, err
}

// send returns once the server has the message.
func (q *queue) send(ctx context.Context, kind string, message any) error {
	_, err := q.link.js.Publish(ctx, q.id.subject(kind), encode(message))
	return err
}

// next waits for a message, however long that takes.
func (q *queue) next(ctx context.Context) (jetstream.Msg, error) {
	for ctx.Err() == nil {
		msg, err := q.inbox.Next(jetstream.FetchContext(ctx))
		if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, jetstream.ErrNoHeartbeat) {
			return msg, err
		}
	}
	return nil, ctx.Err()
}

func (q *queue) upload(ctx context.Context, name string, data []byte) error {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	_, err := q.store.PutBytes(ctx, name, data)
	return err
}

// download refuses an object of more than limit bytes.
func (q *queue) download(ctx context.Context, name string, limit int64) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	object, err := q.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	// A read heeds only its deadline, so it is left behind if ctx ends sooner.
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = readObject(object, limit)
		done <- errors.Join(err, object.Close())
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readObject(object jetstream.ObjectResult, limit int64) ([]byte, error) {
	info, err := object.Info()
	if err != nil {
		return nil, err
	}
	if info.Size > uint64(limit) {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", info.Size, limit)
	}
	data := make([]byte, info.Size)
	_, err = io.ReadFull(object, data) // what it holds is checked by its own hash
	return data, err
}

// remove deletes what a job has on the server. What it misses, sweep finds.
func (l *link) remove(id jobID) {
	l.briefly(func(ctx context.Context) {
		_ = l.js.DeleteStream(ctx, id.stream())
		_ = l.js.DeleteObjectStore(ctx, id.bucket())
	})
}

// sweep removes the jobs for which no coordinator answers. It is safe: one
// that was only cut off makes a new queue when it is back.
func (l *link) sweep() {
	ids := map[jobID]bool{}
	l.briefly(func(ctx context.Context) {
		for name := range l.js.StreamNames(ctx).Name() {
			for _, prefix := range []string{streamPrefix, "OBJ_" + bucketPrefix} {
				if id, ours := strings.CutPrefix(name, prefix); ours && validID.MatchString(id) {
					ids[jobID(id)] = true
				}
			}
		}
	})
	for id := range ids {
		if _, err := l.conn.Request(id.subject(presenceKind), nil, DefaultHeartbeat); errors.Is(err, nats.ErrNoResponders) {
			l.remove(id)
		}
	}
}

// briefly tidies up, even after an interruption, but only while the server is there.
func (l *link) briefly(tidy func(context.Context)) {
	l.mu.Lock()
	ctx, cancel := context.WithTimeout(l.live, requestTimeout)
	l.mu.Unlock()
	defer cancel()
	if ctx.Err() == nil {
		tidy(ctx)
	}
}
