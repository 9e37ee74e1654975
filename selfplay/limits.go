package selfplay

import (
	"fmt"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// The greatest limits of one move's search.
const (
	MaxNodes    = 10_000_000_000
	MaxDepth    = 60
	MaxMoveTime = time.Hour
)

// Nominal speeds and lengths. Sizes are derived from these, so they never depend on a clock.
const (
	nodesPerMillisecond = 3000
	pliesPerGame        = 90
	shardMilliseconds   = 15_000
	// maxShardGames bounds a shard's memory when games are very quick.
	maxShardGames = 2000
)

// Limits bound the search for each move, which stops at the first that it
// reaches. Zero is no limit, and at least one must be set.
type Limits struct {
	Nodes    int64         `json:"nodes,omitempty"`
	Depth    int           `json:"depth,omitempty"`
	MoveTime time.Duration `json:"movetime,omitempty"`
	// Clock is for a whole game, which a player loses by overrunning it.
	Clock TimeControl `json:"tc,omitzero"`
}

// String describes the limits, as in "1000 nodes".
func (l Limits) String() string {
	var parts []string
	if l.Nodes > 0 {
		parts = append(parts, words.Count(l.Nodes, "node"))
	}
	if l.Depth > 0 {
		parts = append(parts, fmt.Sprintf("depth %d", l.Depth))
	}
	if l.MoveTime > 0 {
		parts = append(parts, l.MoveTime.String())
	}
	if l.Clock.isSet() {
		parts = append(parts, fmt.Sprintf("%v s on the clock", l.Clock))
	}
	return strings.Join(parts, " or ")
}

// phrase describes the limits as those of a player, as in "1000 nodes a move".
func (l Limits) phrase() string {
	if l.Clock.isSet() {
		return l.String()
	}
	return l.String() + " a move"
}

func (l Limits) validate() error {
	switch {
	case l == Limits{}:
		return input.Errorf("a search needs a limit: give nodes, a depth or a time for each move")
	case l.Nodes < 0 || l.Nodes > MaxNodes:
		return input.Errorf("nodes is %d: give 1 to %d", l.Nodes, int64(MaxNodes))
	case l.Depth < 0 || l.Depth > MaxDepth:
		return input.Errorf("depth is %d: give 1 to %d", l.Depth, MaxDepth)
	case l.MoveTime < 0 || l.MoveTime > MaxMoveTime:
		return input.Errorf("movetime is %v: give up to %v", l.MoveTime, MaxMoveTime)
	case l.Clock.isSet() && l.MoveTime > 0:
		return input.Errorf("a search has both a clock and a time for each move: give one")
	case l.Clock.isSet():
		return l.Clock.validate()
	}
	return nil
}

func (l Limits) search() engine.Limits {
	return engine.Limits{Nodes: l.Nodes, Depth: l.Depth, Time: l.MoveTime}
}

// cost returns roughly how many nodes a move takes.
func (l Limits) cost() int64 {
	cost := int64(MaxNodes)
	if l.Nodes > 0 {
		cost = l.Nodes
	}
	if l.Depth > 0 {
		cost = min(cost, 100<<min(l.Depth, 30))
	}
	if l.timed() {
		perMove := l.MoveTime + l.Clock.Base/(pliesPerGame/2) + l.Clock.Increment
		cost = min(cost, max(perMove.Milliseconds(), 1)*nodesPerMillisecond)
	}
	return cost
}

func (l Limits) timed() bool { return l.MoveTime > 0 || l.Clock.isSet() }

// shardGames returns how many games make a shard: about fifteen seconds of one worker's
// play, estimated from the limits alone. A match's shards hold whole pairs.
func shardGames(players []Player) int {
	var round int64 // the nodes of as many games as there are players
	for _, p := range players {
		round += pliesPerGame * p.Limits.cost()
	}
	rounds := max(shardMilliseconds*nodesPerMillisecond/round, 1)
	return min(int(rounds)*len(players), maxShardGames)
}
