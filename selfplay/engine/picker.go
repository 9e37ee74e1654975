package engine

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// movePicker hands out a node's moves, likeliest first. It generates them in stages,
// since most nodes that fail high do so on one of the first.
type movePicker struct {
	stage    stage
	hashMove rules.Move
	// quiets says whether moves that take nothing are wanted, and checksOnly that
	// they are only if they look like checks. Evasions always are.
	quiets, checksOnly bool
	// quiescent says that only captures that gain something are wanted.
	quiescent bool
	// generated counts the captures or evasions.
	generated int
	// badCaptures holds the captures that lose material, which wait until last.
	badCaptures    []rules.Move
	badCaptureRoom [64]rules.Move
	// queue holds the stage's untried moves.
	queue moveQueue
}

type stage uint8

const (
	hashStage stage = iota
	generateCaptures
	goodCaptureStage
	firstKiller
	secondKiller
	generateQuiets
	quietStage
	badCaptureStage
	evasionStage
)

func (k *movePicker) start(p *rules.Position, hashMove rules.Move, quiets bool) {
	if hashMove != rules.NoMove && !p.IsLegal(hashMove) {
		hashMove = rules.NoMove
	}
	k.stage, k.hashMove, k.quiets, k.checksOnly, k.badCaptures = hashStage, hashMove, quiets, false, k.badCaptureRoom[:0]
	k.quiescent = !quiets && !p.InCheck()
}

// wantChecksOnly drops the quiet moves that do not look like checks, so that
// they need not be scored or picked.
func (k *movePicker) wantChecksOnly(p *rules.Position) {
	k.checksOnly = true
	if k.stage == quietStage {
		k.queue.keepChecks(p)
	}
}

// dropTargets returns the squares on which a wanted drop may be.
func (k *movePicker) dropTargets(p *rules.Position) rules.Bitboard {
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

// nextMove returns a node's next move, or NoMove.
func (s *searcher) nextMove(n *node, alpha int) rules.Move {
	k, p, quiets := &n.picker, &n.position, n.picker.quiets
	for {
		switch k.stage {
		case hashStage:
			k.stage++
			if k.hashMove != rules.NoMove && (quiets || p.InCheck() || p.IsCapture(k.hashMove)) {
				return k.hashMove
			}
		case generateCaptures:
			if p.InCheck() {
				p.Generate(&s.list)
				k.stage = evasionStage
			} else {
				p.GenerateCaptures(&s.list)
				k.stage++
			}
			moves := s.list.Moves()
			k.generated = len(moves)
			if k.quiescent {
				if moves = slices.DeleteFunc(moves, func(m rules.Move) bool { return s.deltaPrunes(n, m, alpha) }); len(moves) == 0 {
					return rules.NoMove
				}
			}
			s.scoreMoves(n, moves, [3]rules.Move{k.hashMove}, false)
		case goodCaptureStage:
			switch m := k.queue.pop(); {
			case m == rules.NoMove && quiets:
				k.stage++
			case m == rules.NoMove && k.quiescent:
				return m
			case m == rules.NoMove:
				k.stage = badCaptureStage
			case seeAtLeast(p, m, -s.params[seeGoodCapture]) || len(k.badCaptures) == cap(k.badCaptures):
				return m
			default:
				k.badCaptures = append(k.badCaptures, m)
			}
		case firstKiller, secondKiller:
			m := n.killers[k.stage-firstKiller]
			k.stage++
			if quiets && m != rules.NoMove && m != k.hashMove && !p.IsCapture(m) && p.IsLegal(m) {
				return m
			}
		case generateQuiets:
			if k.stage++; quiets {
				p.GenerateQuiets(&s.list, k.dropTargets(p))
				s.scoreMoves(n, s.list.Moves(), [3]rules.Move{k.hashMove, n.killers[0], n.killers[1]}, k.checksOnly)
			}
		case quietStage:
			if quiets {
				if m := k.queue.pop(); m != rules.NoMove {
					return m
				}
			}
			k.stage++
		case badCaptureStage:
			if len(k.badCaptures) == 0 {
				return rules.NoMove
			}
			m := k.badCaptures[0]
			k.badCaptures = k.badCaptures[1:]
			return m
		default:
			return k.queue.pop()
		}
	}
}
