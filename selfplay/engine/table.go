package engine

import (
	"math/bits"
	"unsafe"

	"github.com/onekingshogi/oneking/rules"
)

// bound says how a stored score limits the true one.
type bound uint8

const (
	noBound bound = iota
	upper
	lower
	exact
)

// entry is what the hash table knows about a position.
type entry struct {
	key    uint64
	move   rules.Move
	score  int16
	static int16
	depth  int8
	flags  uint8 // the bound, and above it the search that stored it
}

const entrySize = int(unsafe.Sizeof(entry{}))

func (e *entry) bound() bound { return bound(e.flags & 3) }

// settles reports whether the entry's score, as seen from the root, answers a window.
func (e *entry) settles(score, beta int) bool {
	if score >= beta {
		return e.bound()&lower != 0
	}
	return e.bound()&upper != 0
}

type table struct {
	entries []entry
	age     uint8 // a multiple of 4
}

func newTable(kilobytes int) table {
	return table{entries: newEntries(kilobytes * (1024 / entrySize))}
}

// tableKey adds the ko ban, which changes the legal moves, to a position's key.
func tableKey(p *rules.Position) uint64 {
	return p.Key() ^ uint64(p.Ban()^rules.NoSquare)*0x9E3779B97F4A7C15
}

func (t *table) slot(key uint64) *entry {
	index, _ := bits.Mul64(key, uint64(len(t.entries)))
	return &t.entries[index]
}

// store keeps what a node found, unless its slot holds much deeper work from this search.
func (t *table) store(slot *entry, key uint64, move rules.Move, score, static, depth int, kind bound) {
	if slot.flags&^3 == t.age && int(slot.depth) > depth+3 && slot.bound() != noBound {
		return
	}
	if move != rules.NoMove || slot.key != key {
		slot.move = move
	}
	slot.key, slot.score, slot.static, slot.depth, slot.flags = key, int16(score), int16(static), int8(depth), uint8(kind)|t.age
}
