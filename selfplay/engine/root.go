package engine

import (
	"slices"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/tt"
)

// root holds the moves of the position searched, and its best lines.
type root struct {
	// moves is in the order to try: the last iteration's best lines come first.
	moves []rules.Move
	list  rules.MoveList
	// pass holds them in the order of one pass, in which threads defer some.
	pass [indexMask + 1]rules.Move
	// logits holds the policy's ratings of the moves, highest first, but for the hash move's.
	logits    []int
	logitRoom [indexMask + 1]int
	// sets holds the lines to report and those being found, by turns.
	sets [2]lineSet
}

// lineSet keeps the best lines of one iteration, best first.
type lineSet struct {
	lines   []Line
	room    [MaxLines]Line
	storage [MaxLines][maxPly]rules.Move
}

func (l *lineSet) reset() { l.lines = l.room[:0] }

// insert adds a line, dropping the worst if there would be more than most.
func (l *lineSet) insert(score int, moves []rules.Move, most int) {
	if n := len(l.lines); n < most {
		l.lines = append(l.lines, Line{Moves: l.storage[n][:0]})
	}
	i := len(l.lines) - 1
	line := Line{score, append(l.lines[i].Moves[:0], moves...)}
	for ; i > 0 && l.lines[i-1].Score < score; i-- {
		l.lines[i] = l.lines[i-1]
	}
	l.lines[i] = line
}

// threshold returns the score that a move must beat to be among the lines wanted.
func (l *lineSet) threshold(limits *Limits) int {
	alpha := -infinity
	if len(l.lines) == limits.Lines {
		alpha = l.lines[len(l.lines)-1].Score
	}
	if limits.Margin > 0 && len(l.lines) > 0 {
		alpha = max(alpha, l.lines[0].Score-limits.Margin-1)
	}
	return alpha
}

// iterativeDeepening searches one ply deeper at a time until a limit is reached.
func (s *searcher) iterativeDeepening() Result {
	s.orderRoot()
	best, next := &s.root.sets[0], &s.root.sets[1]
	best.reset()
	best.insert(s.stack[0].static, s.root.moves[:1], 1)

	finished := 0
	var clock timeManager
	for depth := 1; depth <= s.shared.limits.Depth && !s.stopped; depth++ {
		s.iteration = depth
		if untried := s.aspirationSearch(next, depth, best.lines[0].Score); s.stopped {
			if len(next.lines) > 0 && (s.shared.limits.Lines == 1 || depth == 1) {
				best = chooseUnfinished(best, next, untried)
			}
			break
		}
		changed := depth > 1 && next.lines[0].Moves[0] != best.lines[0].Moves[0]
		best, next, finished = next, best, depth
		s.root.moveToFront(best.lines)
		if s.isHelper {
			continue // the main thread reports, and ends the search
		}
		if s.shared.limits.OnIteration != nil {
			s.shared.limits.OnIteration(s.result(best, finished))
		}
		if soft := s.shared.limits.SoftTime; proved(best.lines, depth) || soft > 0 && clock.finished(changed, time.Since(s.shared.began), soft) {
			break
		}
	}
	return s.result(best, finished)
}

// chooseUnfinished decides what to report when an iteration was stopped part way.
// That iteration tried the previous best move first, so its best line is no worse.
// But if every move that it tried loses, an untried move may still hold.
func chooseUnfinished(last, unfinished *lineSet, untried []rules.Move) *lineSet {
	lost := func(l *lineSet) bool { return l.lines[0].Score < -eval.MaxScore }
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
		if plies := Mate - max(line.Score, -line.Score); plies*3/2+2 > depth {
			return false
		}
	}
	return true
}

func (s *searcher) result(best *lineSet, depth int) Result {
	lines := best.lines
	for margin := s.shared.limits.Margin; margin > 0 && lines[len(lines)-1].Score < lines[0].Score-margin; {
		lines = lines[:len(lines)-1]
	}
	return Result{Lines: lines, Depth: depth, Nodes: s.nodes + s.shared.helperNodes.Load(), Elapsed: time.Since(s.shared.began)}
}

