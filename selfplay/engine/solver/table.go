package solver

import (
	"math/bits"
	"unsafe"
)

// entry is what the table holds about a node.
type entry struct {
	winVisited, safeVisited signature
	// proof and disproof are from the last unfinished search, which had left plies.
	proof, disproof uint32
	left            int16
	// win is the shortest win proved, or unbounded. There is none in safe plies or fewer.
	win, safe int16
	// conditional says that the table of conditional disproofs has had this node.
	conditional bool
}

// conditional is a disproof that holds while the ancestors that it assumes are on the path.
type conditional struct {
	key     uint64
	pathKey uint64 // of the last of those ancestors
	visited signature
	assumes span
}

// A tag is a key's upper 48 bits, the logarithm of the work that its entry
// stands for, and the generation.
const (
	ways           = 8 // the tags of a bucket fill one cache line
	generationMask = 0xFF
	workShift      = 8
	workMask       = 0xFF << workShift
)

// table is the transposition table. Its size is fixed: a new entry replaces the
// one in its bucket that took the least work.
type table struct {
	tags         [][ways]uint64
	entries      [][ways]entry
	conditionals []conditional
	generation   uint64
}

func newTable(bytes int) table {
	const bucketBytes = int(ways*(8+unsafe.Sizeof(entry{})) + unsafe.Sizeof(conditional{}))
	n := max(1, bytes/bucketBytes)
	return table{tags: make([][ways]uint64, n), entries: make([][ways]entry, n), conditionals: make([]conditional, n)}
}

// forget empties the table. It must be called before the first use.
func (t *table) forget() {
	if t.generation++; t.generation > generationMask {
		clear(t.tags)
		t.generation = 1
	}
}

// bucket picks first by a key's lowest 16 bits, which its tag leaves out.
func (t *table) bucket(key uint64) int {
	b, _ := bits.Mul64(bits.RotateLeft64(key, -16), uint64(len(t.tags)))
	return int(b)
}

func (t *table) tag(key uint64) uint64 { return key&^(workMask|generationMask) | t.generation }

// find returns a key's entry, or nil.
func (t *table) find(key uint64) *entry {
	b, want := t.bucket(key), t.tag(key)
	for i, tag := range &t.tags[b] {
		if tag&^workMask == want {
			return &t.entries[b][i]
		}
	}
	return nil
}

// claim returns a key's entry, which it makes if there is none, and records the nodes spent on it.
func (t *table) claim(key uint64, nodes int64) *entry {
	b, want, work := t.bucket(key), t.tag(key), uint64(bits.Len64(uint64(nodes))+1)<<workShift
	tags, victim, least := &t.tags[b], 0, ^uint64(0)
	for i, tag := range tags {
		if tag&^workMask == want {
			tags[i] = max(tag, want|work)
			return &t.entries[b][i]
		}
		if tag&generationMask != t.generation {
			tag = 0
		}
		if tag&workMask < least {
			victim, least = i, tag&workMask
		}
	}
	tags[victim], t.entries[b][victim] = want|work, entry{left: -1, win: unbounded, safe: -1}
	return &t.entries[b][victim]
}

// record adds a proof or an unconditional disproof, unless the entry has a better one.
func (e *entry) record(v *value) {
	switch {
	case v.proved() && v.plies < e.win:
		e.win, e.winVisited = v.plies, v.visited
	case v.disproved() && v.plies > e.safe:
		e.safe, e.safeVisited = v.plies, v.visited
	}
}

// lookUp returns what the table knows about the node at a ply.
func (s *Solver) lookUp(ply, left int) (v value, found bool) {
	f, longest := &s.stack[ply], min(left, MaxPlies-ply)
	if f.key != f.sharedKey {
		switch e := s.table.find(f.sharedKey); {
		case e == nil:
		case int(e.win) <= longest && !f.streak.mayEnd(e.winVisited):
			return proved(e.win, e.winVisited), true
		case int(e.safe) >= left && !f.streak.mayEnd(e.safeVisited):
			return disproved(e.safe, e.safeVisited), true
		}
	}
	e := s.table.find(f.key)
	switch {
	case e == nil:
		return v, false
	case int(e.win) <= longest:
		return proved(e.win, e.winVisited), true
	case int(e.safe) >= left:
		return disproved(e.safe, e.safeVisited), true
	case e.conditional && left == unbounded:
		c := &s.table.conditionals[s.table.bucket(f.key)]
		if c.key == f.key && int(c.assumes.last) < ply && s.stack[c.assumes.last].pathKey == c.pathKey {
			v = disproved(unbounded, c.visited)
			v.assumes = c.assumes
			return v, true
		}
	}
	return open(e.proof, e.disproof), int(e.left) == left
}

// store records the value of the node at a ply.
func (s *Solver) store(ply, left int, v *value, nodes int64) {
	f := &s.stack[ply]
	switch {
	case !v.solved():
		e := s.table.claim(f.key, nodes)
		e.proof, e.disproof, e.left = v.proof, v.disproof, int16(left)
	case v.assumes == nothing && f.streak.mayEnd(v.visited):
		s.table.claim(f.key, nodes).record(v)
	case v.assumes == nothing:
		s.table.claim(f.sharedKey, nodes).record(v)
	case ply > 0:
		s.table.claim(f.key, nodes).conditional = true
		s.table.conditionals[s.table.bucket(f.key)] = conditional{f.key, s.stack[v.assumes.last].pathKey, v.visited, v.assumes}
	}
}
