package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// maxStrikes is how many batches in a row a worker may fail before it is dismissed from the job.
const maxStrikes = 3

// ledger is what the coordinator knows of a job: which batches are owed, and by
// what crew. It is safe for concurrent use.
type ledger struct {
	heartbeat time.Duration
	// changed gets a nudge whenever there may be room for another batch, or none owed.
	changed chan struct{}

	mu           sync.Mutex
	owed         map[dataset.Range]*debt
	owedGames    int
	settled      int
	redeliveries int
	crew         map[string]*member
	dismissed    map[string]string // reasons, by worker
	// lastFailure led to a dismissal, and no batch has succeeded since.
	lastFailure error
}

type debt struct {
	batch
	failedBy []string
}

type member struct {
	presence
	heard   time.Time
	strikes int
}

func newLedger(heartbeat time.Duration) *ledger {
	return &ledger{
		heartbeat: heartbeat, changed: make(chan struct{}, 1),
		owed: map[dataset.Range]*debt{}, crew: map[string]*member{}, dismissed: map[string]string{},
	}
}

func (l *ledger) member(name string) *member {
	if l.crew[name] == nil {
		l.crew[name] = new(member)
	}
	return l.crew[name]
}

// hear records a worker's presence, and reports whether it brings a new refusal.
func (l *ledger) hear(p presence) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	m := l.member(p.Worker)
	refused := p.Refusal != "" && p.Refusal != m.Refusal
	m.presence, m.heard = p, time.Now()
	nudge(l.changed)
	return refused
}

// present returns the workers that are playing, or ready to.
func (l *ledger) present() (workers []WorkerStatus) {
	for name, m := range l.crew {
		if time.Since(m.heard) < missedBeats*l.heartbeat && m.Refusal == "" && !m.Leaving && l.dismissed[name] == "" {
			workers = append(workers, WorkerStatus{name, m.Cores, m.Rate})
		}
	}
	return workers
}

func (l *ledger) status() Status {
	l.mu.Lock()
	defer l.mu.Unlock()
	workers := l.present()
	slices.SortFunc(workers, func(a, b WorkerStatus) int {
		return cmp.Or(cmp.Compare(b.Rate, a.Rate), strings.Compare(a.Name, b.Name))
	})
	return Status{Workers: workers, Redeliveries: l.redeliveries}
}

// load returns how many batches are owed, and whether the queue should take
// another: it holds enough that no worker waits while its last is being stored.
func (l *ledger) load() (owed int, room bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	batches, games := 2, 0
	for _, w := range l.present() {
		batches, games = batches+4, games+3*w.Cores
	}
	return len(l.owed), len(l.owed) < batches || l.owedGames < games
}

func (l *ledger) add(b batch) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.owed[b.Range] = &debt{batch: b}
	l.owedGames += b.Count
}

// ranges returns the owed batches in order.
func (l *ledger) ranges() []dataset.Range {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.SortedFunc(maps.Keys(l.owed), func(a, b dataset.Range) int { return a.First - b.First })
}

func (l *ledger) find(r dataset.Range) (b batch, owed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if d := l.owed[r]; d != nil {
		return d.batch, true
	}
	return b, false
}

// settle records a delivered batch, and reports whether it was still owed.
func (l *ledger) settle(r result) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.owed[r.Range] == nil {
		return false
	}
	delete(l.owed, r.Range)
	l.owedGames -= r.Count
	l.settled++
	l.redeliveries += r.Deliveries - 1
	l.member(r.Worker).strikes, l.lastFailure = 0, nil
	nudge(l.changed)
	return true
}

func (l *ledger) settledCount() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.settled
}

// fail records that a batch must be played again, and whether that dismisses
// its worker. The error is set if the batch itself is to blame: it has failed
// too often on workers that are otherwise sound.
func (l *ledger) fail(r result, cause error) (dismissed bool, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	d := l.owed[r.Range]
	if d == nil {
		return false, nil
	}
	l.redeliveries += r.Deliveries
	failure := fmt.Errorf("%v failed on every worker, last on %s: %w", r.Range, r.Worker, cause)
	m := l.member(r.Worker)
	if m.strikes++; m.strikes >= maxStrikes && l.dismissed[r.Worker] == "" {
		l.dismissed[r.Worker] = fmt.Sprintf("%d batches in a row failed, the last since %v", maxStrikes, cause)
		l.lastFailure, dismissed = failure, true
	}
	d.failedBy = slices.DeleteFunc(append(d.failedBy, r.Worker), func(name string) bool { return l.dismissed[name] != "" })
	if len(d.failedBy) >= maxTries {
		err = failure
	}
	return dismissed, err
}

func (l *ledger) dismissals() map[string]string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return maps.Clone(l.dismissed)
}

// hopeless returns the last failure if it cost the job its last worker.
func (l *ledger) hopeless() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.present()) > 0 {
		return nil
	}
	return l.lastFailure
}
