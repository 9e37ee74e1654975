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
	// quiets says whether moves that take nothing are wanted. Evasions always are.
	quiets bool
	// counters holds, in check, where a King move would check back.
	counters rules.Ring
	// waiting holds the stage's untried moves, each below its score in one number.
	waiting []int32
	// losing holds the captures that lose material, which wait until last.
	losing []rules.Move
	list   rules.MoveList
	parked [64]rules.Move
	room   [1024]int32
}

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
	k.stage, k.hashMove, k.quiets, k.losing = hashStage, hashMove, quiets, k.parked[:0]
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
				p.GenerateQuiets(&k.list, rules.AllSquares())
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
	k.waiting = k.room[:0]
	for _, m := range k.list.Moves() {
		if m != k.hashMove && m != tried[0] && m != tried[1] {
			k.waiting = append(k.waiting, int32(e.promise(n, m))<<16|int32(m))
		}
	}
}

// promise scores a move for ordering, within 16 bits.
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
	best := slices.Max(k.waiting)
	last := len(k.waiting) - 1
	k.waiting[slices.Index(k.waiting, best)], k.waiting = k.waiting[last], k.waiting[:last]
	return rules.Move(best)
}

// sortAll orders moves in place, with first, if it is among them, at the front.
func (e *Engine) sortAll(n *node, moves []rules.Move, first rules.Move) {
	ranked := n.picker.room[:len(moves)]
	for i, m := range moves {
		score := e.promise(n, m)
		if m == first {
			score = 1<<15 - 1
		}
		ranked[i] = int32(-score)<<16 | int32(m)
	}
	slices.Sort(ranked)
	for i, v := range ranked {
		moves[i] = rules.Move(v)
	}
}
