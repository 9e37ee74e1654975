package engine

import (
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/yield"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/tt"
)

// searcher is the state of one thread of a search.
type searcher struct {
	shared *shared
	// These three are copied from shared, to spare each node a pointer.
	hash   tt.Table
	busy   *busyTable
	params [numParams]int

	isHelper  bool
	iteration int
	nodes     int64
	// reported is how many of a helper's nodes are counted in shared.helperNodes.
	reported int64
	nextPoll int64
	stopped  bool

	evaluator   *eval.Evaluator
	evalCache   evalCache
	corrections corrections
	policy      *policy.Network
	training    *policy.Training // nil in play
	history     history
	path        repetition.Path
	root        root
	stack       [maxPly + 1]node
	list        rules.MoveList // generated moves, until they are scored
}

// node is the state of one ply.
type node struct {
	position rules.Position
	// maps holds the position's attacks if mapped is set. Read it through attacks.
	maps   rules.AttackMaps
	mapped bool
	// last is the move that led here, if any, and took says whether it was a capture.
	last rules.Move
	took bool
	// static is the evaluation. In check it is an estimate: the last one, and what was taken since.
	static int
	// control holds the King's neighbours that the side to move attacks, unless it is in check.
	control rules.Ring
	// dependsOn is the earliest ply of the path that the node's score rests on.
	dependsOn int
	// floor is the earliest ply that counts for repetition: none before a null move does.
	floor int
	// continuation stands for the move that led here, in the continuation history.
	continuation uint16
	// moveCount counts the moves searched, and quietsTried holds the quiet ones that caused no cut-off.
	moveCount   int
	quietsTried []rules.Move
	quietsRoom  [128]rules.Move
	killers     [2]rules.Move
	pvSize      int
	pv          [maxPly]rules.Move
	// policyLoaded says that policy stands for this position.
	policyLoaded bool
	picker       movePicker
	policy       policy.Node
}

// attacks returns the node's attack maps. They are built once, for the evaluation,
// the policy, static exchange and the generation of moves.
func (n *node) attacks() *rules.AttackMaps {
	if !n.mapped {
		n.maps.Load(&n.position)
		n.mapped = true
	}
	return &n.maps
}

func newSearcher(shared *shared) *searcher {
	return &searcher{
		shared: shared, busy: shared.busy, params: shared.params.values(),
		evaluator: eval.NewEvaluator(shared.weights), policy: policy.Shipped(), path: repetition.NewPath(maxPly),
	}
}

// clear forgets what earlier searches taught.
func (s *searcher) clear() {
	s.history, s.corrections, s.evalCache = history{}, corrections{}, evalCache{}
	for i := range s.stack {
		s.stack[i].killers = [2]rules.Move{}
	}
}

// setRoot prepares to search a game's current position.
func (s *searcher) setRoot(g *rules.Game) {
	s.hash = s.shared.hash
	s.nodes, s.reported, s.nextPoll, s.stopped = 0, 0, 0, false
	s.path.Reset(g)
	n := &s.stack[0]
	n.position, n.floor, n.mapped, n.policyLoaded = *g.Position(), repetition.WholeGame, false, false
	n.static = s.evaluator.Evaluate(&n.position)
}

// poll stops the search if a limit is reached, and says when to look again.
// Under a node limit, a thread claims the nodes that it will search until then.
func (s *searcher) poll() {
	const interval = 256
	limits := &s.shared.limits
	s.nextPoll = s.nodes + interval
	if limits.Nodes > 0 {
		left := limits.Nodes - (s.shared.claimedNodes.Add(interval) - interval)
		s.nextPoll = s.nodes + min(interval, left)
		s.stopped = left <= 0
	}
	if s.isHelper {
		s.reportNodes()
		s.stopped = s.stopped || s.shared.stopHelpers.Load()
	} else if s.nodes == 0 {
		return // even a search that is too late looks at some moves
	}
	yield.IfDue()
	select {
	case <-s.shared.done:
		s.stopped = true
	default:
		s.stopped = s.stopped || limits.Time > 0 && time.Since(s.shared.began) >= limits.Time
	}
}

// makeMove plays a move from a ply, or the null move for NoMove. It reports false
// if the search must stop instead.
func (s *searcher) makeMove(ply int, m rules.Move) bool {
	if s.nodes >= s.nextPoll {
		if s.poll(); s.stopped {
			return false
		}
	}
	s.nodes++
	n, next := &s.stack[ply], &s.stack[ply+1]
	next.last, next.took, next.static, next.policyLoaded = m, false, -n.static, false
	if m == rules.NoMove {
		n.position.Pass(&next.position)
		next.floor, next.continuation = ply+1, 0
	} else {
		key := n.position.KeyAfter(m)
		s.hash.Prefetch(key, s.evalCache.entry(key))
		taken := n.position.At(m.To())
		next.took, next.static = taken != rules.NoPiece, next.static-pieceValue[taken.Kind()]
		n.position.Play(m, &next.position)
		next.floor, next.continuation = n.floor, continuationBase(&n.position, m)
	}
	// A null move, and a King move that takes nothing, change no attack.
	if next.mapped = n.mapped && (m == rules.NoMove || m.From() == n.position.King() && !next.took); next.mapped {
		next.maps = n.maps
	}
	s.path.Set(ply+1, next.position.Key(), next.position.InCheck())
	return true
}

// extendPV makes a node's line its move followed by the child's line.
func (n *node) extendPV(m rules.Move, child *node) {
	n.pv[0] = m
	n.pvSize = 1 + copy(n.pv[1:], child.pv[:child.pvSize])
}
