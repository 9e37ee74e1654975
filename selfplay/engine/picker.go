package engine

import "github.com/onekingshogi/oneking/rules"

// movePicker hands out a node's moves, likeliest first. It generates them in stages,
// since most nodes that fail high do so on one of the first.
type movePicker struct {
	stage    stage
	hashMove rules.Move
	// depth is the node's. At 0 or less, out of check, only captures that gain
	// something are wanted, and at 0 safe drops that check.
	depth int
	// pruning says that some move avoids a forced loss, so that unlikely ones may be left out. Then
	// checksOnly says that a quiet move is wanted only if it looks like a check.
	pruning, checksOnly bool
	rating              // of the last move
	// leastLogit is that below which the policy's moves are pruned, and leastQueued that below which they are left out.
	leastLogit, leastQueued int
	historyWeight           int
	// evasions counts them, once they are generated.
	evasions int
	// badCaptures holds the captures that lose material, which wait for the quiet moves.
	badCaptures    []rules.Move
	badCaptureRoom [64]rules.Move
	// deferred holds the moves that other threads were searching.
	deferred     []deferredMove
	deferredRoom [16]deferredMove
	// queue holds the stage's untried moves.
	queue moveQueue
}

// rating says whether a move was ranked by the policy, and gives its logit.
type rating struct {
	byPolicy bool
	logit    int
}

type stage uint8

const (
	hashStage stage = iota
	generateCaptures
	goodCaptureStage
	firstKiller
	secondKiller
	generateQuiets
	quietStage // with the bad captures
	// lastStage empties the queue: of evasions, drops that check, or unlikely drops if all else loses.
	lastStage
)

func (k *movePicker) start(p *rules.Position, hashMove rules.Move, depth int) {
	if hashMove != rules.NoMove && !p.IsLegal(hashMove) {
		hashMove = rules.NoMove
	}
	k.stage, k.hashMove, k.depth, k.badCaptures = hashStage, hashMove, depth, k.badCaptureRoom[:0]
	k.pruning, k.checksOnly, k.byPolicy, k.evasions = false, false, false, 0
}

// nextMove returns the next move at a ply, or NoMove.
func (s *searcher) nextMove(ply, alpha int) rules.Move {
	n := &s.stack[ply]
	k, p := &n.picker, &n.position
	for {
		switch k.stage {
		case hashStage:
			k.stage++
			if k.hashMove != rules.NoMove && (k.depth > 0 || p.InCheck() || p.IsCapture(k.hashMove)) {
				return k.hashMove
			}
		case generateCaptures:
			if p.GenerateForcing(&s.list, n.attacks()); p.InCheck() {
				k.stage, k.evasions = lastStage, len(s.list.Moves())
				s.queueEvasions(ply, s.list.Moves(), alpha)
			} else {
				k.stage++
				s.queueCaptures(n, s.list.Moves())
			}
		case goodCaptureStage:
			switch m, _ := k.queue.pop(); {
			case m == rules.NoMove && k.depth < 0:
				return m
			case m == rules.NoMove && k.depth == 0:
				k.stage = lastStage
				s.queueByPolicy(ply, safeDropChecks(n, n.quietsRoom[:0]), [3]rules.Move{}, alpha)
			case m == rules.NoMove:
				k.stage++
				s.chooseKillers(ply)
			case n.seeAtLeast(m, -s.params[seeGoodCapture]) || len(k.badCaptures) == cap(k.badCaptures):
				return m
			default:
				k.badCaptures = append(k.badCaptures, m)
			}
		case firstKiller, secondKiller:
			m := n.killers[k.stage-firstKiller]
			k.stage++
			if m != rules.NoMove && m != k.hashMove && !p.IsCapture(m) && p.IsLegal(m) {
				return m
			}
		case generateQuiets:
			k.stage++
			s.queueByPolicy(ply, append(s.likelyQuiets(n), k.badCaptures...), n.triedEarly(), alpha)
		case quietStage:
			var m rules.Move
			if m, k.logit = k.queue.pop(); m != rules.NoMove || k.pruning {
				return m
			}
			k.stage++
			s.queueByPolicy(ply, s.unlikelyDrops(n), n.triedEarly(), alpha)
		default:
			var m rules.Move
			m, k.logit = k.queue.pop()
			return m
		}
	}
}

// triedEarly returns the hash move and the killers, which count only if they take nothing.
func (n *node) triedEarly() [3]rules.Move {
	tried := [3]rules.Move{n.picker.hashMove}
	for i, m := range n.killers {
		if !n.position.IsCapture(m) {
			tried[i+1] = m
		}
	}
	return tried
}
