// Package tt is the search's transposition table: a direct-mapped hash table of
// what earlier nodes found.
package tt

import (
	"math/bits"
	"unsafe"

	"github.com/onekingshogi/oneking/rules"
)

// Bound says how a stored score limits the true one.
type Bound uint8

// With NoBound, an entry has only a move and a static evaluation to offer.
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

// Entry is what the table knows about a position.
type Entry struct {
	Key    uint64
	Move   rules.Move
	Score  int16
	Static int16
	Depth  int8
	flags  uint8 // the bound, and above it the age of the search that stored it
}

const entrySize = int(unsafe.Sizeof(Entry{}))

// Bound returns the kind of the entry's score.
func (e *Entry) Bound() Bound { return Bound(e.flags & boundMask) }

// CutsOff reports whether the entry decides a null window below beta. Score is
// the entry's own, with any mate counted from the root.
func (e *Entry) CutsOff(score, beta int) bool {
	if score >= beta {
		return e.Bound()&Lower != 0
	}
	return e.Bound()&Upper != 0
}

// Table holds the entries. Copies of a Table share them.
type Table struct {
	entries []Entry
	age     uint8
}

// New returns an empty table.
func New(kilobytes int) Table {
	return Table{entries: newEntries(kilobytes * (1024 / entrySize))}
}

// Clear empties the table.
func (t *Table) Clear() {
	clear(t.entries)
	t.age = 0
}

// NewSearch makes all present entries replaceable.
func (t *Table) NewSearch() { t.age += ageStep }

// Key adds the ko ban, which changes the legal moves, to a position's key.
func Key(p *rules.Position) uint64 {
	return p.Key() ^ uint64(p.Ban()^rules.NoSquare)*0x9E3779B97F4A7C15
}

// Slot returns the place for a key. It may hold another position's entry.
func (t *Table) Slot(key uint64) *Entry {
	index, _ := bits.Mul64(key, uint64(len(t.entries)))
	return &t.entries[index]
}

// Prefetch starts loading a key's slot into the cache.
func (t *Table) Prefetch(key uint64) { prefetch(t.Slot(key)) }

// Store keeps what a node found, unless its slot holds much deeper work from this search.
func (t *Table) Store(slot *Entry, key uint64, move rules.Move, score, static, depth int, bound Bound) {
	if slot.flags&^boundMask == t.age && int(slot.Depth) > depth+3 && slot.flags&boundMask != 0 {
		return
	}
	if move != rules.NoMove || slot.Key != key {
		slot.Move = move
	}
	slot.Key, slot.Score, slot.Static, slot.Depth, slot.flags = key, int16(score), int16(static), int8(depth), uint8(bound)|t.age
}
