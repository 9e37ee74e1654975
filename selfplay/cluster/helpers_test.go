package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay"
)

// quickBeat is the heartbeat of tests that wait for a silence to be noticed.
const quickBeat = 300 * time.Millisecond

const allGames = 30

// TestMain gives the tests, and the processes that they start, a configuration folder for their token.
func TestMain(m *testing.M) {
	if actRole() {
		return
	}
	home := must(os.MkdirTemp("", "oneking-home-"))
	defer func() { _ = os.RemoveAll(home) }()
	for _, variable := range homeVariables {
		must(0, os.Setenv(variable, home))
	}
	if _, _, err := storedToken(); err != nil {
		panic(err)
	}
	m.Run()
}

var (
	homeVariables = []string{"XDG_CONFIG_HOME", "HOME", "AppData"}
	// actRole plays the part of another process, if this is one.
	actRole = func() bool { return false }
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// smallJob has shards of five, which go whole or a game at a time. Its games end with their
// openings, and so cost next to nothing.
func smallJob(out string) selfplay.Options {
	return selfplay.Options{
		Out: out, Games: allGames, Nodes: 100_000, Setup: selfplay.Setup{MaxPlies: 30, Opening: selfplay.Opening{Policy: selfplay.Random, Plies: 30}, Seed: new(uint64(7))},
		Weights: must(eval.Load("material")),
	}
}

func filesOf(dir string) map[string][]byte {
	files := map[string][]byte{}
	for _, path := range append(must(filepath.Glob(filepath.Join(dir, "*", "*"))), filepath.Join(dir, "manifest.json")) {
		files[must(filepath.Rel(dir, path))] = must(os.ReadFile(path))
	}
	return files
}

func playedLocally(o selfplay.Options) map[string][]byte {
	o.Out, o.Runner = must(os.MkdirTemp("", "oneking-test-")), nil
	defer func() { _ = os.RemoveAll(o.Out) }()
	must(selfplay.Run(context.Background(), o))
	return filesOf(o.Out)
}

var smallJobFiles = sync.OnceValue(func() map[string][]byte { return playedLocally(smallJob("")) })

func wantFiles(t *testing.T, dir string, want map[string][]byte) {
	t.Helper()
	got := filesOf(dir)
	if len(got) != len(want) || len(want) < 3 {
		t.Errorf("the dataset has %d files, and a local one %d", len(got), len(want))
	}
	for name := range want {
		if !bytes.Equal(got[name], want[name]) {
			t.Errorf("%s differs from a local run's", name)
		}
	}
}

// eventually waits for a condition. Its limit is there only to end a failed test.
func eventually(t testing.TB, what fmt.Stringer, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("waited in vain; the log is:\n%v", what)
		}
	}
}

// log collects what something says.
type log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *log) say(text string)             { fmt.Fprintln(l, text) }
func (l *log) reporter() progress.Reporter { return progress.Reporter{OnNote: l.say, OnWarning: l.say} }

func (l *log) await(t testing.TB, text string) {
	t.Helper()
	eventually(t, l, func() bool { return strings.Contains(l.String(), text) })
}

// testCoordinator is a coordinator in this process. Without a URL, it listens on loopback.
type testCoordinator struct {
	*Coordinator
	log
	url string
}

func startCoordinator(t testing.TB, o Options) *testCoordinator {
	t.Helper()
	s := &testCoordinator{url: o.URL}
	if o.URL == "" && o.Listen == "" {
		o.Listen = "127.0.0.1:0"
	}
	o.Reporter = s.reporter()
	o.OnStatus = func(status *Status) {
		if status != nil {
			s.say(status.String())
		}
	}
	var err error
	if s.Coordinator, err = Start(t.Context(), o); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	if invitation, listens := s.Invitation(); listens {
		s.url = invitation.URL
	}
	return s
}

// begin starts self-play, and returns what waits for its end.
func (s *testCoordinator) begin(t testing.TB, o selfplay.Options) (wait func() error) {
	if o.Runner == nil {
		o.Runner = s
	}
	o.OnStep = func(p progress.Step) { s.say(fmt.Sprintf("has %d games", p.Done)) }
	return background(t, &s.log, func() error {
		_, err := selfplay.Run(t.Context(), o)
		return err
	})
}

func background(t testing.TB, l *log, run func() error) (wait func() error) {
	done := make(chan error, 1)
	var running sync.WaitGroup
	running.Go(func() { done <- run() })
	t.Cleanup(running.Wait)
	return func() error {
		t.Helper()
		eventually(t, l, func() bool { return len(done) > 0 })
		return <-done
	}
}

// finish waits for smallJob, and holds it to the local one and the server to being empty.
func (s *testCoordinator) finish(t *testing.T, wait func() error, out string) {
	t.Helper()
	if err := wait(); err != nil {
		t.Fatalf("%v; the log is:\n%v", err, &s.log)
	}
	wantFiles(t, out, smallJobFiles())
	s.wantNothingLeft(t)
}

func (s *testCoordinator) wantNothingLeft(t *testing.T) {
	t.Helper()
	if info := must(s.conn.js.AccountInfo(t.Context())); info.Streams != 0 {
		t.Errorf("the server still has %d streams", info.Streams)
	}
}

// monitor logs the messages on a subject. It returns once the server has the
// subscription, which another connection's message could otherwise overtake.
func (s *testCoordinator) monitor(subject string) *log {
	l := new(log)
	must(s.conn.nats.Subscribe(subject, func(msg *nats.Msg) { l.say(string(msg.Data)) }))
	must(s.conn.nats.RTT())
	return l
}

func (s *testCoordinator) gamesTaken() (games int) {
	for _, n := range s.Totals().Games {
		games += n
	}
	return games
}

// startWorker runs a worker in this process until the test ends.
func startWorker(t testing.TB, access Access, do doer) *log {
	l := new(log)
	background(t, l, func() error {
		err := runWorker(t.Context(), WorkerOptions{Access: access, Cores: 1, Reporter: l.reporter()}, do)
		l.say(err.Error())
		return err
	})
	return l
}

func unusedAddress() string { return must(freeAddress("127.0.0.1:0")).String() }
