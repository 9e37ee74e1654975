package engine

import (
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// root holds the moves of the position searched, and its best lines.
type root struct {
	// moves is in the order to try: the last iteration's best lines come first.
	moves []rules.Move
	list  rules.MoveList
	// sets holds the lines to report and those being found, by turns.
	sets [2]lineSet
}

// lineSet keeps the best lines of one iteration, best first.
type lineSet struct {
	lines   []Line
	room    [MaxLines]Line
	storage [MaxLines][maxPly]rules.Move
}

func (s *lineSet) reset() { s.lines = s.room[:0] }

// insert adds a line, dropping the worst if there would be more than most.
func (s *lineSet) insert(score int, moves []rules.Move, most int) {
	if n := len(s.lines); n < most {
		s.lines = append(s.lines, Line{Moves: s.storage[n][:0]})
	}
	i := len(s.lines) - 1
	line := Line{score, append(s.lines[i].Moves[:0], moves...)}
	for ; i > 0 && s.lines[i-1].Score < score; i-- {
		s.lines[i] = s.lines[i-1]
	}
	s.lines[i] = line
}

// threshold returns the score that a move must beat to be among the lines wanted.
func (s *lineSet) threshold(limits *Limits) int {
	alpha := -infinity
	if len(s.lines) == limits.Lines {
		alpha = s.lines[len(s.lines)-1].Score
	}
	if limits.Margin > 0 && len(s.lines) > 0 {
		alpha = max(alpha, s.lines[0].Score-limits.Margin-1)
	}
	return alpha
}

// deepen searches one ply deeper at a time until a limit is reached.
func (e *Engine) deepen() Result {
	e.orderRoot()
	best, next := &e.root.sets[0], &e.root.sets[1]
	best.reset()
	best.insert(e.stack[0].static, e.root.moves[:1], 1)

	finished := 0
	for depth := 1; depth <= e.limits.Depth && !e.stopped; depth++ {
		e.iteration = depth
		if untried := e.aspire(next, depth, best.lines[0].Score); e.stopped {
			if len(next.lines) > 0 && (e.limits.Lines == 1 || depth == 1) {
				best = salvage(best, next, untried)
			}
			break
		}
		best, next, finished = next, best, depth
		e.root.promote(best.lines)
		if e.limits.OnIteration != nil {
			e.limits.OnIteration(e.result(best, finished))
		}
		if proved(best.lines, depth) {
			break
		}
	}
	return e.result(best, finished)
}

// salvage chooses between the last lines and those of an unfinished iteration.
// That tried the last best move first, so its own best is no worse. But if all
// that it tried loses, the position may still hold, by a move left untried.
func salvage(last, unfinished *lineSet, untried []rules.Move) *lineSet {
	lost := func(s *lineSet) bool { return s.lines[0].Score < -eval.MaxScore }
	if !lost(unfinished) {
		return unfinished
	}
	if !lost(last) {
		last.lines[0].Moves = append(last.lines[0].Moves[:0], untried[0])
	}
	return last
}

// proved reports whether every line ends in a mate that a deeper search is
// unlikely to shorten.
func proved(lines []Line, depth int) bool {
	for _, line := range lines {
		if Mate-max(line.Score, -line.Score)+2 > depth {
			return false
		}
	}
	return true
}

func (e *Engine) result(best *lineSet, depth int) Result {
	lines := best.lines
	for margin := e.limits.Margin; margin > 0 && lines[len(lines)-1].Score < lines[0].Score-margin; {
		lines = lines[:len(lines)-1]
	}
	return Result{Lines: lines, Depth: depth, Nodes: e.nodes, Elapsed: time.Since(e.began)}
}

// orderRoot lists every legal move, the likeliest first.
func (e *Engine) orderRoot() {
	n := &e.stack[0]
	p := &n.position
	n.static, n.killers, e.stack[1].killers = e.evaluator.Evaluate(p), [2]rules.Move{}, [2]rules.Move{}
	var hashMove rules.Move
	if slot := e.table.slot(tableKey(p)); slot.key == tableKey(p) {
		hashMove = slot.move
	}
	p.Generate(&e.root.list)
	n.control = p.Control(p.Side())
	e.root.moves = e.root.list.Moves()
	e.sortAll(n, e.root.moves, hashMove)
}

// promote moves the lines' first moves to the front, keeping the order of the rest.
func (r *root) promote(lines []Line) {
	for i, line := range lines {
		m := line.Moves[0]
		for j, carried := i, m; ; j++ {
			if r.moves[j], carried = carried, r.moves[j]; carried == m {
				break
			}
		}
	}
}

// aspire searches a depth expecting a score near the last, which prunes more.
func (e *Engine) aspire(found *lineSet, depth, guess int) (untried []rules.Move) {
	if depth >= 3 && e.limits.Lines == 1 && !decisive(guess) {
		if untried = e.searchRoot(found, depth, guess-aspiration); e.stopped || len(found.lines) > 0 {
			return untried
		}
	}
	return e.searchRoot(found, depth, -infinity)
}

// searchRoot finds the best lines that score above floor at one depth, in a single
// pass over the moves. If it is stopped, it returns the moves that it has not judged.
func (e *Engine) searchRoot(found *lineSet, depth, floor int) (untried []rules.Move) {
	n, child := &e.stack[0], &e.stack[1]
	found.reset()
	for i, m := range e.root.moves {
		alpha := max(floor, found.threshold(&e.limits))
		if !e.play(0, m) {
			return e.root.moves[i:]
		}
		score := infinity
		if alpha > -infinity && i > 0 {
			less := 0
			if !n.position.IsCapture(m) && !n.position.InCheck() {
				less = rootReduction * lateness(depth, i) >> 16
			}
			score = -e.search(1, max(0, depth-1-less), -alpha-1, -alpha)
		}
		if score > alpha && !e.stopped {
			score = -e.search(1, depth-1, -infinity, -alpha)
		}
		if e.stopped {
			return e.root.moves[i:]
		}
		if score > alpha {
			n.extendPV(m, child)
			found.insert(score, n.pv[:n.pvSize], e.limits.Lines)
		}
	}
	return nil
}
