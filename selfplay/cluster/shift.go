package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/selfplay"
)

// shift is a worker's time at one job.
type shift struct {
	*worker
	call    call
	queue   *queue
	job     *selfplay.Job
	refusal string
	began   time.Time
	games   atomic.Int64 // that have ended
}

// workShift returns when the job has gone. After any trouble with the server
// it just returns too, since a job that lives is called again.
func (w *worker) workShift(ctx context.Context, c call) {
	s := &shift{worker: w, call: c}
	if s.prepare(ctx) != nil {
		return
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var playing sync.WaitGroup
	if s.refusal != "" {
		w.warnOnce("turned away from a job: " + s.refusal)
	} else {
		playing.Go(func() {
			defer stop()
			s.takeBatches(ctx, &playing)
		})
	}
	s.attend(ctx)
	stop()
	playing.Wait()
	w.link.tell(c.ID.subject(presenceKind), presence{Worker: w.name, Refusal: s.refusal, Leaving: true})
}

// prepare gets the job, or else the reason to refuse it. Its error is the server's.
func (s *shift) prepare(ctx context.Context) (err error) {
	const advice = "; run the same version of oneking on every machine"
	if s.call.Protocol != protocol {
		s.refusal = fmt.Sprintf("this build speaks protocol %d, and the coordinator %d%s", protocol, s.call.Protocol, advice)
		return nil
	}
	if s.queue, err = joinQueue(ctx, s.link, s.call.ID); err != nil {
		return err
	}
	text, err := s.queue.download(ctx, jobObject, maxJobFile)
	if err != nil {
		return err
	}
	var refusal error
	s.job, refusal = selfplay.DecodeJob(text, func(hash string) (data []byte, _ error) {
		data, err = s.files.get(hash, func() ([]byte, error) { return s.queue.download(ctx, hash, maxJobFile) })
		return data, err
	})
	if err == nil && refusal != nil {
		s.refusal = printable(refusal.Error()) + advice
	}
	s.began = time.Now()
	return err
}

// attend tells the coordinator that this worker is there, for as long as the coordinator is.
func (s *shift) attend(ctx context.Context) {
	for ctx.Err() == nil {
		beat, cancel := context.WithTimeout(ctx, s.call.Heartbeat)
		var err error
		if s.link.conn.IsConnected() {
			rate := float64(s.games.Load()) / max(time.Since(s.began), time.Millisecond).Seconds()
			p := presence{Worker: s.name, Cores: s.Cores, Rate: rate, Refusal: s.refusal}
			_, err = s.link.conn.RequestWithContext(beat, s.call.ID.subject(presenceKind), encode(p))
		}
		if errors.Is(err, nats.ErrNoResponders) {
			cancel()
			return
		}
		<-beat.Done()
		cancel()
	}
}

// takeBatches asks for a batch whenever a core has nothing else to do. So a
// worker hoards none, and its cores do not idle while a batch's last game ends.
func (s *shift) takeBatches(ctx context.Context, playing *sync.WaitGroup) {
	for s.occupy(ctx) == nil {
		<-s.busy
		msg, err := s.queue.next(ctx)
		if err != nil {
			return
		}
		t := &task{shift: s, msg: msg, begun: make(chan struct{})}
		playing.Go(func() { t.run(ctx) })
		<-t.begun
	}
}

// occupy waits for a free core, and takes it.
func (w *worker) occupy(ctx context.Context) error {
	select {
	case w.busy <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
