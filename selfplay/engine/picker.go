package engine

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// picker hands out a node's moves, likeliest first. It generates them in stages,
// since most nodes that fail high do so on one of the first.
type picker struct {
	stage    stage
	hashMove rules.Move
	// quiets says whether moves that take nothing are wanted, and checksOnly that
	// they are only if they look like checks. Evasions always are.
	quiets, checksOnly bool
	// counters holds, in check, where a King move would check back.
	counters rules.Ring
	// waiting holds the stage's untried moves.
	waiting []ranked
	// losing holds the captures that lose material, which wait until last.
	losing []rules.Move
	list   rules.MoveList
	parked [64]rules.Move
	room   [indexMask + 1]ranked
}

// ranked holds, from the top, a move's score, the move, and its index in
// waiting. So one pass finds both the best move and its place.
type ranked int64

const indexMask = 1<<10 - 1

func (r ranked) move() rules.Move { return rules.Move(r >> 16) }

func (r ranked) at(index int) ranked { return r&^indexMask | ranked(index) }

type stage uint8

const (
	hashStage stage = iota
	listCaptures
	captureStage
	firstKiller
	secondKiller
	listQuiets
	quietStage
	losingStage
	evasionStage
)

func (k *picker) start(p *rules.Position, hashMove rules.Move, quiets bool) {
	if hashMove != rules.NoMove && !p.IsLegal(hashMove) {
		hashMove = rules.NoMove
	}
	k.stage, k.hashMove, k.quiets, k.checksOnly, k.losing = hashStage, hashMove, quiets, false, k.parked[:0]
}

// wantChecksOnly drops the quiet moves that do not look like checks, so that
// they need not be scored or picked.
func (k *picker) wantChecksOnly(p *rules.Position) {
	k.checksOnly = true
	if k.stage != quietStage {
		return
	}
	kept := k.waiting[:0]
	for _, r := range k.waiting {
		if looksLikeCheck(p, r.move()) {
			kept = append(kept, r.at(len(kept)))
		}
	}
	k.waiting = kept
}

// dropTargets returns the squares on which a wanted drop may be.
func (k *picker) dropTargets(p *rules.Position) rules.Bitboard {
	if !k.checksOnly {
		return rules.AllSquares()
	}
	them, king := p.Side().Other(), p.King()
	targets := rules.Reach(rules.Piece(rules.King), king).Or(rules.Reach(rules.NewPiece(them, rules.Knight), king))
	for _, kind := range [...]rules.Kind{rules.Lance, rules.Bishop, rules.Rook} {
		if p.Hand(p.Side()).Count(kind) > 0 {
			targets = targets.Or(rules.Reach(rules.NewPiece(them, kind), king))
		}
	}
	return targets
}

// next returns a node's next move, or NoMove.
func (e *Engine) next(n *node) rules.Move {
	k, p, quiets := &n.picker, &n.position, n.picker.quiets
	for {
		switch k.stage {
		case hashStage:
			k.stage++
			if k.hashMove != rules.NoMove && (quiets || p.InCheck() || p.IsCapture(k.hashMove)) {
				return k.hashMove
			}
		case listCaptures:
			if p.InCheck() {
				p.Generate(&k.list)
				k.counters = p.Control(p.Side())
				k.stage = evasionStage
			} else {
				p.GenerateCaptures(&k.list)
				k.stage++
			}
			e.rank(n, [2]rules.Move{})
		case captureStage:
			switch m := k.takeBest(); {
			case m == rules.NoMove && quiets:
				k.stage++
			case m == rules.NoMove:
				k.stage = losingStage
			case gains(p, m, -captureSlack) || len(k.losing) == cap(k.losing):
				return m
			default:
				k.losing = append(k.losing, m)
			}
		case firstKiller, secondKiller:
			m := n.killers[k.stage-firstKiller]
			k.stage++
			if quiets && m != rules.NoMove && m != k.hashMove && !p.IsCapture(m) && p.IsLegal(m) {
				return m
			}
		case listQuiets:
			if k.stage++; quiets {
				p.GenerateQuiets(&k.list, k.dropTargets(p))
				e.rank(n, n.killers)
			}
		case quietStage:
			if quiets && len(k.waiting) > 0 {
				return k.takeBest()
			}
			k.stage++
		case losingStage:
			if len(k.losing) == 0 {
				return rules.NoMove
			}
			m := k.losing[0]
			k.losing = k.losing[1:]
			return m
		default:
			return k.takeBest()
		}
	}
}

// rank scores the generated moves that have not been tried.
func (e *Engine) rank(n *node, tried [2]rules.Move) {
	k := &n.picker
	checksOnly, count := k.checksOnly && k.stage == quietStage, 0
	for _, m := range k.list.Moves() {
		if m != k.hashMove && m != tried[0] && m != tried[1] && (!checksOnly || looksLikeCheck(&n.position, m)) {
			k.room[count&indexMask] = ranked(e.promise(n, m))<<32 | ranked(m)<<16 | ranked(count)
			count++
		}
	}
	k.waiting = k.room[:count]
}

// promise scores a move for ordering.
func (e *Engine) promise(n *node, m rules.Move) int {
	p := &n.position
	score := 0
	if m.Promotes() {
		score = promotionBonus
	}
	if p.IsCapture(m) {
		return score + 3*maxHistory + 4*worth[p.At(m.To()).Kind()] - worth[p.Moved(m).Kind()]/8
	}
	away := int(distances[offset(p, m.To())])
	score += e.history.score(n, m) - distancePenalty*max(away, 2)
	if m.IsDrop() {
		score += dropBonus
	} else if m.From() != p.King() {
		score += approachBonus * (min(int(distances[offset(p, m.From())]), away+1) - away)
	} else if n.picker.counters&p.Around(m.To().Bitboard()) != 0 {
		score += counterBonus
	}
	if looksLikeCheck(p, m) {
		score += checkBonus
	}
	return score
}

func (k *picker) takeBest() rules.Move {
	if len(k.waiting) == 0 {
		return rules.NoMove
	}
	// Two running maxima keep the comparisons from waiting on each other.
	last := len(k.waiting) - 1
	best, other := k.waiting[last], k.waiting[0]
	for rest := k.waiting; len(rest) >= 2; rest = rest[2:] {
		best, other = max(best, rest[0]), max(other, rest[1])
	}
	best = max(best, other)
	index := int(best & indexMask)
	k.room[index], k.waiting = k.waiting[last].at(index), k.waiting[:last]
	return best.move()
}

// sortAll orders moves in place, with first, if it is among them, at the front.
func (e *Engine) sortAll(n *node, moves []rules.Move, first rules.Move) {
	order := n.picker.room[:len(moves)]
	for i, m := range moves {
		score := e.promise(n, m)
		if m == first {
			score = 1 << 20
		}
		order[i] = ranked(-score)<<32 | ranked(m)<<16
	}
	slices.Sort(order)
	for i, r := range order {
		moves[i] = r.move()
	}
}
