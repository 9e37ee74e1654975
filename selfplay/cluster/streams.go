package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// cleanupTimeout bounds each request that only frees room on the server.
	cleanupTimeout = 5 * time.Second
	// An account may require a size limit on every stream. A job then reserves
	// this much beyond its files, or as large a part of it as the account allows.
	maxReservation, minReservation = 256 << 20, 4 << 20
)

// createQueue creates a session's stream and store, and uploads the objects that workers need.
func createQueue(ctx context.Context, conn *connection, id jobID, heartbeat time.Duration, objects map[string][]byte) (*queue, error) {
	q := &queue{id: id, conn: conn}
	var objectBytes int64
	for name, data := range objects {
		q.objects = append(q.objects, name)
		objectBytes += int64(len(data))
	}
	stream, err := q.createStreams(ctx, objectBytes)
	if err != nil {
		return nil, err
	}
	for _, topic := range []string{tasksTopic, resultsTopic} {
		const maxWorkers = 1 << 16
		q.inbox, err = stream.CreateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: topic, FilterSubject: id.subject(topic), AckPolicy: jetstream.AckExplicitPolicy,
			AckWait: missedBeats * heartbeat, MaxWaiting: maxWorkers, MaxAckPending: -1,
		})
		if err != nil {
			return nil, err
		}
	}
	for name, data := range objects {
		if err := q.upload(ctx, name, data); err != nil {
			return nil, err
		}
	}
	return q, nil
}

// createStreams takes the first storage that the account allows: without a size
// limit if possible, and in memory if possible, so that a killed job leaves no files.
// It asks by trying, since an account's information omits the server's own limits.
func (q *queue) createStreams(ctx context.Context, objectBytes int64) (jetstream.Stream, error) {
	reservations := []int64{0}
	for bytes := int64(maxReservation); bytes >= minReservation; bytes /= 4 {
		reservations = append(reservations, bytes)
	}
	var refusals [2]error
	for _, reservation := range reservations {
		for i, storage := range []jetstream.StorageType{jetstream.MemoryStorage, jetstream.FileStorage} {
			stream, err := q.createStreamsIn(ctx, storage, reservation, objectBytes)
			if _, refused := errors.AsType[*jetstream.APIError](err); !refused || unavailable(err) {
				return stream, err
			}
			refusals[i] = err
		}
	}
	return nil, fmt.Errorf("in memory, %w; in files, %w", refusals[0], refusals[1])
}

// createStreamsIn creates both streams or neither. A reservation of zero sets no size limits.
func (q *queue) createStreamsIn(ctx context.Context, storage jetstream.StorageType, reservation, objectBytes int64) (jetstream.Stream, error) {
	config := jetstream.StreamConfig{
		Name: q.id.stream(), Subjects: []string{q.id.subject(tasksTopic), q.id.subject(resultsTopic)},
		Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, Storage: storage,
	}
	storeConfig := jetstream.ObjectStoreConfig{Bucket: q.id.bucket(), Storage: storage}
	if reservation > 0 {
		config.MaxBytes = reservation / 4
		storeConfig.MaxBytes = reservation - config.MaxBytes + objectBytes
	}
	stream, err := q.conn.js.CreateStream(ctx, config)
	if err != nil {
		return nil, err
	}
	if q.store, err = q.conn.js.CreateObjectStore(ctx, storeConfig); err != nil {
		_ = q.conn.js.DeleteStream(ctx, config.Name) // if it stays, the next try fails
	}
	return stream, err
}

// removeStreams deletes a session's stream and store. What it misses, removeOrphans finds.
func (c *connection) removeStreams(id jobID) {
	c.cleanUp(func(ctx context.Context) {
		var requests sync.WaitGroup
		requests.Go(func() { _ = c.js.DeleteStream(ctx, id.stream()) })
		requests.Go(func() { _ = c.js.DeleteObjectStore(ctx, id.bucket()) })
		requests.Wait()
	})
}

// removeOrphans deletes the streams of sessions whose coordinators do not answer.
// One that was only frozen or cut off notices, and starts a new session. Silence
// must count as no answer: the server reports "no responders" only if nobody
// subscribes to the subject, and an operator's monitor may.
func (c *connection) removeOrphans() {
	ids := map[jobID]bool{}
	c.cleanUp(func(ctx context.Context) {
		for name := range c.js.StreamNames(ctx).Name() {
			for _, prefix := range []string{streamPrefix, "OBJ_" + bucketPrefix} {
				if id, ours := strings.CutPrefix(name, prefix); ours && validID.MatchString(id) {
					ids[jobID(id)] = true
				}
			}
		}
	})
	var checks sync.WaitGroup
	for id := range ids {
		checks.Go(func() {
			var err error
			c.cleanUp(func(ctx context.Context) { _, err = c.nats.RequestWithContext(ctx, id.subject(presenceTopic), nil) })
			if err != nil {
				c.removeStreams(id)
			}
		})
	}
	checks.Wait()
}

// cleanUp calls do even after an interruption, but only while the server is connected.
func (c *connection) cleanUp(do func(context.Context)) {
	ctx, cancel := context.WithTimeout(c.current(), cleanupTimeout)
	defer cancel()
	if ctx.Err() == nil {
		do(ctx)
	}
}
