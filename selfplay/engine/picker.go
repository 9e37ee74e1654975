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
	// quiescent says that only captures that gain something are wanted.
	quiescent bool
	// generated counts the captures or evasions.
	generated int
	// losing holds the captures that lose material, which wait until last.
	losing []rules.Move
	parked [64]rules.Move
	// waiting holds the stage's untried moves.
	waiting ranking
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
	k.stage, k.hashMove, k.quiets, k.checksOnly, k.losing = hashStage, hashMove, quiets, false, k.parked[:0]
	k.quiescent = !quiets && !p.InCheck()
}

// wantChecksOnly drops the quiet moves that do not look like checks, so that
// they need not be scored or picked.
func (k *picker) wantChecksOnly(p *rules.Position) {
	k.checksOnly = true
	if k.stage == quietStage {
		k.waiting.keepChecks(p)
	}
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
func (e *Engine) next(n *node, alpha int) rules.Move {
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
				p.Generate(&e.list)
				k.stage = evasionStage
			} else {
				p.GenerateCaptures(&e.list)
				k.stage++
			}
			moves := e.list.Moves()
			k.generated = len(moves)
			if k.quiescent {
				if moves = slices.DeleteFunc(moves, func(m rules.Move) bool { return n.takesTooLittle(m, alpha) }); len(moves) == 0 {
					return rules.NoMove
				}
			}
			e.rank(n, moves, [3]rules.Move{k.hashMove}, false)
		case captureStage:
			switch m := k.waiting.take(); {
			case m == rules.NoMove && quiets:
				k.stage++
			case m == rules.NoMove && k.quiescent:
				return m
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
				p.GenerateQuiets(&e.list, k.dropTargets(p))
				e.rank(n, e.list.Moves(), [3]rules.Move{k.hashMove, n.killers[0], n.killers[1]}, k.checksOnly)
			}
		case quietStage:
			if quiets {
				if m := k.waiting.take(); m != rules.NoMove {
					return m
				}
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
			return k.waiting.take()
		}
	}
}
