package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/nats-io/nats.go/jetstream"
)

const (
	// maxInline is the most bytes that travel inside a message. More go through the store.
	maxInline = 192 << 10
	// maxChunk is the size of the messages in which an object is stored.
	maxChunk = 128 << 10
)

// queue is one side's handle on a session's stream and object store.
type queue struct {
	id    jobID
	conn  *connection
	inbox jetstream.Consumer // of results for the coordinator, of tasks for a worker
	store jetstream.ObjectStore
	// objects names what workers need from the store. Only the coordinator knows it.
	objects []string
}

func joinQueue(ctx context.Context, conn *connection, id jobID) (q *queue, err error) {
	q = &queue{id: id, conn: conn}
	if q.inbox, err = conn.js.Consumer(ctx, id.stream(), tasksTopic); err == nil {
		q.store, err = conn.js.ObjectStore(ctx, id.bucket())
	}
	return q, err
}

// check fails unless the server still has the stream, its consumers and the
// job's objects. It returns the number of messages in the stream.
func (q *queue) check(ctx context.Context) (messages uint64, err error) {
	for _, name := range q.objects {
		if _, err := q.store.GetInfo(ctx, name); err != nil {
			return 0, fmt.Errorf("its object store is lost: %w", err)
		}
	}
	stream, err := q.conn.js.Stream(ctx, q.id.stream())
	for _, topic := range []string{tasksTopic, resultsTopic} {
		if err == nil {
			_, err = stream.Consumer(ctx, topic)
		}
	}
	if err != nil {
		return 0, fmt.Errorf("its stream is lost: %w", err)
	}
	return stream.CachedInfo().State.Msgs, nil
}

// send returns once the server has the message.
func (q *queue) send(ctx context.Context, topic string, message any) error {
	_, err := q.conn.js.Publish(ctx, q.id.subject(topic), encode(message))
	return err
}

// fetch passes up to limit messages to receive, each as it arrives. It returns
// when it has that many or the request expires, perhaps with none.
func (q *queue) fetch(ctx context.Context, limit int, receive func(jetstream.Msg)) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	// The library would turn a deadline of ctx into the request's expiry, so hide it.
	request, cancel := context.WithCancel(context.Background())
	defer cancel()
	defer context.AfterFunc(ctx, cancel)()
	if most := q.inbox.CachedInfo().Config.MaxRequestBatch; most > 0 { // the server's max_request_batch
		limit = min(limit, most)
	}
	fetched, err := q.inbox.Fetch(limit, jetstream.FetchContext(request))
	if err != nil {
		return err
	}
	for msg := range fetched.Messages() {
		receive(msg)
	}
	if err := fetched.Error(); !errors.Is(err, jetstream.ErrNoHeartbeat) {
		return err
	}
	return nil
}

// pack makes a payload of data, which it uploads if that is too large for a message.
func (q *queue) pack(ctx context.Context, prefix string, data []byte) (payload, error) {
	if len(data) <= min(maxInline, q.conn.maxPayload()/4) {
		return payload{Data: data}, nil
	}
	name := prefix + rand.Text()
	return payload{Object: name}, q.upload(ctx, name, data)
}

// unpack returns a payload's bytes.
func (q *queue) unpack(ctx context.Context, p payload) ([]byte, error) {
	if p.Object == "" {
		return p.Data, nil
	}
	return q.download(ctx, p.Object)
}

// discard deletes a payload's object, if it has one with that prefix.
func (q *queue) discard(ctx context.Context, prefix string, p payload) {
	if strings.HasPrefix(p.Object, prefix) && ctx.Err() == nil {
		_ = q.store.Delete(ctx, p.Object) // at worst it goes with the store
	}
}

func (q *queue) upload(ctx context.Context, name string, data []byte) error {
	ctx, done, err := q.conn.beginTransfer(ctx)
	if err != nil {
		return err
	}
	defer done()
	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(maxChunk, q.conn.maxPayload()/2))}
	_, err = q.store.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: options}, bytes.NewReader(data))
	return err
}

// download refuses an object of more than maxObject bytes.
func (q *queue) download(ctx context.Context, name string) ([]byte, error) {
	ctx, done, err := q.conn.beginTransfer(ctx)
	if err != nil {
		return nil, err
	}
	defer done()
	object, err := q.store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	// A read heeds only its deadline, so it is left running if ctx ends sooner.
	var data []byte
	read := make(chan error, 1)
	go func() {
		var err error
		data, err = readObject(object)
		read <- errors.Join(err, object.Close())
	}()
	select {
	case err := <-read:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readObject(object jetstream.ObjectResult) ([]byte, error) {
	info, err := object.Info()
	if err != nil {
		return nil, err
	}
	if info.Size > maxObject {
		return nil, fmt.Errorf("it has %d bytes, and the limit is %d", info.Size, maxObject)
	}
	// The library checks the object's digest when a read reaches the end, so ask for one byte more.
	data := bytes.NewBuffer(make([]byte, 0, info.Size+bytes.MinRead))
	n, err := data.ReadFrom(io.LimitReader(object, int64(info.Size)+1))
	if err == nil && uint64(n) != info.Size {
		err = fmt.Errorf("it does not have the %d bytes that it claims", info.Size)
	}
	return data.Bytes(), err
}
