package theory

// Drop-out expansion leaves a move as soon as one leaf refutes it, and so never learns that the
// leaf was wrong. A share of each round therefore goes to the ends of lines that are not checked.
const (
	// recheckShare is how many searches of a round there are for each that rechecks a line.
	recheckShare = 4
	// The moves at the start, and after its headlineMoves best, are the most quoted. Their values must
	// hold for headlineSearches.
	headlineMoves, headlineSearches = 3, 4
	// refutedLoss is what a move gives away when a review first marks it.
	refutedLoss = 400
	// recheckedNodes is how many positions, those nearest to good play, have their refutations rechecked.
	recheckedNodes = 2048
)

// addRechecks adds its share of a round: the ends of the lines below a node that could
// change a choice or a verdict if their leaves were wrong.
func (b *builder) addRechecks(r *round, from nodeID) {
	size := len(r.tasks) + b.roundSize()/recheckShare
	recheck := func(id nodeID, e *edge, searches int) {
		if len(r.tasks) < size && !decided(int(b.nodes[id].value)) {
			if backing := b.backingOf(id, e); !backing.holds(searches) {
				b.addTask(r, backing.next)
			}
		}
	}
	for _, id := range b.headlineNodes(from) {
		for _, e := range b.ranked(id) {
			recheck(id, &e, headlineSearches)
		}
	}
	visited := 0
	for id := range b.byCost(from) {
		if visited++; visited > recheckedNodes || len(r.tasks) >= size {
			break
		}
		n, trap := &b.nodes[id], b.seemingTrap(id)
		for i := range n.edges {
			if e := &n.edges[i]; e == trap || e.child >= root && int(n.value)-b.moveValue(e) >= refutedLoss {
				recheck(id, e, checkedSearches)
				recheck(id, b.bestMove(n), checkedSearches)
			}
		}
	}
}

// headlineNodes returns a node, and those that its best moves lead to.
func (g *graph) headlineNodes(from nodeID) []nodeID {
	ids, ranked := []nodeID{from}, g.ranked(from)
	for _, e := range ranked[:min(headlineMoves, len(ranked))] {
		if e.child >= root {
			ids = append(ids, e.child)
		}
	}
	return ids
}
