//go:build unix

package cluster

import (
	"context"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func TestWorkerStopsInMidTask(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		signal    syscall.Signal
		heartbeat time.Duration
	}{
		"killed": {syscall.SIGKILL, quickBeat},
		// It hands its task back, or this would take five minutes.
		"asked to": {syscall.SIGTERM, maxHeartbeat},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s, out := startWithServerProcess(t, Options{Heartbeat: c.heartbeat}), t.TempDir()
			wait := s.begin(t, smallJob(out))
			victim := spawn(t, "worker", s.url, "hold 1")
			victim.await(t, "holding")
			victim.signal(c.signal)
			spawn(t, "worker", s.url, "")
			s.finish(t, wait, out)
			if s.gamesTaken() != allGames || s.Totals().Redeliveries == 0 {
				t.Errorf("got %v", s.Totals())
			}
		})
	}
}

// lingering keeps a job open, by not ending its tasks until it is told to.
type lingering struct {
	work.Runner
	until <-chan struct{}
}

func (l lingering) Run(ctx context.Context, job work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	return l.Runner.Run(ctx, job, func(ctx context.Context) iter.Seq[work.Task] {
		return func(yield func(work.Task) bool) {
			tasks(ctx)(yield)
			select {
			case <-l.until:
			case <-ctx.Done():
			}
		}
	}, deliver)
}

func TestFrozenWorkerWakesAndDeliversTwice(t *testing.T) {
	t.Parallel()
	s, out, enough := startWithServerProcess(t, Options{Heartbeat: quickBeat}), t.TempDir(), make(chan struct{})
	results, acks := s.monitor("oneking.*.results"), s.monitor("$JS.ACK.>")
	timesDelivered := func(n int) func() bool {
		return func() bool { return strings.Count(results.String(), `{"id":0,`) >= n }
	}
	o := smallJob(out)
	o.Runner = lingering{s, enough}
	wait := s.begin(t, o)

	frozen := spawn(t, "worker", s.url, "hold 1")
	frozen.await(t, "holding game 0")
	acks.await(t, "+WPI") // a heartbeat
	frozen.signal(syscall.SIGSTOP)
	spawn(t, "worker", s.url, "")
	eventually(t, results, timesDelivered(1))
	eventually(t, &s.log, func() bool { return s.Totals().Redeliveries > 0 })
	s.await(t, " redelivered, 1 worker: ")

	frozen.signal(syscall.SIGCONT)
	frozen.release()
	eventually(t, results, timesDelivered(2))
	close(enough)
	s.finish(t, wait, out)
	if s.gamesTaken() != allGames {
		t.Errorf("got %v", s.Totals())
	}
}

func TestCoordinatorKilledAndStartedAgain(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"listen", "nats"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address, out := unusedAddress(), t.TempDir()
			args := []string{address, "", out}
			if name == "nats" {
				_, url := spawnServer(t, address)
				args = []string{"", url, out}
			}
			worker := spawn(t, "worker", "nats://"+address, "hold 6")
			if name == "listen" {
				worker.await(t, "waiting for it")
			}
			first := spawn(t, "coordinator", args...)
			worker.await(t, "holding")
			eventually(t, &first.log, func() bool { // the first shard is stored
				_, err := os.Stat(filepath.Join(out, "positions", "000000.arrow"))
				return err == nil
			})
			first.kill()

			second := spawn(t, "coordinator", args...)
			second.await(t, "ended with <nil>")
			if strings.Contains(second.String(), "has 0 games") {
				t.Error("the stored shard was played again")
			}
			wantFiles(t, out, smallJobFiles())
			if name == "nats" {
				conn := must(Access{URL: args[1]}.connect(progress.Reporter{}))
				defer conn.close()
				(&testCoordinator{Coordinator: &Coordinator{conn: conn}}).wantNothingLeft(t)
			}
		})
	}
}

func TestServerRestarted(t *testing.T) {
	t.Parallel()
	address, out := unusedAddress(), t.TempDir()
	server, url := spawnServer(t, address)
	s := startCoordinator(t, Options{Access: Access{URL: url}, Heartbeat: quickBeat})
	worker := spawn(t, "worker", url, "hold 2")
	wait := s.begin(t, smallJob(out))
	worker.await(t, "holding")
	server.kill()
	s.await(t, "waiting for the server")
	spawnServer(t, address)
	s.finish(t, wait, out)
	if s.gamesTaken() != allGames {
		t.Errorf("got %v", s.Totals())
	}
}

func TestTaskFailsEverywhere(t *testing.T) {
	t.Parallel()
	s := startWithServerProcess(t, Options{Heartbeat: quickBeat})
	spawn(t, "worker", s.url, "fail")
	spawn(t, "worker", s.url, "fail")
	err := s.begin(t, smallJob(t.TempDir()))()
	if err == nil || !strings.Contains(err.Error(), "failed on every worker") || !strings.Contains(err.Error(), "on fire") {
		t.Errorf("got %v", err)
	}
	s.wantNothingLeft(t)
}

func TestTaskKillsEveryWorker(t *testing.T) {
	t.Parallel()
	s, o := startWithServerProcess(t, Options{Heartbeat: minHeartbeat}), smallJob(t.TempDir())
	o.Games = 1
	wait := s.begin(t, o)
	for range maxDeliveries + 1 {
		spawn(t, "worker", s.url, "crash")
	}
	if err := wait(); err == nil || !strings.Contains(err.Error(), "game 0 went to a worker 10 times") {
		t.Errorf("got %v", err)
	}
	s.wantNothingLeft(t)
}

func TestTwoJobsShareAServerAndAWorker(t *testing.T) {
	t.Parallel()
	first := startWithServerProcess(t, Options{})
	one, other := smallJob(t.TempDir()), smallJob(t.TempDir())
	other.Seed, other.Games = new(uint64(8)), 10
	waitForFirst := first.begin(t, one)
	worker := spawn(t, "worker", first.url, "hold 1")
	worker.await(t, "holding")

	// The second's sweep must spare the first's queue.
	second := startCoordinator(t, Options{Access: Access{URL: first.url}})
	waitForSecond := second.begin(t, other)
	second.await(t, "joined")
	worker.release()
	if err := waitForSecond(); err != nil {
		t.Fatal(err)
	}
	wantFiles(t, other.Out, playedLocally(other))
	first.finish(t, waitForFirst, one.Out)
	if strings.Contains(first.String(), "failed") {
		t.Errorf("the first job was disturbed:\n%v", &first.log)
	}
}
