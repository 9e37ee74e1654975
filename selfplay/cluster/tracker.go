package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/selfplay/work"
)

// maxFailuresInARow is how many tasks may fail on a worker before it is dismissed from the job.
const maxFailuresInARow = 3

// tracker holds a job's pending tasks and its workers. It is safe for concurrent use.
type tracker struct {
	heartbeat time.Duration
	// changed is signalled whenever there may be room for another task, or none pending.
	changed chan struct{}

	mu           sync.Mutex
	pending      map[int]*pendingTask
	completed    int
	redeliveries int
	workers      map[string]*workerState
	dismissed    map[string]string // reasons, by worker
	// lastFailure led to a dismissal, and no task has succeeded since.
	lastFailure error
}

// pendingTask is a task that is not yet delivered. Its id and task never change.
type pendingTask struct {
	id   int
	task work.Task
	// claimed is set while a result for it is being handled.
	claimed  bool
	failedOn []string
}

type workerState struct {
	presence       presence
	lastSeen       time.Time
	failuresInARow int
}

func newTracker(heartbeat time.Duration) *tracker {
	return &tracker{
		heartbeat: heartbeat, changed: make(chan struct{}, 1),
		pending: map[int]*pendingTask{}, workers: map[string]*workerState{}, dismissed: map[string]string{},
	}
}

func (t *tracker) worker(name string) *workerState {
	if t.workers[name] == nil {
		t.workers[name] = new(workerState)
	}
	return t.workers[name]
}

// recordPresence stores a worker's report, and returns the one before.
func (t *tracker) recordPresence(p presence) (previous presence) {
	t.mu.Lock()
	defer t.mu.Unlock()
	w := t.worker(p.Worker)
	previous, w.presence, w.lastSeen = w.presence, p, time.Now()
	signalOnce(t.changed)
	return previous
}

// activeWorkers returns those that are doing tasks, or are ready to.
func (t *tracker) activeWorkers() (active []WorkerStatus) {
	for name, w := range t.workers {
		p := w.presence
		if time.Since(w.lastSeen) < missedBeats*t.heartbeat && p.Refusal == "" && !p.Leaving && t.dismissed[name] == "" {
			active = append(active, WorkerStatus{name, p.Cores, p.Rate})
		}
	}
	return active
}

func (t *tracker) status() Status {
	t.mu.Lock()
	defer t.mu.Unlock()
	workers := t.activeWorkers()
	slices.SortFunc(workers, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(b.Rate, a.Rate), strings.Compare(a.Name, b.Name))
	})
	return Status{Workers: workers, Redeliveries: t.redeliveries}
}

// load returns how many tasks are pending, and whether the queue should take
// another. It should hold enough that no worker waits while its last result is being stored.
func (t *tracker) load() (pending int, room bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	wanted := 2
	for _, w := range t.activeWorkers() {
		wanted += 3*w.Cores + 1
	}
	return len(t.pending), len(t.pending) < wanted
}

// add makes a task pending. IDs count up from 0.
func (t *tracker) add(task work.Task) *pendingTask {
	t.mu.Lock()
	defer t.mu.Unlock()
	added := &pendingTask{id: t.completed + len(t.pending), task: task}
	t.pending[added.id] = added
	return added
}

// pendingTasks returns them in the order in which they were added.
func (t *tracker) pendingTasks() []*pendingTask {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedFunc(maps.Values(t.pending), func(a, b *pendingTask) int { return a.id - b.id })
}

// claim returns a pending task to one caller at a time, and nil to others, so
// that it is delivered once. Unless the job ends, the caller must complete or release it.
func (t *tracker) claim(id int) (p *pendingTask, pending bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if p, pending = t.pending[id]; !pending || p.claimed {
		return nil, pending
	}
	p.claimed = true
	return p, true
}

func (t *tracker) release(p *pendingTask) {
	t.mu.Lock()
	defer t.mu.Unlock()
	p.claimed = false
}

// complete records that a task was delivered.
func (t *tracker) complete(p *pendingTask, r resultMessage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.pending, p.id)
	t.completed++
	t.redeliveries += r.Deliveries - 1
	t.worker(r.Worker).failuresInARow, t.lastFailure = 0, nil
	signalOnce(t.changed)
}

func (t *tracker) completedCount() int {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.completed
}

// fail records that a task must be done again, and whether that dismisses
// its worker. The error is set if the task itself is to blame: it has failed
// maxTries times on workers that are not dismissed.
func (t *tracker) fail(p *pendingTask, r resultMessage, cause error) (dismissed bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.redeliveries += r.Deliveries
	failure := fmt.Errorf("%v failed on every worker, last on %s: %w", p.task, r.Worker, cause)
	w := t.worker(r.Worker)
	if w.failuresInARow++; w.failuresInARow >= maxFailuresInARow && t.dismissed[r.Worker] == "" {
		t.dismissed[r.Worker] = fmt.Sprintf("%d tasks in a row failed, the last since %v", maxFailuresInARow, cause)
		t.lastFailure, dismissed = failure, true
	}
	p.failedOn = slices.DeleteFunc(append(p.failedOn, r.Worker), func(name string) bool { return t.dismissed[name] != "" })
	if len(p.failedOn) >= maxTries {
		err = failure
	}
	return dismissed, err
}

func (t *tracker) dismissals() map[string]string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.dismissed)
}

// lastDismissal returns the failure for which a worker was dismissed, if that left the job with none.
func (t *tracker) lastDismissal() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.activeWorkers()) > 0 {
		return nil
	}
	return t.lastFailure
}
