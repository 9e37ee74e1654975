package solver

// unit is the proof number of one move to answer. It leaves room for thresholds in between.
const unit = 4

// prove searches the node at a ply until it is solved, or the search is stopped.
func (s *Solver) prove(ply, left int) value { return s.search(ply, left, infinite, infinite) }

// search is df-pn. It searches the node at a ply until its proof or disproof
// number reaches its threshold.
func (s *Solver) search(ply, left int, maxProof, maxDisproof uint32) value {
	f := &s.stack[ply]
	attacking := f.position.Side() == s.attacker
	nodesBefore, mark := s.nodes, len(s.children)
	s.path.Enter(f.position.Key())

	children := s.expand(ply, left)
	var v value
	for {
		// 1. The mover needs one child to succeed, and the opponent needs them all.
		c := choose(children, attacking)
		if c.own == 0 || c.own == infinite {
			v = s.conclude(ply, children, attacking)
			break
		}
		maxOwn, maxOther := maxProof, maxDisproof
		if v = open(c.own, c.other); !attacking {
			v, maxOwn, maxOther = open(c.other, c.own), maxDisproof, maxProof
		}
		if c.own >= maxOwn || c.other >= maxOther || s.stopped {
			break
		}

		// 2. Search the most promising child until the second is clearly better. The
		// margin spares switching back and forth (the 1+ε trick).
		childOwn, childOther := min(maxOwn, c.second+c.second/2+unit), maxOther-c.others
		if !attacking {
			childOwn, childOther = childOther, childOwn
		}
		m := children[c.best].move
		s.play(ply, m)
		child := s.search(ply+1, onePlyLess(left), childOwn, childOther)
		child.move = m
		children = s.children[mark:] // the slice may have moved
		children[c.best] = child
	}

	s.path.Leave(f.position.Key())
	s.children = s.children[:mark]
	s.store(ply, left, &v, s.nodes-nodesBefore)
	return v
}

func onePlyLess(left int) int {
	if left == unbounded {
		return left
	}
	return left - 1
}

// expand pushes the children of the node at a ply, and returns them. It leaves out
// those after one that cannot be bettered.
func (s *Solver) expand(ply, left int) []value {
	p, mark := &s.stack[ply].position, len(s.children)
	attacking := p.Side() == s.attacker
	for _, m := range s.moves(p) {
		v := open(1, 1)
		if s.count() {
			s.play(ply, m)
			v = s.evaluate(ply+1, onePlyLess(left))
		}
		v.move = m
		s.children = append(s.children, v)
		if attacking && v.proved() && v.plies == 0 || !attacking && v.disproved() && v.assumes == nothing {
			break
		}
	}
	return s.children[mark:]
}

// evaluate returns the value of a new node, without searching it.
func (s *Solver) evaluate(ply, left int) value {
	f := &s.stack[ply]
	p := &f.position
	attacking := p.Side() == s.attacker
	if s.path.MayRepeat(p.Key()) {
		if v, decided := s.repeated(ply, left); decided {
			return v
		}
	}
	if left == 0 || ply == MaxPlies {
		if !attacking && !p.HasMoves() {
			return proved(0, signature{})
		}
		v := disproved(int16(left), f.visit(signature{}))
		if left == unbounded { // an assumption that no ancestor can discharge
			v.assumes = span{-1, int16(ply - 1)}
		}
		return v
	}
	if v, found := s.lookUp(ply, left); found {
		return v
	}
	return s.estimate(ply)
}

// estimate returns the first numbers of a node: the fewer defences, the nearer a proof.
func (s *Solver) estimate(ply int) value {
	p := &s.stack[ply].position
	if p.Side() == s.attacker {
		return open(unit, unit)
	}
	if n := p.CountMoves(); n > 0 {
		return open(uint32(n)*unit, unit)
	}
	return proved(0, signature{})
}

// choice is a node's numbers, as its mover sees them. The mover's own number is
// the proof number for the attacker, and the disproof number for the defender.
type choice struct {
	best        int
	own, second uint32 // the least own number among the children, and the next
	other       uint32
	others      uint32 // what the children but the best add to other
}

func choose(children []value, attacking bool) choice {
	c := choice{own: infinite, second: infinite}
	var sum uint64
	var bestOther uint32
	for i := range children {
		own, other := children[i].proof, children[i].disproof
		if !attacking {
			own, other = other, own
		}
		if own < c.own {
			c.best, c.own, c.second, bestOther = i, own, c.own, other
		} else {
			c.second = min(c.second, own)
		}
		sum += uint64(other)
	}
	c.other = uint32(min(sum, infinite-1))
	c.others = c.other - min(c.other, bestOther)
	return c
}

// conclude returns the value of a node that its children have solved.
func (s *Solver) conclude(ply int, children []value, attacking bool) value {
	var best *value
	for i := range children {
		switch c := &children[i]; {
		case attacking && c.proved() && (best == nil || c.plies < best.plies),
			!attacking && c.disproved() && (best == nil || c.assumes.first > best.assumes.first):
			best = c
		}
	}
	var v value
	switch {
	case best != nil:
		v = *best
	case attacking:
		v = disproved(unbounded, signature{})
		for i := range children {
			c := &children[i]
			v.plies, v.visited, v.assumes = min(v.plies, c.plies), v.visited.union(c.visited), v.assumes.join(c.assumes)
		}
	default:
		v = proved(0, signature{})
		for i := range children {
			v.plies, v.visited = max(v.plies, children[i].plies), v.visited.union(children[i].visited)
		}
	}
	if v.plies != unbounded {
		v.plies++
	}
	v.visited, v.assumes = s.stack[ply].visit(v.visited), v.assumes.above(ply)
	return v
}
