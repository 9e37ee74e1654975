package solver

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
)

// tree is a proof from some node: one move of the attacker, or every move of the
// defender. Equal subtrees may be one object. The nil tree is the end of the game.
type tree struct {
	branches []branch
	plies    int
	// size counts the moves of the tree as it is written, with no subtree shared.
	size float64
}

type branch struct {
	move rules.Move
	next *tree
}

func (t *tree) height() int {
	if t == nil {
		return 0
	}
	return t.plies
}

func (t *tree) add(m rules.Move, next *tree) {
	t.branches, t.plies = append(t.branches, branch{m, next}), max(t.plies, next.height()+1)
	if t.size++; next != nil {
		t.size += next.size
	}
}

// bytesPerBranch is about what a move of a tree takes, with the maps of replay.
const bytesPerBranch = 160

// replay builds the tree of a proved node, and so checks it under the full rules.
type replay struct {
	*Solver
	// built holds the trees of nodes outside a streak, by key.
	built map[uint64]*tree
	// lowest holds each position's least height in any tree built.
	lowest map[uint64]int
	room   int // for branches
}

// buildTree returns the tree of the root's win, which the search has proved to take
// at most so many plies. It fails if the search is stopped, if the tree does not
// fit in memory, or if it has found a position to watch.
func (s *Solver) buildTree(plies int) (*tree, bool) {
	r := replay{s, map[uint64]*tree{}, map[uint64]int{}, s.treeBytes / bytesPerBranch}
	return r.build(0, plies)
}

func (r *replay) build(ply, left int) (*tree, bool) {
	f := &r.stack[ply]
	p := &f.position
	if !p.HasMoves() {
		return nil, p.Side() != r.attacker
	}
	if won, ended := r.ending(ply, repetition.WholeGame); ended {
		if !won && !f.watched {
			r.watched = append(r.watched, p.Key())
		}
		return nil, won
	}
	if t := r.built[f.key]; t != nil && t.plies <= left && !r.mayRecur(ply, t) {
		return t, true
	}
	if left == 0 {
		return nil, false
	}

	var moves []rules.Move
	if p.Side() != r.attacker {
		moves = slices.Clone(r.moves(p))
	} else if v := r.prove(ply, left); v.proved() {
		moves, left = []rules.Move{v.move}, int(v.plies)
	} else {
		return nil, false
	}

	t := &tree{branches: make([]branch, 0, len(moves))}
	r.path.Enter(p.Key())
	defer r.path.Leave(p.Key())
	for _, m := range moves {
		if r.room--; r.room < 0 || !r.count() {
			return nil, false
		}
		r.play(ply, m)
		next, ok := r.build(ply+1, left-1)
		if !ok {
			return nil, false
		}
		t.add(m, next)
	}
	if height, known := r.lowest[p.Key()]; !known || t.plies < height {
		r.lowest[p.Key()] = t.plies
	}
	if !f.inStreak {
		r.built[f.key] = t
	}
	return t, true
}

// mayRecur reports whether a tree that was built on another path may have a position of this one.
func (r *replay) mayRecur(ply int, t *tree) bool {
	for i := range ply {
		if height, known := r.lowest[r.stack[i].position.Key()]; known && height <= t.plies {
			return true
		}
	}
	return false
}

// mainLine returns a longest line of the tree at a ply. If the win is known to be
// shortest, the line is the best defence: one that the attacker could not shorten.
func (s *Solver) mainLine(ply int, t *tree, shortest bool) []rules.Move {
	if t == nil {
		return nil
	}
	key := s.stack[ply].position.Key()
	s.path.Enter(key)
	defer s.path.Leave(key)
	longest := slices.DeleteFunc(slices.Clone(t.branches), func(b branch) bool { return b.next.height() < t.plies-1 })
	best := longest[0]
	if shortest && len(longest) > 1 && t.plies > 1 {
		for _, b := range longest {
			if v := s.proveMove(ply, b.move, t.plies-2); v.disproved() {
				best = b
				break
			}
		}
	}
	s.play(ply, best.move)
	return append([]rules.Move{best.move}, s.mainLine(ply+1, best.next, shortest)...)
}

// proveMove solves the node after a move, with left plies after it.
func (s *Solver) proveMove(ply int, m rules.Move, left int) value {
	s.play(ply, m)
	if v := s.evaluate(ply+1, left); v.solved() {
		return v
	}
	return s.prove(ply+1, left)
}
