package engine

import (
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// hopelessLogit is the logit of a move that is not worth asking the policy about.
const hopelessLogit = -16 * policy.Scale

// sparse reports whether the board has fewer pieces than games ever leave. The policy has
// learnt nothing of such positions, and quiet waiting moves decide them. So no move is
// reduced there, or pruned by its logit or its distance from the King.
func sparse(p *rules.Position) bool { return p.Occupied().Count() < 10 }

// queueCaptures fills the node's queue with captures other than the hash move. The
// most valuable victims come first, and those near the King.
func (s *searcher) queueCaptures(n *node, moves []rules.Move) {
	p, queue := &n.position, &n.picker.queue
	queue.size = 0
	for _, m := range moves {
		if m == n.picker.hashMove {
			continue
		}
		piece, near := p.At(m.From()), &offsets[fromKing(p, m.To())]
		score := 4*pieceValue[p.At(m.To()).Kind()] - pieceValue[piece.Kind()]/8 - int(near.distance)*s.params[distancePenalty] +
			int(near.checkers>>(promoted(piece, m)%rules.NumPieces)&1)*s.params[checkBonus]
		if m.Promotes() {
			score += s.params[promotionBonus]
		}
		queue.push(score, m)
	}
	queue.finish()
}

// queueByPolicy fills the node's queue with moves that have not been tried, likeliest
// to raise alpha first. History adds what this search has learnt to what the policy knows.
func (s *searcher) queueByPolicy(ply int, moves []rules.Move, tried [3]rules.Move, alpha int) {
	n := &s.stack[ply]
	k, p := &n.picker, &n.position
	if k.historyWeight = s.params[historyWeight]; p.InCheck() {
		k.historyWeight = s.params[historyEvasionWeight]
	}
	k.queue.size, k.byPolicy, k.leastLogit, k.leastQueued = 0, !sparse(p), s.leastLogit(n), math.MinInt
	if k.pruning && k.byPolicy {
		k.leastQueued = k.leastLogit // the others would only be pruned
	}
	for _, m := range moves {
		switch {
		case m == tried[0] || m == tried[1] || m == tried[2]:
		case declinesPromotion(p, m):
			k.queue.pushIf(hopelessLogit >= k.leastQueued, hopelessLogit, m)
		default:
			if !n.policyLoaded {
				n.policy.Load(s.policy, p, n.attacks(), n.situation(alpha))
				n.policyLoaded = true
			}
			s.history.queue(n, m, n.policy.Logit(m))
		}
	}
	k.queue.finish()
}

// queue adds a move to the node's queue, with what history adds to its logit.
func (h *history) queue(n *node, m rules.Move, logit int) {
	k, p := &n.picker, &n.position
	if !p.IsCapture(m) {
		logit += h.sum(n, movingKind(p, m)%32, m.To()) * k.historyWeight >> 8
	}
	k.queue.pushIf(logit >= k.leastQueued, logit, m)
}

func (n *node) situation(alpha int) policy.Situation {
	return policy.Situation{Last: n.last, Took: n.took, Static: n.static, Alpha: alpha}
}

// queueEvasions fills the node's queue with evasions other than the hash move. Stepping
// straight back closes a cycle of checks, so a single other evasion comes first unrated.
func (s *searcher) queueEvasions(ply int, moves []rules.Move, alpha int) {
	n := &s.stack[ply]
	stepBack := rules.NoMove
	if n.last.To() == n.position.King() && !n.took {
		stepBack = rules.NewMove(n.last.To(), n.last.From(), false)
	}
	if len(moves) > 2 || len(moves) == 2 && !slices.Contains(moves, stepBack) {
		s.queueByPolicy(ply, moves, [3]rules.Move{n.picker.hashMove}, alpha)
		return
	}
	queue := &n.picker.queue
	queue.size = 0
	for _, m := range moves {
		switch m {
		case n.picker.hashMove:
		case stepBack:
			queue.push(hopelessLogit, m)
		default:
			queue.push(0, m)
		}
	}
	queue.finish()
}

// sortRootMoves orders moves in place, with first, if it is among them, at the front.
func (s *searcher) sortRootMoves(moves []rules.Move, first rules.Move) {
	n, rest := &s.stack[0], moves
	s.queueByPolicy(0, moves, [3]rules.Move{first}, n.static)
	if slices.Contains(moves, first) {
		moves[0], rest = first, moves[1:]
	}
	s.root.logits = s.root.logitRoom[:0]
	for i := range rest {
		var logit int
		rest[i], logit = n.picker.queue.pop()
		s.root.logits = append(s.root.logits, logit)
	}
}
