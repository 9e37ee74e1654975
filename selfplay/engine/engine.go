package engine

import (
	"context"
	"errors"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

const (
	// MaxLines is the most lines that a search reports.
	MaxLines = 256
	// MaxDepth is the deepest iteration.
	MaxDepth = 100
	// MaxHashKB is the largest hash table: 16 GB.
	MaxHashKB = 16 << 20

	defaultHashKB = 16 << 10
)

// Options configures an Engine.
type Options struct {
	Weights *eval.Weights
	// HashKB is the hash table's size in kilobytes. Zero means 16 MB.
	HashKB int
}

// HashFor returns a hash size for a number of nodes a move: enough to keep the
// last few searches, and no more, since a small table stays in the cache.
// Zero nodes means no node limit.
func HashFor(nodes int64) int {
	if nodes <= 0 {
		return defaultHashKB
	}
	return int(max(16, min(nodes/8, defaultHashKB)))
}

// Limits says when a search stops, and what it reports. A zero field sets no limit.
type Limits struct {
	Nodes int64
	Depth int
	Time  time.Duration
	// Lines is the number of best lines wanted, at least 1 and at most MaxLines.
	Lines int
	// Margin, if positive, leaves out lines that score more than this below the
	// best, which is cheaper than scoring them.
	Margin int
	// OnIteration is called after each finished depth.
	OnIteration func(Result)
}

// Line is a move with the play expected after it, and its score for the side to move.
type Line struct {
	Score int
	Moves []rules.Move
}

// Result is what a search found.
type Result struct {
	// Lines holds the best first. It is empty only if the game is over, and valid
	// until the engine searches on.
	Lines []Line
	// Depth is the deepest finished iteration.
	Depth   int
	Nodes   int64
	Elapsed time.Duration
}

// Engine is a search with its memory. It is for one goroutine at a time.
type Engine struct {
	evaluator *eval.Evaluator
	table     table
	history   history
	path      path
	root      root
	stack     [maxPly + 1]node
	list      rules.MoveList // moves on their way to a ranking

	// rules is what the table's entries were found under.
	rules rules.Rules

	iteration int
	nodes     int64
	nextPoll  int64
	stopped   bool
	limits    Limits
	began     time.Time
	done      <-chan struct{}
}

// node is the state of one ply.
type node struct {
	position rules.Position
	static   int
	// control holds the King's neighbours that the side to move attacks. In check, a
	// King move to one checks back.
	control rules.Ring
	// dependsOn is the earliest index of the path that the node's score rests on.
	dependsOn int
	// floor is the earliest index of the path that counts for repetition.
	floor int
	// context stands for the move that led here, in the history's table of replies.
	context uint16
	// tried counts the moves searched, and failed holds the quiet ones that refuted nothing.
	tried      int
	failed     []rules.Move
	failedRoom [128]rules.Move
	killers    [2]rules.Move
	pvSize     int
	pv         [maxPly]rules.Move
	picker     picker
}

// New returns an engine that knows nothing of any game.
func New(o Options) (*Engine, error) {
	if o.Weights == nil {
		return nil, errors.New("an engine needs weights")
	}
	if o.HashKB < 0 || o.HashKB > MaxHashKB {
		return nil, input.Errorf("a hash table of %d KB: the limit is %d MB", o.HashKB, MaxHashKB>>10)
	}
	if o.HashKB == 0 {
		o.HashKB = defaultHashKB
	}
	e := &Engine{evaluator: eval.NewEvaluator(o.Weights), table: newTable(o.HashKB)}
	e.path.steps = make([]step, rules.MaxGamePlies+maxPly+1)
	return e, nil
}

// NewGame forgets all earlier searches.
func (e *Engine) NewGame() {
	clear(e.table.entries)
	e.table.age = 0
	e.history = history{}
}

// Search finds the best lines in a game's current position. It returns what it
// has when a limit is reached or ctx ends, and sooner if the result is certain.
func (e *Engine) Search(ctx context.Context, g *rules.Game, limits Limits) Result {
	if g.Result() != rules.Ongoing {
		return Result{}
	}
	if r := g.Position().Rules(); r != e.rules {
		e.rules = r
		e.NewGame()
	}
	limits.Lines = max(1, min(limits.Lines, MaxLines))
	if limits.Depth <= 0 || limits.Depth > MaxDepth {
		limits.Depth = MaxDepth
	}
	e.limits, e.began, e.done = limits, time.Now(), ctx.Done()
	e.nodes, e.nextPoll, e.stopped = 0, 0, false
	e.table.age += 4
	e.path.reset(g)
	e.stack[0].position = *g.Position()
	return e.deepen()
}

// poll stops the search if a limit is reached, and says when to look again.
func (e *Engine) poll() {
	const interval = 256
	e.nextPoll = e.nodes + interval
	if limit := e.limits.Nodes; limit > 0 {
		e.nextPoll = min(e.nextPoll, limit)
		e.stopped = e.nodes >= limit
	}
	if e.nodes == 0 {
		return // even a search that is too late looks at some moves
	}
	select {
	case <-e.done:
		e.stopped = true
	default:
		e.stopped = e.stopped || e.limits.Time > 0 && time.Since(e.began) >= e.limits.Time
	}
}

// play makes a move from a ply, or passes for NoMove. It reports false if the search must stop instead.
func (e *Engine) play(ply int, m rules.Move) bool {
	if e.nodes >= e.nextPoll {
		if e.poll(); e.stopped {
			return false
		}
	}
	e.nodes++
	n, next := &e.stack[ply], &e.stack[ply+1]
	if m == rules.NoMove {
		n.position.Pass(&next.position)
		next.floor, next.context = e.path.root+ply+1, 0
	} else {
		prefetch(e.table.slot(n.position.KeyAfter(m)))
		n.position.Play(m, &next.position)
		next.floor, next.context = n.floor, replyContext(&n.position, m)
	}
	e.path.set(e.path.root+ply+1, next.position.Key(), next.position.InCheck())
	return true
}

// extendPV makes a node's line its move followed by the child's line.
func (n *node) extendPV(m rules.Move, child *node) {
	n.pv[0] = m
	n.pvSize = 1 + copy(n.pv[1:], child.pv[:child.pvSize])
}
