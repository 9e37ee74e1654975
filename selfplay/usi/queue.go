package usi

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

// maxQueued bounds the memory of a script that sends searches faster than they end.
const maxQueued = 4096

// searchQueue runs searches one after another, off the goroutine that reads
// commands, so that the engine is always listening. Only that goroutine uses it.
type searchQueue struct {
	searches []*search // in order; the first ones may have ended
}

// search is one `go`.
type search struct {
	command goCommand
	cancel  context.CancelFunc
	// release is closed once the protocol lets the answer be sent without a `stop`.
	release chan struct{}
	// thought is set once the answer is known, before the host can have read it.
	thought atomic.Bool
	// done is closed once the answer has been sent.
	done chan struct{}
	// side is the player to move, whose clock `ponderhit` starts.
	side rules.Color
	// softDeadline is nil until `ponderhit`. No iteration begins after it.
	softDeadline atomic.Pointer[time.Time]
}

// add calls think once the earlier searches have answered, and sends the line that it returns.
func (q *searchQueue) add(ctx context.Context, out *output, current *search, think func(context.Context) (answer string)) {
	q.stopOpenEnded()
	if q.dropEnded(); len(q.searches) >= maxQueued {
		<-q.searches[0].done
	}
	ctx, cancel := context.WithCancel(ctx)
	previous := q.last()
	current.cancel, current.release, current.done = cancel, make(chan struct{}), make(chan struct{})
	if !current.command.openEnded() || current.command.mate {
		close(current.release)
	}
	q.searches = append(q.searches, current)
	go func() {
		defer close(current.done)
		defer cancel()
		if previous != nil {
			<-previous.done
		}
		answer := think(ctx)
		current.thought.Store(true)
		select {
		case <-current.release:
		case <-ctx.Done():
		}
		out.send(answer)
	}()
}

func (q *searchQueue) last() *search {
	if len(q.searches) == 0 {
		return nil
	}
	return q.searches[len(q.searches)-1]
}

func (q *searchQueue) dropEnded() {
	for len(q.searches) > 0 {
		select {
		case <-q.searches[0].done:
			q.searches[0], q.searches = nil, q.searches[1:]
		default:
			return
		}
	}
}

// idle reports whether every search has its answer.
func (q *searchQueue) idle() bool {
	last := q.last()
	return last == nil || last.thought.Load()
}

// stopOpenEnded stops a search that would not end by itself. Only the last can be one.
func (q *searchQueue) stopOpenEnded() {
	if last := q.last(); last != nil && last.command.openEnded() {
		last.cancel()
	}
}

// stop ends every search at once, and waits for their answers.
func (q *searchQueue) stop() {
	for _, s := range slices.Backward(q.searches) {
		s.cancel()
	}
	q.finish()
}

// finish waits for every answer. An open-ended search is stopped first.
func (q *searchQueue) finish() {
	q.stopOpenEnded()
	if last := q.last(); last != nil {
		<-last.done
	}
	q.searches = nil
}
