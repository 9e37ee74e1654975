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
	gameShift = 32
	ageShift  = 58
	// stampMask covers an entry's game and age, which together name the search that stored it.
	stampMask = 0xFFFF<<gameShift | 0x3F<<ageShift
)

// Entry is what the table knows about a position, packed into one word. From the
// lowest bits: the move, the score, the number of the game, the depth, and a byte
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
// The game's number is mixed in too, so that an earlier game's slot matches no key.
type Slot struct{ check, entry uint64 }

const slotSize = int(unsafe.Sizeof(Slot{}))

// Table holds the slots. Copies of a Table share them.
type Table struct {
	slots []Slot
	// game is the number of the game, at its place in an entry. stamp also has the search's age.
	game, stamp uint64
	concurrent  bool
}

// New returns an empty table. Only a concurrent one may be used by several
// threads at once. It pays for that with atomic stores.
func New(kilobytes int, concurrent bool) Table {
	return Table{slots: newSlots(kilobytes * (1024 / slotSize)), concurrent: concurrent}
}

// Prefault writes to all of a new table, so that no search waits for the system to supply its pages.
func (t *Table) Prefault() { clear(t.slots) }

// NewGame makes the table behave as an empty one. It takes no time, however large
// the table is, except once in 65,536 games: a player's clock may be running.
func (t *Table) NewGame() {
	if t.game = (t.game + 1<<gameShift) & stampMask; t.game == 0 {
		clear(t.slots)
	}
	t.stamp = t.game
}

// NewSearch makes all present entries replaceable.
func (t *Table) NewSearch() { t.stamp += 1 << ageShift }

// Key adds the ko ban, which changes the legal moves, to a position's key.
func Key(p *rules.Position) uint64 {
	return p.Key() ^ uint64(p.Ban()^rules.NoSquare)*0x9E3779B97F4A7C15
}

// Slot returns the place for a key. It may hold another position's entry.
func (t *Table) Slot(key uint64) *Slot {
	index, _ := bits.Mul64(key, uint64(len(t.slots)))
	return &t.slots[index]
}

// Load returns a slot's entry, and reports whether it belongs to the key.
func (t *Table) Load(slot *Slot, key uint64) (Entry, bool) {
	entry := atomic.LoadUint64(&slot.entry)
	return Entry(entry), atomic.LoadUint64(&slot.check)^entry == key^t.game
}

// Prefetch starts loading a key's slot into the cache, and another word that its node will need.
func (t *Table) Prefetch(key uint64, word *uint64) { prefetch(t.Slot(key), word) }

// Store keeps what a node found, unless its slot holds much deeper work from this search.
func (t *Table) Store(slot *Slot, key uint64, move rules.Move, score, depth int, bound Bound) {
	old, sameKey := t.Load(slot, key)
	if old.Depth() > depth+3 && uint64(old)&stampMask == t.stamp && old.Bound() != NoBound {
		return
	}
	if move == rules.NoMove && sameKey {
		move = old.Move()
	}
	entry := uint64(move) | uint64(uint16(score))<<16 | uint64(uint8(depth))<<48 | uint64(bound)<<56 | t.stamp
	check := key ^ t.game ^ entry
	if t.concurrent {
		atomic.StoreUint64(&slot.check, check)
		atomic.StoreUint64(&slot.entry, entry)
	} else {
		*slot = Slot{check, entry}
	}
}
