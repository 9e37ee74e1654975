package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// minCoordinatorSilence is the least time for which a worker stays with a coordinator that does not answer.
const minCoordinatorSilence = 20 * time.Second

// workerJob is a job that a worker has joined.
type workerJob struct {
	worker       *worker
	conn         *connection
	announcement announcement
	queue        *queue
	// Once the job is loaded, it has either job or the refusal.
	job        work.Job
	refusal    string
	idle       chan work.Worker // kept between tasks
	joinedAt   time.Time
	finished   atomic.Int64 // games or tasks
	fetchAhead atomic.Bool  // the last task was of several games
}

// join works on a job until it is over. It also returns after an error of the
// server, since a job that goes on is announced again.
func (w *worker) join(ctx context.Context, a announcement) {
	j := &workerJob{worker: w, conn: w.conn, announcement: a, idle: make(chan work.Worker, w.options.Cores)}
	if err := j.load(ctx); err != nil {
		j.reportQueueError(ctx, err)
		return
	}
	var (
		running  sync.WaitGroup
		queueErr error
	)
	working, stop := context.WithCancel(ctx)
	if j.refusal != "" {
		w.warnOnce("turned away from a job: " + j.refusal)
	} else {
		running.Go(func() {
			if err := j.takeTasks(working, &running); working.Err() == nil {
				queueErr = err
				stop()
			}
		})
	}
	j.sendHeartbeats(working)
	stop()
	running.Wait()
	j.conn.publish(a.ID.subject(presenceTopic), presence{Worker: w.name, Refusal: j.refusal, Leaving: true})
	if queueErr != nil {
		j.reportQueueError(ctx, queueErr)
	}
}

// load gets the job, or else the reason to refuse it. Its error is the server's.
func (j *workerJob) load(ctx context.Context) (err error) {
	const advice = "; run the same version of oneking on every machine"
	defer func() { j.joinedAt = time.Now() }()
	if j.announcement.Protocol != protocol {
		j.refusal = fmt.Sprintf("this build speaks protocol %d, and the coordinator %d%s", protocol, j.announcement.Protocol, advice)
		return nil
	}
	if j.queue, err = joinQueue(ctx, j.conn, j.announcement.ID); err != nil {
		return err
	}
	text, err := j.queue.download(ctx, jobObject)
	if err != nil {
		return err
	}
	var refusal error
	j.job, refusal = work.Decode(j.announcement.Kind, text, func(hash string) (data []byte, _ error) {
		data, err = j.worker.files.get(hash, func() ([]byte, error) { return j.queue.download(ctx, hash) })
		return data, err
	})
	if err == nil && refusal != nil {
		j.refusal = printable(refusal.Error()) + advice
	}
	return err
}

// reportQueueError tells the coordinator and the user. If the coordinator does
// not answer, the session is over and its streams are gone, which is no fault.
func (j *workerJob) reportQueueError(ctx context.Context, cause error) {
	// The report may end the session, and so ctx, before the answer is read.
	report, cancel := context.WithTimeout(context.WithoutCancel(ctx), DefaultHeartbeat)
	defer cancel()
	text := printable(cause.Error())
	if ctx.Err() == nil && j.sendPresence(report, presence{Worker: j.worker.name, QueueError: text, Leaving: true}) == nil {
		j.worker.warnOnce("cannot use a job's queue, and will try again: " + text)
	}
}

// sendPresence returns nil if the coordinator answers.
func (j *workerJob) sendPresence(ctx context.Context, p presence) error {
	if !j.conn.nats.IsConnected() { // or it would be buffered, and arrive stale
		return nats.ErrDisconnected
	}
	_, err := j.conn.nats.RequestWithContext(ctx, j.announcement.ID.subject(presenceTopic), encode(p))
	return err
}

// sendHeartbeats reports to the coordinator until that has gone. The server says
// so at once, unless a monitor subscribes to the subject; then only silence shows it.
func (j *workerJob) sendHeartbeats(ctx context.Context) {
	heartbeat := j.announcement.Heartbeat
	patience := max(missedBeats, int(minCoordinatorSilence/heartbeat))
	for unanswered := 0; ctx.Err() == nil && unanswered < patience; {
		beat, cancel := context.WithTimeout(ctx, heartbeat)
		rate := float64(j.finished.Load()) / max(time.Since(j.joinedAt), time.Millisecond).Seconds()
		err := j.sendPresence(beat, presence{Worker: j.worker.name, Cores: j.worker.options.Cores, Rate: rate, Refusal: j.refusal})
		if errors.Is(err, nats.ErrNoResponders) {
			cancel()
			return
		}
		<-beat.Done()
		cancel()
		if unanswered++; err == nil {
			unanswered = 0
		}
	}
}

// takeTasks asks for a task for each free core, so that a worker holds none that another
// could begin. Tasks of several games are many, so there it stays one ahead for each core.
func (j *workerJob) takeTasks(ctx context.Context, running *sync.WaitGroup) error {
	for cores := j.worker.busyCores; ctx.Err() == nil; {
		wanted := cap(cores)
		if !j.fetchAhead.Load() && acquire(ctx, cores) == nil {
			<-cores
			wanted = max(cap(cores)-len(cores), 1)
		}
		var starting sync.WaitGroup
		err := j.queue.fetch(ctx, wanted, func(msg jetstream.Msg) {
			starting.Add(1)
			l := &lease{job: j, msg: msg, started: sync.OnceFunc(starting.Done)}
			running.Go(func() { l.run(ctx) })
		})
		if err != nil {
			return err
		}
		starting.Wait()
	}
	return ctx.Err()
}
