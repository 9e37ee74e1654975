package engine

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"
	"unsafe"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/memory"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/tt"
)

const (
	// MaxLines is the most lines that a search reports.
	MaxLines = 256
	// MaxDepth is the deepest iteration.
	MaxDepth = 100
	// MaxHashKB is the largest hash table: 16 GB.
	MaxHashKB = 16 << 20
	// MaxThreads is the most threads that search together.
	MaxThreads = 256

	defaultHashKB = 16 << 10
)

// Options configures an Engine.
type Options struct {
	Weights *eval.Weights
	// HashKB is the hash table's size in kilobytes. Zero means 16 MB.
	HashKB int
	Params Params
	// Threads is how many threads search each position together. Zero means one.
	// With more, a search is not repeatable, and Limits.Nodes bounds their sum.
	Threads int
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

// CheckHash returns an error unless there is memory for that many more hash tables of a size.
func CheckHash(kilobytes, tables int) error {
	return memory.Check("hash tables", kilobytes*tables<<10)
}

// Limits says when a search stops, and what it reports. A zero field sets no limit.
type Limits struct {
	Nodes int64
	Depth int
	Time  time.Duration
	// SoftTime is the time after which no new iteration starts. It stretches while
	// the best move keeps changing. Budget gives both times for a clock.
	SoftTime time.Duration
	// Lines is the number of best lines wanted, at least 1 and at most MaxLines.
	Lines int
	// Margin, if positive, leaves out lines that score more than this below the
	// best, which is cheaper than scoring them.
	Margin int
	// RootMoves keeps the search to these moves. Those that are illegal are ignored,
	// and if none is left, every move is searched.
	RootMoves []rules.Move
	// OnIteration is called after each finished depth, on the goroutine that called Search.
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
	shared   shared
	searcher *searcher // the main thread
	helpers  []*searcher
	// rules is what the hash table's entries were found under.
	rules rules.Rules
}

// shared is the state that belongs to no one thread of a search.
type shared struct {
	weights *eval.Weights
	params  Params
	hash    tt.Table
	busy    *busyTable

	// These describe the search in progress.
	limits Limits
	began  time.Time
	done   <-chan struct{}
	// claimedNodes is how much of a node limit the threads have taken, and
	// helperNodes how many nodes the helpers have reported.
	claimedNodes, helperNodes atomic.Int64
	stopHelpers               atomic.Bool
}

// New returns an engine that knows nothing of any game. It takes all of its memory
// now, so that its first search is as fast as any other.
func New(o Options) (*Engine, error) {
	switch {
	case o.Weights == nil:
		return nil, errors.New("an engine needs weights")
	case o.HashKB < 0 || o.HashKB > MaxHashKB:
		return nil, input.Errorf("a hash table of %d KB: the limit is %d MB", o.HashKB, MaxHashKB>>10)
	case o.Threads < 0 || o.Threads > MaxThreads:
		return nil, input.Errorf("%d threads: give 1 to %d", o.Threads, MaxThreads)
	}
	o.HashKB, o.Threads = cmp.Or(o.HashKB, defaultHashKB), cmp.Or(o.Threads, 1)
	bytes := o.HashKB<<10 + o.Threads*int(unsafe.Sizeof(searcher{}))
	e, err := memory.Allocate("a search's tables", bytes, o.build)
	if err != nil {
		return nil, err
	}
	e.shared.hash.Prefault()
	e.NewGame()
	return e, nil
}

func (o Options) build() *Engine {
	e := &Engine{shared: shared{weights: o.Weights, params: o.Params, hash: tt.New(o.HashKB, o.Threads > 1)}}
	if o.Threads > 1 {
		e.shared.busy = new(busyTable)
	}
	e.searcher = newSearcher(&e.shared)
	for range o.Threads - 1 {
		helper := newSearcher(&e.shared)
		helper.isHelper = true
		e.helpers = append(e.helpers, helper)
	}
	return e
}

// NewGame forgets all earlier searches.
func (e *Engine) NewGame() {
	e.shared.hash.NewGame()
	e.searcher.clear()
	for _, helper := range e.helpers {
		helper.clear()
	}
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
	e.shared.limits, e.shared.began, e.shared.done = limits, time.Now(), ctx.Done()
	e.shared.hash.NewSearch()
	e.shared.claimedNodes.Store(0)
	e.searcher.setTraining(policy.TrainingOf(ctx))
	e.searcher.setRoot(g)
	if len(e.helpers) > 0 {
		return e.searchWithHelpers(g)
	}
	return e.searcher.iterativeDeepening()
}