// orderRoot lists the moves to search, the likeliest first.
func (s *searcher) orderRoot() {
	p := &s.stack[0].position
	var hashMove rules.Move
	if entry, found := s.hash.Load(s.hash.Slot(tt.Key(p)), tt.Key(p)); found {
		hashMove = entry.Move()
	}
	p.Generate(&s.root.list)
	s.root.moves = s.root.list.Moves()
	wanted := s.shared.limits.RootMoves
	if slices.ContainsFunc(s.root.moves, func(m rules.Move) bool { return slices.Contains(wanted, m) }) {
		s.root.moves = slices.DeleteFunc(s.root.moves, func(m rules.Move) bool { return !slices.Contains(wanted, m) })
	}
	s.sortRootMoves(s.root.moves, hashMove)
}

// moveToFront moves the lines' first moves to the front, keeping the order of the rest.
func (r *root) moveToFront(lines []Line) {
	for i, line := range lines {
		rotateToFront(r.moves[i:], slices.Index(r.moves[i:], line.Moves[0]))
	}
}

// rotateToFront puts the ith move first, and keeps the order of the rest.
func rotateToFront(moves []rules.Move, i int) {
	m := moves[i]
	copy(moves[1:], moves[:i])
	moves[0] = m
}

// aspirationSearch searches a depth expecting a score near the last, which prunes more.
// If every move fails low, it tries a lower window, and then none.
func (s *searcher) aspirationSearch(found *lineSet, depth, guess int) (untried []rules.Move) {
	if window := s.params[aspirationWindow]; depth >= 3 && s.shared.limits.Lines == 1 && !decisive(guess) {
		for _, bounds := range [2][2]int{{guess - window, guess + window}, {guess - 3*window, guess}} {
			if untried = s.searchRoot(found, depth, bounds[0], bounds[1]); s.stopped || len(found.lines) > 0 {
				return untried
			}
		}
	}
	return s.searchRoot(found, depth, -infinity, infinity)
}

// searchRoot finds the best lines that score above floor at one depth, in a single
// pass over the moves. If it is stopped, it returns the moves that it has not judged.
func (s *searcher) searchRoot(found *lineSet, depth, floor, ceiling int) (untried []rules.Move) {
	n := &s.stack[0]
	found.reset()
	moves := append(s.root.pass[:0], s.root.moves...)
	likely := s.likelyRootMoves(depth)
	for i := range moves {
		if i == likely {
			if len(found.lines) == 0 || found.lines[0].Score >= -eval.MaxScore {
				break // without a line, the window was too high
			}
			likely = len(moves)
		}
		if s.busy != nil && i > 0 && depth >= minDeferralDepth {
			s.deferRootMoves(moves[i:likely])
		}
		m, alpha := moves[i], max(floor, found.threshold(&s.shared.limits))
		if !s.makeMove(0, m) {
			return moves[i:]
		}
		if s.busy != nil {
			s.busy.enter(s.stack[1].position.Key())
		}
		score, judged := s.searchRootMove(m, i, depth, alpha, ceiling)
		if s.busy != nil {
			s.busy.leave(s.stack[1].position.Key())
		}
		if !judged {
			return moves[i:]
		}
		if score > alpha {
			found.insert(score, n.pv[:n.pvSize], s.shared.limits.Lines)
		}
		if s.stopped {
			return moves[i+1:]
		}
	}
	return nil
}

// searchRootMove scores a move that has just been played after some others, and sets the root's
// line. A move that reaches ceiling is searched again without one. If that search is stopped, the
// move still counts as judged, since it is the best so far, though its score is only a bound.
func (s *searcher) searchRootMove(m rules.Move, others, depth, alpha, ceiling int) (score int, judged bool) {
	n, child := &s.stack[0], &s.stack[1]
	if alpha > -infinity && others > 0 {
		reduction := 0
		if !n.position.IsCapture(m) && !n.position.InCheck() && !sparse(&n.position) {
			reduction = s.params[lmrRoot] * logProduct(depth, others) >> 16
		}
		if score = -s.search(1, max(0, depth-1-reduction), -alpha-1, -alpha); score <= alpha || s.stopped {
			return score, !s.stopped
		}
	}
	beta := max(ceiling, alpha+s.params[aspirationWindow])
	if decisive(beta) {
		beta = infinity
	}
	if score = -s.search(1, depth-1, -beta, -alpha); s.stopped {
		return 0, false
	}
	n.extendPV(m, child)
	if score >= beta {
		if exact := -s.search(1, depth-1, -infinity, -alpha); !s.stopped {
			score = exact
			n.extendPV(m, child)
		}
	}
	return score, true
}
