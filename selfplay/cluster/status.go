package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/words"
)

// Status is the state of the machines that do a job.
type Status struct {
	// Workers are those that have reported lately, the fastest first.
	Workers []WorkerStatus
	// Redeliveries counts the times that a task had to be handed out again.
	Redeliveries int
	// Offline is set while the server cannot be reached.
	Offline bool
}

// WorkerStatus is what a worker says of itself.
type WorkerStatus struct {
	Name  string
	Cores int
	// Rate is its games or tasks a second since it joined the job.
	Rate float64
}

// String fits the status on a progress line.
func (s Status) String() string {
	const named = 4
	var rates []string
	for _, w := range s.Workers[:min(len(s.Workers), named)] {
		format := "%s %.0f/s"
		if w.Rate < 10 {
			format = "%s %.2g/s"
		}
		rates = append(rates, fmt.Sprintf(format, w.Name, w.Rate))
	}
	if len(s.Workers) > named {
		rates = append(rates, fmt.Sprintf("%d more", len(s.Workers)-named))
	}
	switch {
	case s.Offline:
		return "waiting for the server"
	case len(s.Workers) == 0:
		return "waiting for workers"
	}
	return fmt.Sprintf("%d redelivered, %s: %s", s.Redeliveries, words.Count(len(s.Workers), "worker"), strings.Join(rates, ", "))
}

// Totals is what a coordinator has taken in, over all its jobs.
type Totals struct {
	// Games gives, by worker, the games that were accepted.
	Games        map[string]int
	Redeliveries int
	// Tasks gives, by worker, the tasks whose results were accepted.
	Tasks map[string]int
}

// String lists the workers, the busiest first.
func (t Totals) String() string {
	var text string
	if len(t.Games) > 0 || len(t.Tasks) == 0 {
		text = fmt.Sprintf("games by worker: %s; ", listCounts(t.Games))
	}
	if len(t.Tasks) > 0 {
		text += fmt.Sprintf("tasks by worker: %s; ", listCounts(t.Tasks))
	}
	return fmt.Sprintf("%s%d redelivered", text, t.Redeliveries)
}

func listCounts(counts map[string]int) string {
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	for i, name := range names {
		names[i] = fmt.Sprintf("%s %d", name, counts[name])
	}
	return strings.Join(names, ", ")
}
