// Package progress carries word of long work from a package, which prints nothing, to the
// program that shows it.
package progress

import "fmt"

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

// Reporter takes steps and notes, from any goroutine. The zero value drops them.
type Reporter struct {
	OnStep func(Step)
	// OnNote gets what the user should know, such as that a damaged shard is played again.
	OnNote func(string)
}

// Step reports a step.
func (r Reporter) Step(s Step) {
	if r.OnStep != nil {
		r.OnStep(s)
	}
}

// Counter returns a function that reports the steps of one task.
func (r Reporter) Counter(label, unit string) func(done, total int) {
	return func(done, total int) { r.Step(Step{Label: label, Unit: unit, Done: done, Total: total}) }
}

// Notef reports a note.
func (r Reporter) Notef(format string, args ...any) {
	if r.OnNote != nil {
		r.OnNote(fmt.Sprintf(format, args...))
	}
}

// Within returns the reporter for a part of the work, whose name goes before each label.
func (r Reporter) Within(part string) Reporter {
	return Reporter{OnNote: r.OnNote, OnStep: func(s Step) {
		s.Label = part + ", " + s.Label
		r.Step(s)
	}}
}
