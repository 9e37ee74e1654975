package cluster

import (
	"context"
	"errors"
	"iter"
	"os"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func TestCoordinatorAlonePlaysAMatchAsLocally(t *testing.T) {
	t.Parallel()
	weights := must(eval.Load("material"))
	o := match.Options{
		A:     selfplay.Player{Weights: weights, Limits: selfplay.Limits{Nodes: 200}},
		B:     selfplay.Player{Weights: weights, Limits: selfplay.Limits{Nodes: 2}},
		Pairs: 500, SPRT: &match.SPRT{NElo0: 0, NElo1: 100}, Setup: selfplay.Setup{Seed: new(uint64(3)), Opening: selfplay.Opening{Policy: selfplay.Random}},
	}
	want := must(match.Run(t.Context(), o))
	s := startCoordinator(t, Options{Cores: 3})
	o.Runner = s
	if got := must(match.Run(t.Context(), o)); !reflect.DeepEqual(got, want) || got.Games == 2*o.Pairs {
		t.Errorf("got %+v, want %+v, settled early", got, want)
	}
	s.wantNothingLeft(t)
}

func TestWorkerStaysAndFetchesWeightsOnce(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{})
	// A download makes a consumer on the store: one for each job's text, and one for the weights.
	var downloads atomic.Int64
	must(s.conn.nats.Subscribe("$JS.API.CONSUMER.CREATE.>", func(msg *nats.Msg) {
		if strings.Contains(msg.Subject, "OBJ_") {
			downloads.Add(1)
		}
	}))
	startWorker(t, Access{URL: s.url}, doTask)
	for range 3 {
		o := smallJob(t.TempDir())
		o.Games = 1
		if err := s.begin(t, o)(); err != nil {
			t.Fatal(err)
		}
	}
	const want = 3 + 1
	eventually(t, &s.log, func() bool { return downloads.Load() >= want })
	if downloads.Load() != want || strings.Count(s.String(), "joined") != 1 {
		t.Errorf("%d downloads, want %d; the log is:\n%v", downloads.Load(), want, &s.log)
	}
}

func TestBadGamesAreRefusedAndTheirWorkerDismissed(t *testing.T) {
	t.Parallel()
	// A task may be on its way to the worker as that is dismissed, and then
	// comes back only after the missed heartbeats.
	s, out := startCoordinator(t, Options{Heartbeat: DefaultHeartbeat}), t.TempDir()
	wait, released := s.begin(t, smallJob(out)), make(chan struct{})
	startWorker(t, Access{URL: s.url}, func(ctx context.Context, do work.Worker, task work.Task) ([]byte, error) {
		s.say("holding")
		select {
		case <-released:
		case <-ctx.Done():
		}
		return do(ctx, task)
	})
	s.await(t, "holding")

	bad := startWorker(t, Access{URL: s.url}, func(ctx context.Context, do work.Worker, task work.Task) ([]byte, error) {
		result, err := do(ctx, task)
		return regexp.MustCompile(`"Moves":\[\d+`).ReplaceAll(result, []byte(`"Moves":[0`)), err
	})
	s.await(t, "will be sent out again: bad result: game 1: illegal move")
	bad.await(t, "dismissed from job")
	close(released)
	s.finish(t, wait, out)
}

func TestOneTaskFailsAmongManyThatDoNot(t *testing.T) {
	tracker, result := newTracker(maxHeartbeat), resultMessage{Worker: "w", Deliveries: 1}
	poison := tracker.add(work.Task{})
	for try := 1; try <= maxTries; try++ {
		dismissed, err := tracker.fail(poison, result, errors.New("no opening"))
		if dismissed || (err != nil) != (try == maxTries) {
			t.Fatalf("try %d: dismissed %v, error %v", try, dismissed, err)
		}
		tracker.complete(tracker.add(work.Task{}), result)
	}
}

func TestOtherBuildIsTurnedAway(t *testing.T) {
	t.Parallel()
	for reason, kind := range map[string]string{
		"this build plays differently":                       "games",
		`this build does not know jobs of the kind "divide"`: "divide",
	} {
		s, objects := startCoordinator(t, Options{Heartbeat: quickBeat}), map[string][]byte{jobObject: []byte(`{"build":"newer"}`)}
		oneTask := func(context.Context) iter.Seq[work.Task] { return slices.Values([]work.Task{{}}) }
		background(t, &s.log, func() error { return s.dispatch(t.Context(), kind, objects, oneTask, nil) })
		startWorker(t, Access{URL: s.url}, doTask).await(t, "turned away from a job: "+reason)
		s.await(t, "is turned away: "+reason)
		if strings.Contains(s.String(), "joined") {
			t.Errorf("it counts as a worker:\n%v", &s.log)
		}
	}
}

func TestOtherProtocolIsTurnedAway(t *testing.T) {
	t.Parallel()
	s := startCoordinator(t, Options{})
	hellos, worker := s.monitor(helloSubject), startWorker(t, Access{URL: s.url}, doTask)
	hellos.await(t, "null")
	s.conn.publish(announceSubject, announcement{Protocol: protocol + 1, ID: s.newID()})
	worker.await(t, "this build speaks protocol")
}

func TestOutsideEngineIsNeverSent(t *testing.T) {
	t.Parallel()
	limits := selfplay.Limits{Nodes: 1}
	outside := selfplay.Player{Command: `"` + must(os.Executable()) + `"`, Limits: limits}
	job := must(selfplay.NewJob(selfplay.Setup{}, outside, selfplay.Player{Limits: limits}))
	if err := job.Play(t.Context(), work.Host{Runner: startCoordinator(t, Options{})}, nil, nil); err == nil || !strings.Contains(err.Error(), "only on this machine") {
		t.Errorf("got %v", err)
	}
}

func TestInterruptionLeavesNothing(t *testing.T) {
	t.Parallel()
	s, o := startCoordinator(t, Options{Cores: 1}), smallJob(t.TempDir())
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	o.Runner, o.OnStep = s, func(p progress.Step) {
		if p.Done > 0 {
			interrupt()
		}
	}
	if _, err := selfplay.Run(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	s.wantNothingLeft(t)
}

func TestStatusText(t *testing.T) {
	s := Status{Workers: []WorkerStatus{{"a", 8, 250.4}, {"b", 1, 9.96}, {"c", 1, 0.0312}, {"d", 1, 0}, {"e", 1, 0}}, Redeliveries: 2}
	if got, want := s.String(), "2 redelivered, 5 workers: a 250/s, b 10/s, c 0.031/s, d 0/s, 1 more"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := printable("a\x1b[2J\nb"); got != "a [2J b" {
		t.Errorf("got %q", got)
	}
}
