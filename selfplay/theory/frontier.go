package theory

import (
	"container/heap"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

const (
	// plyCharge is what a ply adds to a line's cost, in score points. A smaller one
	// makes a theory deeper and narrower.
	plyCharge = 40
	// A round has a search for each positionsPerSlot in the theory, within these
	// bounds. Small rounds follow the values closely, and large ones feed many workers.
	minRound, maxRound, positionsPerSlot = 16, 256, 128
	// One search in firstMoveShare goes to the first moves in turn, whatever their values.
	firstMoveShare = 4
)

// task names a search by a node and a move. A listed move means a search of the position
// after it. An unlisted move is scored and listed. NoMove lists the best unlisted moves.
type task struct {
	Position nodeID     `json:"position"`
	Move     rules.Move `json:"move"`
}

// rootTask is the search of the start.
var rootTask = task{Position: leaf}

// isNew reports whether a task adds a position.
func (b *builder) isNew(t task) bool { return t == rootTask || b.nodes[t.Position].find(t.Move) != nil }

// pathTo returns the moves from the start to the position that a task searches.
func (b *builder) pathTo(t task) []rules.Move {
	switch {
	case t == rootTask:
		return nil
	case b.isNew(t):
		return append(b.path(t.Position), t.Move)
	}
	return b.path(t.Position)
}

// request returns a task's input, and the position that it is about.
func (b *builder) request(t task) (request, *rules.Position) {
	run, _ := b.runAfter(b.pathTo(t))
	r := request{Run: run.String(), All: t == rootTask}
	switch {
	case b.isNew(t):
	case t.Move != rules.NoMove:
		r.Moves = []rules.Move{t.Move}
	default:
		n := &b.nodes[t.Position]
		r.Moves = slices.DeleteFunc(run.Position().LegalMoves(), func(m rules.Move) bool { return n.find(m) != nil })
	}
	return r, run.Position()
}

// option is a way on from a node: a listed move, or the rest of its moves.
type option struct {
	task
	child nodeID
	// total is the cost of the cheapest line that goes this way.
	total int32
}

// stepCost returns what a move of some value adds to a line's cost.
func (n *node) stepCost(value int) int32 { return int32(plyCharge + max(0, int(n.value)-value)) }

// options yields the ways from a node that lead to something worth searching.
func (b *builder) options(id nodeID, yield func(option)) {
	n := &b.nodes[id]
	if decided(int(n.value)) {
		return
	}
	for i := range n.edges {
		e := &n.edges[i]
		if below := b.costBelow(n, e); below < exhausted {
			yield(option{task{id, e.move}, e.child, n.stepCost(b.moveValue(e)) + below})
		}
	}
	if n.rest > -Won {
		yield(option{task{Position: id}, leaf, n.stepCost(int(n.rest))})
	}
}

func (b *builder) costBelow(n *node, e *edge) int32 {
	switch {
	case e.child >= root:
		return b.cost[e.child]
	case e.child == repeats || decided(int(e.score)) || n.ply >= maxPly:
		return exhausted
	}
	return 0
}

// round is the tasks that are searched together. No two add the same position.
type round struct {
	tasks []task
	keys  []uint64
}

func (b *builder) addTask(r *round, t task) {
	if _, key := b.runAfter(b.pathTo(t)); !slices.Contains(r.keys, key) {
		r.tasks, r.keys = append(r.tasks, t), append(r.keys, key)
	}
}

func (b *builder) roundSize() int { return max(minRound, min(len(b.nodes)/positionsPerSlot, maxRound)) }

// plan chooses a round for the whole theory. Turn is schedule.Turn.
func (b *builder) plan(turn *int) []task {
	var r round
	size, start := b.roundSize(), &b.nodes[root]
	// Every first move is searched before anything else.
	for i := range start.edges {
		if e := &start.edges[i]; e.child == leaf && b.costBelow(start, e) == 0 {
			b.addTask(&r, task{root, e.move})
		}
	}
	if len(r.tasks) > 0 {
		return r.tasks
	}
	b.addRechecks(&r, root)
	for range size / firstMoveShare {
		if e := start.edges[*turn%len(start.edges)]; e.child >= root {
			b.addCheapest(&r, e.child, len(r.tasks)+1)
		}
		*turn++
	}
	b.addCheapest(&r, root, size)
	// Where the start is decided, the other first moves may still be open.
	for i := 0; len(r.tasks) == 0 && i < len(start.edges); i++ {
		if child := start.edges[i].child; child >= root {
			b.addCheapest(&r, child, size)
		}
	}
	return r.tasks
}

// addCheapest fills a round, up to a size, with the cheapest leaves below a node.
// It is an A* search whose estimates are exact, so it visits little else.
func (b *builder) addCheapest(r *round, from nodeID, size int) {
	queue := &optionQueue{}
	visited := map[nodeID]bool{}
	visit := func(id nodeID, spent int32) {
		visited[id] = true
		b.options(id, func(o option) {
			o.total += spent
			heap.Push(queue, o)
		})
	}
	for visit(from, 0); queue.Len() > 0 && len(r.tasks) < size; {
		switch o := heap.Pop(queue).(option); {
		case o.child == leaf:
			b.addTask(r, o.task)
		case !visited[o.child]:
			visit(o.child, o.total-b.cost[o.child])
		}
	}
}

// optionQueue is a heap, cheapest first. Of equals the newest position comes
// first, so that one line is followed to its end before the next.
type optionQueue []option

func (q optionQueue) Len() int      { return len(q) }
func (q optionQueue) Swap(i, j int) { q[i], q[j] = q[j], q[i] }
func (q *optionQueue) Push(o any)   { *q = append(*q, o.(option)) }

func (q optionQueue) Less(i, j int) bool {
	return q[i].total < q[j].total || q[i].total == q[j].total && q[i].Position > q[j].Position
}

func (q *optionQueue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
