package solver

import (
	"cmp"
	"context"
	"math"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/yield"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/memory"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
)

const (
	// MaxPlies is the longest line that the solver follows.
	MaxPlies = 500
	// MaxMemoryMB is the most memory that a solver may be given.
	MaxMemoryMB = 64 << 10
	// Signature is the node count of some fixed questions, so it changes when the search
	// does. Workers with another one would return other results.
	Signature = 84908
)

// Limits says what counts as a win, and when the solver stops. A zero field sets no limit.
type Limits struct {
	// ChecksOnly asks for a win in which the winner checks with every move.
	ChecksOnly bool
	// Plies asks for a win in at most so many plies.
	Plies int
	// AnyLength stops at the first proof, and does not look for the shortest.
	AnyLength bool
	Nodes     int64
	Time      time.Duration
	// OnProgress is called now and then with the nodes so far.
	OnProgress func(nodes int64)
}

// Outcome is what has been proved, for the side to move.
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Loss Outcome = "loss"
	// NoWin says that there is no win of the kind asked for.
	NoWin Outcome = "no_win"
	// Unknown says that a limit came first.
	Unknown Outcome = "unknown"
)

// Result is the answer to a question.
type Result struct {
	Outcome Outcome
	// Line runs to the end of the game, after a win or a loss. No defence lasts longer.
	Line []rules.Move
	// Shortest says that no win is shorter than Line.
	Shortest bool
	// Nodes counts the positions reached by making a move.
	Nodes int64

	game       *rules.Game
	winner     rules.Color
	checksOnly bool
	tree       *tree
}

// question is what a search tries to prove.
type question struct {
	attacker rules.Color
	// checksOnly says that the attacker must check with every move.
	checksOnly bool
}

func (q question) hash() uint64 {
	n := uint64(q.attacker) + 1
	if q.checksOnly {
		n += 4 << q.attacker
	}
	return mix(n)
}

// Solver is a search with its memory. It is for one goroutine at a time. No result
// depends on an earlier call.
type Solver struct {
	table     table
	treeBytes int
	// orDraw counts a draw by mutual perpetual check as the attacker's win. It serves the
	// questions about the start position in docs/solver.md.
	orDraw bool

	question
	game    *rules.Game
	limits  Limits
	watched []uint64 // the keys of the positions that are counted over the whole game

	path     repetition.Path
	stack    [MaxPlies + 1]frame
	children []value // of every node on the path
	list     rules.MoveList
	checks   []rules.Move

	nodes int64
	// pauseAt is the count at which this part of the work stops, and pollAt the next at which to look.
	pauseAt, pollAt int64
	stopped         bool
	done            <-chan struct{}
	deadline        time.Time
}

// New returns a solver whose table and proofs take about so many megabytes at most.
// It fails if the machine has no room for them.
func New(memoryMB int) (*Solver, error) {
	if memoryMB < 1 || memoryMB > MaxMemoryMB {
		return nil, input.Errorf("%d MB for the solver: give from 1 to %d", memoryMB, MaxMemoryMB)
	}
	bytes := memoryMB << 20
	return memory.Allocate("the solver", bytes, func() *Solver {
		return &Solver{table: newTable(bytes / 4 * 3), treeBytes: bytes / 4, path: repetition.NewPath(MaxPlies)}
	})
}

// begin forgets all earlier work, and starts on a game's current position.
func (s *Solver) begin(ctx context.Context, g *rules.Game, limits Limits) {
	limits.Nodes = cmp.Or(limits.Nodes, math.MaxInt64/2)
	if limits.Plies <= 0 || limits.Plies >= MaxPlies {
		limits.Plies = unbounded
	}
	s.game, s.limits, s.watched, s.nodes, s.done, s.deadline = g, limits, s.watched[:0], 0, ctx.Done(), time.Time{}
	s.table.forget()
	if limits.Time > 0 {
		s.deadline = time.Now().Add(limits.Time)
	}
	s.path.Reset(g)
	s.allow(limits.Nodes)
}

// allow lets the search go on for so many more nodes, within the limits.
func (s *Solver) allow(nodes int64) {
	s.pauseAt, s.pollAt, s.stopped = s.nodes+min(nodes, s.limits.Nodes-s.nodes), s.nodes, false
}

// exhausted reports whether a limit has been reached.
func (s *Solver) exhausted() bool {
	yield.IfDue()
	select {
	case <-s.done:
		return true
	default:
		return s.nodes >= s.limits.Nodes || !s.deadline.IsZero() && time.Now().After(s.deadline)
	}
}

// count counts a node, unless the search must stop.
func (s *Solver) count() bool {
	if s.nodes >= s.pollAt && !s.poll() {
		return false
	}
	s.nodes++
	return true
}

func (s *Solver) poll() bool {
	const interval = 4096
	if s.stopped = s.stopped || s.nodes >= s.pauseAt || s.exhausted(); s.stopped {
		return false
	}
	if s.limits.OnProgress != nil {
		s.limits.OnProgress(s.nodes)
	}
	s.pollAt = min(s.nodes+interval, s.pauseAt)
	return true
}
