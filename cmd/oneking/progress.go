package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"

	"github.com/onekingshogi/oneking/internal/progress"
)

// Plain lines grow rarer as the work goes on, to keep the log of a long run short.
const (
	minLogInterval = 10 * time.Second
	maxLogInterval = 5 * time.Minute
)

// snapshot is the latest step, with the start time and count that its rate is measured from.
type snapshot struct {
	progress.Step
	began       time.Time
	doneAtStart int
	footer      string // see meter.setFooter
}

func (r *snapshot) describe(now time.Time) string {
	parts := []string{fmt.Sprint(r.Done)}
	if r.Total > 0 {
		parts[0] += fmt.Sprintf("/%d", r.Total)
	}
	parts[0] = strings.TrimSpace(parts[0] + " " + r.Unit)
	if elapsed := now.Sub(r.began).Seconds(); r.Done > r.doneAtStart && elapsed >= 0.5 {
		rate := float64(r.Done-r.doneAtStart) / elapsed
		parts = append(parts, formatRate(rate))
		if r.Total > r.Done {
			const year = 365 * 24 * 3600 // keeps the duration from overflowing
			left := time.Duration(min(math.Ceil(float64(r.Total-r.Done)/rate), 100*year)) * time.Second
			parts = append(parts, left.String()+" left")
		}
	}
	return strings.Join(parts, ", ")
}

func (r *snapshot) statusLines() []string {
	return slices.DeleteFunc([]string{r.Status, r.footer}, func(text string) bool { return text == "" })
}

func formatRate(perSecond float64) string {
	switch {
	case perSecond >= 100:
		return fmt.Sprintf("%.0f/s", perSecond)
	case perSecond >= 1:
		return fmt.Sprintf("%.1f/s", perSecond)
	case perSecond >= 1.0/60:
		return fmt.Sprintf("%.1f/min", perSecond*60)
	}
	return fmt.Sprintf("%.1f/h", perSecond*3600)
}

// meter writes all of standard error. It shows progress as a bar on a terminal, and as
// plain lines elsewhere. Write errors are ignored, so that a closed log does not stop
// the work.
type meter struct {
	out      io.Writer
	terminal bool
	now      func() time.Time
	latest   atomic.Pointer[snapshot] // the bar reads it without the lock

	mu       sync.Mutex
	footer   string
	lastLine time.Time
	bars     *mpb.Progress
	bar      *mpb.Bar
}

func newMeter(out io.Writer) *meter {
	f, isFile := out.(*os.File)
	terminal := isFile && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
	return &meter{out: out, terminal: terminal, now: time.Now, lastLine: time.Now()}
}

func (m *meter) update(s progress.Step) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.show(s)
}

// setFooter sets text to show with every later step, such as the cluster's state.
// Non-empty text is shown at once, since the next step may be far off.
func (m *meter) setFooter(text string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.footer = text
	if last := m.latest.Load(); last != nil && text != "" {
		m.show(last.Step)
	}
}

func (m *meter) show(s progress.Step) {
	now := m.now()
	r := &snapshot{Step: s, began: now, doneAtStart: s.Done, footer: m.footer}
	if last := m.latest.Load(); last != nil && last.Label == s.Label && last.Done <= s.Done {
		r.began, r.doneAtStart = last.began, last.doneAtStart
	}
	m.latest.Store(r)
	switch {
	case m.terminal && m.bar == nil:
		m.showBar()
	case !m.terminal && now.Sub(m.lastLine) >= min(max(now.Sub(r.began)/10, minLogInterval), maxLogInterval):
		m.lastLine = now
		_, _ = fmt.Fprintf(m.out, "%s: %s\n", r.Label, strings.Join(append([]string{r.describe(now)}, r.statusLines()...), ", "))
	}
}

func (m *meter) showBar() {
	const width = 16
	style := mpb.BarStyle().Build()
	filler := mpb.BarFillerFunc(func(w io.Writer, stat decor.Statistics) error {
		r := m.latest.Load()
		if r.Total <= 0 {
			return nil
		}
		stat.Current, stat.Total = int64(min(r.Done, r.Total)), int64(r.Total)
		return style.Fill(w, stat)
	})
	// Each status line has a row of its own, cut short since a wrapped row cannot be erased.
	status := mpb.BarFillerFunc(func(w io.Writer, stat decor.Statistics) (err error) {
		for _, text := range m.latest.Load().statusLines() {
			_, err = fmt.Fprintf(w, "  %.*s\n", max(0, stat.AvailableWidth-3), text)
		}
		return err
	})
	m.bars = mpb.New(mpb.WithOutput(m.out), mpb.WithAutoRefresh(), mpb.ForceTTY())
	m.bar, _ = m.bars.Add(0, filler, mpb.BarWidth(width), mpb.BarBtmExtender(status), // adding fails only after Wait
		mpb.PrependDecorators(decor.Any(func(decor.Statistics) string { return m.latest.Load().Label + ":" })),
		mpb.AppendDecorators(decor.Any(func(decor.Statistics) string { return m.latest.Load().describe(m.now()) })))
}

// clear takes the bar off the screen until the next update.
func (m *meter) clear() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hideBar()
}

func (m *meter) hideBar() {
	if m.bar != nil {
		m.bar.Abort(true)
		m.bars.Wait()
		m.bar, m.bars = nil, nil
	}
}

func (m *meter) printLine(line string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.hideBar()
	_, _ = fmt.Fprintln(m.out, line)
}
