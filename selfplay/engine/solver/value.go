package solver

import (
	"math"

	"github.com/onekingshogi/oneking/rules"
)

const (
	// infinite is the proof number of a disproved node, and the reverse.
	infinite = 1 << 30
	// unbounded stands for any number of plies.
	unbounded = math.MaxInt16
)

// value is what is known about the attacker's win from a node, within the plies left.
type value struct {
	// visited holds the positions of a proof or disproof that continue the node's streak.
	visited         signature
	proof, disproof uint32
	// plies is the most that a proved win takes. For a disproof, no win takes so few.
	plies int16
	// move leads to the child that solved the node. In a list of children it leads to the child itself.
	move    rules.Move
	assumes span
}

func (v *value) proved() bool    { return v.proof == 0 }
func (v *value) disproved() bool { return v.disproof == 0 }
func (v *value) solved() bool    { return v.proved() || v.disproved() }

func proved(plies int16, visited signature) value {
	return value{disproof: infinite, plies: plies, visited: visited, assumes: nothing}
}

func disproved(plies int16, visited signature) value {
	return value{proof: infinite, plies: plies, visited: visited, assumes: nothing}
}

func open(proof, disproof uint32) value {
	return value{proof: proof, disproof: disproof, assumes: nothing}
}

// span holds the plies of the ancestors that a disproof assumes to be no wins.
type span struct{ first, last int16 }

var nothing = span{math.MaxInt16, math.MinInt16}

func (a span) join(b span) span { return span{min(a.first, b.first), max(a.last, b.last)} }

// above returns the part of a span that lies above a ply.
func (a span) above(ply int) span {
	if int(a.first) >= ply {
		return nothing
	}
	return span{a.first, min(a.last, int16(ply-1))}
}

// signature is a Bloom filter of the positions on some lines. It may hold too
// many, and never too few.
type signature struct {
	once  uint64
	twice uint64 // those that one line has more than once
}

// with returns the signature of the same lines with one more position.
func (a signature) with(key uint64) signature {
	bit := uint64(1) << (key >> 58)
	return signature{a.once | bit, a.twice | a.once&bit}
}

func (a signature) union(b signature) signature { return signature{a.once | b.once, a.twice | b.twice} }

// mayEnd reports whether a line of a and a line of b may have a position four times between them.
func (a signature) mayEnd(b signature) bool { return a.once&b.twice|a.twice&b.once != 0 }
