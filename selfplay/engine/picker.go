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
	// waiting holds the stage's untried moves, each below its score in one number.
	waiting []int32
	list    rules.MoveList
	room    [1024]int32
}

type stage uint8

const (
	hashStage stage = iota
	listCaptures
	captureStage
	firstKiller
	secondKiller
	listQuiets
	lastStage
)

// worth is what taking a piece gains: its place on the board and in the hand.
var worth = [16]int{
	rules.Pawn: 200, rules.Lance: 600, rules.Knight: 700, rules.Silver: 1000, rules.Bishop: 1600, rules.Rook: 1900,
	rules.Gold: 1100, rules.ProPawn: 650, rules.ProLance: 850, rules.ProKnight: 900, rules.ProSilver: 1050,
	rules.Horse: 1850, rules.Dragon: 2150,
}

func (k *picker) start(p *rules.Position, hashMove rules.Move) {
	if hashMove != rules.NoMove && !p.IsLegal(hashMove) {
		hashMove = rules.NoMove
	}
	k.stage, k.hashMove = hashStage, hashMove
}

// next returns a node's next move, or NoMove. Without quiets, a node that is
// not in check gives captures only.
func (e *Engine) next(n *node, quiets bool) rules.Move {
	k, p := &n.picker, &n.position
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
				k.stage = lastStage
			} else {
				p.GenerateCaptures(&k.list)
				k.stage++
			}
			e.rank(n, [2]rules.Move{})
		case captureStage:
			if len(k.waiting) > 0 || !quiets {
				return k.takeBest()
			}
			k.stage++
		case firstKiller, secondKiller:
			m := n.killers[k.stage-firstKiller]
			k.stage++
			if m != rules.NoMove && m != k.hashMove && !p.IsCapture(m) && p.IsLegal(m) {
				return m
			}
		case listQuiets:
			p.GenerateQuiets(&k.list, rules.AllSquares())
			e.rank(n, n.killers)
			k.stage++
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
	if !p.IsCapture(m) {
		return e.history.score(p, m)
	}
	return maxHistory + 8*worth[p.At(m.To()).Kind()] - worth[p.Moved(m).Kind()]/8
}

func (k *picker) takeBest() rules.Move {
	if len(k.waiting) == 0 {
		return rules.NoMove
	}
	best, at := k.waiting[0], 0
	for i, v := range k.waiting {
		if v > best {
			best, at = v, i
		}
	}
	last := len(k.waiting) - 1
	k.waiting[at], k.waiting = k.waiting[last], k.waiting[:last]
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
