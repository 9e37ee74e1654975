package engine

import (
	"slices"
	"sync/atomic"

	"github.com/onekingshogi/oneking/rules"
)

// minDeferralDepth is the least depth at which a move is worth leaving to another thread.
const minDeferralDepth = 3

// busyTable holds the keys of the positions that threads are searching. A thread defers
// a move that leads to one, and later finds its score in the hash table. That is Weill's
// ABDADA. A search on one thread has a nil table.
type busyTable [1 << 12]atomic.Uint64

func (t *busyTable) slot(key uint64) *atomic.Uint64 { return &t[key>>52] }

func (t *busyTable) enter(key uint64) { t.slot(key).Store(key) }

func (t *busyTable) leave(key uint64) { t.slot(key).CompareAndSwap(key, 0) }

// has reports whether some thread is searching a move.
func (t *busyTable) has(p *rules.Position, m rules.Move) bool {
	key := p.KeyAfter(m)
	return t.slot(key).Load() == key
}

// deferredMove is a move with what the picker knew of it.
type deferredMove struct {
	move rules.Move
	rating
}

// nextSharedMove is nextUnprunedMove for a node that threads may share. They all search its
// first move together. A deferred move comes as soon as it is free, since it may cut off.
func (s *searcher) nextSharedMove(ply, depth, alpha int) rules.Move {
	n := &s.stack[ply]
	k := &n.picker
	next := slices.IndexFunc(k.deferred, func(d deferredMove) bool { return !s.busy.has(&n.position, d.move) })
	for next < 0 {
		switch m := s.nextUnprunedMove(ply, depth, alpha); {
		case m == rules.NoMove && len(k.deferred) > 0:
			next = 0
		case m == rules.NoMove || n.moveCount == 0 || len(k.deferred) == cap(k.deferred) || !s.busy.has(&n.position, m):
			return m
		default:
			k.deferred = append(k.deferred, deferredMove{m, k.rating})
		}
	}
	d := k.deferred[next]
	k.deferred, k.rating = slices.Delete(k.deferred, next, next+1), d.rating
	return d.move
}

// deferRootMoves brings the first of the moves that no thread is searching to their front.
func (s *searcher) deferRootMoves(moves []rules.Move) {
	if i := slices.IndexFunc(moves, func(m rules.Move) bool { return !s.busy.has(&s.stack[0].position, m) }); i > 0 {
		rotateToFront(moves, i)
	}
}
