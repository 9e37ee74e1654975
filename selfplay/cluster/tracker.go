package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"
)

// maxFailuresInARow is how many batches may fail on a worker before it is dismissed from the job.
const maxFailuresInARow = 3

// tracker holds a job's pending batches and its workers. It is safe for concurrent use.
type tracker struct {
	heartbeat time.Duration
	// changed is signalled whenever there may be room for another batch, or none pending.
	changed chan struct{}

	mu           sync.Mutex
	pending      map[int]*pendingBatch
	pendingCount int // the games or tasks in them
	completed    int
	redeliveries int
	workers      map[string]*workerState
	dismissed    map[string]string // reasons, by worker
	// lastFailure led to a dismissal, and no batch has succeeded since.
	lastFailure error
}

// pendingBatch is a batch that is not yet delivered. Its id and batch never change.
type pendingBatch struct {
	id    int
	batch batch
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
		pending: map[int]*pendingBatch{}, workers: map[string]*workerState{}, dismissed: map[string]string{},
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

// activeWorkers returns those that are doing batches, or are ready to.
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

// load returns how many batches are pending, and whether the queue should take
// another. It should hold enough that no worker waits while its last result is being stored.
func (t *tracker) load() (pending int, room bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	batches, count := 2, 0
	for _, w := range t.activeWorkers() {
		batches, count = batches+4, count+3*w.Cores
	}
	return len(t.pending), len(t.pending) < batches || t.pendingCount < count
}

// add makes a batch pending. IDs count up from 0.
func (t *tracker) add(b batch) *pendingBatch {
	t.mu.Lock()
	defer t.mu.Unlock()
	added := &pendingBatch{id: t.completed + len(t.pending), batch: b}
	t.pending[added.id] = added
	t.pendingCount += b.count
	return added
}

// pendingBatches returns them in the order in which they were added.
func (t *tracker) pendingBatches() []*pendingBatch {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.SortedFunc(maps.Values(t.pending), func(a, b *pendingBatch) int { return a.id - b.id })
}

// claim returns a pending batch to one caller at a time, and nil to others, so
// that it is delivered once. Unless the job ends, the caller must complete or release it.
func (t *tracker) claim(id int) (b *pendingBatch, pending bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if b, pending = t.pending[id]; !pending || b.claimed {
		return nil, pending
	}
	b.claimed = true
	return b, true
}

func (t *tracker) release(b *pendingBatch) {
	t.mu.Lock()
	defer t.mu.Unlock()
	b.claimed = false
}

// complete records that a batch was delivered.
func (t *tracker) complete(b *pendingBatch, r resultMessage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.pending, b.id)
	t.pendingCount -= b.batch.count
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

// fail records that a batch must be done again, and whether that dismisses
// its worker. The error is set if the batch itself is to blame: it has failed
// maxTries times on workers that are not dismissed.
func (t *tracker) fail(b *pendingBatch, r resultMessage, cause error) (dismissed bool, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.redeliveries += r.Deliveries
	failure := fmt.Errorf("%s failed on every worker, last on %s: %w", b.batch.name, r.Worker, cause)
	w := t.worker(r.Worker)
	if w.failuresInARow++; w.failuresInARow >= maxFailuresInARow && t.dismissed[r.Worker] == "" {
		t.dismissed[r.Worker] = fmt.Sprintf("%d batches in a row failed, the last since %v", maxFailuresInARow, cause)
		t.lastFailure, dismissed = failure, true
	}
	b.failedOn = slices.DeleteFunc(append(b.failedOn, r.Worker), func(name string) bool { return t.dismissed[name] != "" })
	if len(b.failedOn) >= maxTries {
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
