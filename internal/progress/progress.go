// Package progress carries word of long work from a package, which prints nothing, to the
// program that shows it.
package progress

import (
	"fmt"
	"sync"
)

// Step says how far a task has come. A new label, or a lower Done than before, starts a new
// task. A rate is measured from a task's first step, so send one before starting, with the
// count that an earlier run left.
type Step struct {
	Label  string // such as "self-play"
	Unit   string // such as "games"
	Done   int
	Total  int    // 0 if unknown
	Status string // free text, such as a running score
}

// Reporter takes steps and messages. Its functions may be nil, and may be called from any goroutine.
type Reporter struct {
	OnStep func(Step)
	// OnNote gets news, such as a worker that joined.
	OnNote func(string)
	// OnWarning gets what the user must know, such as that a damaged shard is played again.
	OnWarning func(string)
}

// Progress reports a step.
func (r Reporter) Progress(s Step) {
	if r.OnStep != nil {
		r.OnStep(s)
	}
}

// Counter returns a function that reports the steps of one task.
func (r Reporter) Counter(label, unit string) func(done, total int) {
	return func(done, total int) { r.Progress(Step{Label: label, Unit: unit, Done: done, Total: total}) }
}

// Notef reports news.
func (r Reporter) Notef(format string, args ...any) {
	if r.OnNote != nil {
		r.OnNote(fmt.Sprintf(format, args...))
	}
}

// Warn reports each warning that is not empty.
func (r Reporter) Warn(warnings ...string) {
	for _, text := range warnings {
		if r.OnWarning != nil && text != "" {
			r.OnWarning(text)
		}
	}
}

// Warnf reports a warning.
func (r Reporter) Warnf(format string, args ...any) { r.Warn(fmt.Sprintf(format, args...)) }

// Within returns the reporter for a part of the work, whose name goes before each label.
func (r Reporter) Within(part string) Reporter {
	inner := r
	inner.OnStep = func(s Step) {
		s.Label = part + ", " + s.Label
		r.Progress(s)
	}
	return inner
}

// Once returns a reporter that passes each warning on once, for work whose stages would
// repeat them. It passes on none of those that are known.
func (r Reporter) Once(known ...string) Reporter {
	var seen sync.Map
	for _, text := range known {
		seen.Store(text, true)
	}
	inner := r
	inner.OnWarning = func(text string) {
		if _, repeated := seen.LoadOrStore(text, true); !repeated {
			r.Warn(text)
		}
	}
	return inner
}
