package main

import (
	"bytes"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
)

func TestPlainProgress(t *testing.T) {
	var out bytes.Buffer
	a := newApp(t.Context(), nil, nil, nil, &out)
	clock := a.meter.lastLine
	a.meter.now = func() time.Time { return clock }
	// The first 500 games are an earlier run's, and do not count in the rate.
	for second := range 26 {
		a.progress(progress.Step{Label: "self-play", Unit: "games", Done: 500 + 2*second, Total: 600, Status: "+3 Elo"})
		clock = clock.Add(time.Second)
	}
	for _, done := range []int{0, 1} {
		a.progress(progress.Step{Label: "fit", Unit: "epochs", Done: done})
		clock = clock.Add(30 * time.Second)
	}
	a.note("heard")
	a.quiet = true
	a.progress(progress.Step{Label: "fit", Done: 2})
	a.note("unheard")
	a.warn("heard too")
	want := `self-play: 520/600 games, 2.0/s, 40s left, +3 Elo
self-play: 540/600 games, 2.0/s, 30s left, +3 Elo
fit: 1 epochs, 2.0/min
heard
warning: heard too
`
	if out.String() != want {
		t.Errorf("got\n%swant\n%s", &out, want)
	}
}

// screen records a terminal's output, and tells when it first holds some text.
type screen struct {
	mu    sync.Mutex
	text  string
	await string
	seen  func()
}

func (s *screen) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.text += string(p); strings.Contains(s.text, s.await) {
		s.seen()
	}
	return len(p), nil
}

func TestBarGivesWayToResults(t *testing.T) {
	drawn := make(chan struct{})
	terminal := &screen{await: "level", seen: sync.OnceFunc(func() { close(drawn) })}
	a := newApp(t.Context(), nil, nil, terminal, terminal)
	a.meter.terminal = true
	a.progress(progress.Step{Label: "match", Unit: "games", Done: 5, Total: 10, Status: "level"})
	select {
	case <-drawn:
	case <-time.After(time.Minute):
		t.Fatal("no bar was drawn")
	}
	a.printf("result\n")
	const erase = "\x1b[J"
	if !strings.Contains(terminal.text, "match: [======>-------] 5/10 games\n  level\n") || !strings.HasSuffix(terminal.text, erase+"result\n") {
		t.Errorf("the terminal got %q", terminal.text)
	}
}
