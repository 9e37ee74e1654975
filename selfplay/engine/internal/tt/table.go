// Package tt is the search's transposition table: a direct-mapped hash table of
// what earlier nodes found. Threads can share one without a lock.
package tt

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"github.com/onekingshogi/oneking/rules"
)

// Bound says how a stored score limits the true one.
type Bound uint8

// With NoBound, an entry has only a move to offer.
const (
	NoBound Bound = iota
	Upper
	Lower
	Exact
)

const (
	boundMask = 3
	ageStep   = boundMask + 1
)

// Entry is what the table knows about a position, packed into one word. From the
// lowest bits: the move, the score, two unused bytes, the depth, and a byte
// with the bound and the age of the search that stored it.
type Entry uint64

// Move returns the best move found, or rules.NoMove.
func (e Entry) Move() rules.Move { return rules.Move(e) }

// Score returns the search's score, with any mate counted from the position.
func (e Entry) Score() int { return int(int16(e >> 16)) }

// Depth returns the depth of the search.
func (e Entry) Depth() int { return int(int8(e >> 48)) }

// Bound returns the kind of the entry's score.
func (e Entry) Bound() Bound { return Bound(e>>56) & boundMask }

func (e Entry) age() uint8 { return uint8(e>>56) &^ boundMask }

// CutsOff reports whether the entry decides a null window below beta. Score is
// the entry's own, with any mate counted from the root.
func (e Entry) CutsOff(score, beta int) bool {
	if score >= beta {
		return e.Bound()&Lower != 0
	}
	return e.Bound()&Upper != 0
}

// Slot is the place of one entry. It holds the key XOR the entry, so that a slot
// which two threads wrote at once matches neither key (Hyatt and Mann's lockless hashing).
type Slot struct{ check, entry uint64 }

const slotSize = int(unsafe.Sizeof(Slot{}))

// Load returns the slot's entry, and reports whether it belongs to the key.
func (s *Slot) Load(key uint64) (Entry, bool) {
	entry := atomic.LoadUint64(&s.entry)
	return Entry(entry), atomic.LoadUint64(&s.check)^entry == key
}

// Table holds the slots. Copies of a Table share them.
type Table struct {
	slots      []Slot
	age        uint8
	concurrent bool
}

// New returns an empty table. Only a concurrent one may be used by several
// threads at once. It pays for that with atomic stores.
func New(kilobytes int, concurrent bool) Table {
	return Table{slots: newSlots(kilobytes * (1024 / slotSize)), concurrent: concurrent}
}

// Clear empties the table.
func (t *Table) Clear() {
	clear(t.slots)
	t.age = 0
}

// NewSearch makes all present entries replaceable.
func (t *Table) NewSearch() { t.age += ageStep }

// Key adds the ko ban, which changes the legal moves, to a position's key.
func Key(p *rules.Position) uint64 {
	return p.Key() ^ uint64(p.Ban()^rules.NoSquare)*0x9E3779B97F4A7C15
}

// Slot returns the place for a key. It may hold another position's entry.
func (t *Table) Slot(key uint64) *Slot {
	index, _ := bits.Mul64(key, uint64(len(t.slots)))
	return &t.slots[index]
}

// Prefetch starts loading a key's slot into the cache, and another word that its node will need.
func (t *Table) Prefetch(key uint64, word *uint64) { prefetch(t.Slot(key), word) }

// Store keeps what a node found, unless its slot holds much deeper work from this search.
func (t *Table) Store(slot *Slot, key uint64, move rules.Move, score, depth int, bound Bound) {
	old, sameKey := slot.Load(key)
	if old.Depth() > depth+3 && old.age() == t.age && old.Bound() != NoBound {
		return
	}
	if move == rules.NoMove && sameKey {
		move = old.Move()
	}
	entry := uint64(move) | uint64(uint16(score))<<16 | uint64(uint8(depth))<<48 | uint64(uint8(bound)|t.age)<<56
	if t.concurrent {
		atomic.StoreUint64(&slot.check, key^entry)
		atomic.StoreUint64(&slot.entry, entry)
	} else {
		*slot = Slot{key ^ entry, entry}
	}
}
