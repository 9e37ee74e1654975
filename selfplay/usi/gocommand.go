package usi

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

const (
	// defaultTime is the search time of a `go` that names no limit.
	defaultTime = time.Second
	// movesToGo is the number of moves that the remaining time is divided among.
	movesToGo = 25
	// moveOverhead is time held back for the move to reach the host.
	moveOverhead = 50 * time.Millisecond
	// maxMillis caps a time at about eight years, so that sums cannot overflow.
	maxMillis = 1 << 38
)

// goCommand is the argument of `go`.
type goCommand struct {
	nodes, depth     int64
	moveTime         int64 // like all times here, in milliseconds
	clock, increment [2]int64
	byoyomi          int64
	hasClock         bool
	infinite, ponder bool
}

// parseGo parses the arguments of `go`. Words that it cannot use are skipped, and listed in problems.
func parseGo(text string) (c goCommand, problems []string) {
	limits := map[string]*int64{"nodes": &c.nodes, "depth": &c.depth, "movetime": &c.moveTime}
	clocks := map[string]*int64{
		"btime": &c.clock[rules.Sente], "wtime": &c.clock[rules.Gote], "byoyomi": &c.byoyomi,
		"binc": &c.increment[rules.Sente], "winc": &c.increment[rules.Gote],
	}
	var unknown []string
	for words := strings.Fields(text); len(words) > 0; words = words[1:] {
		word := words[0]
		switch {
		case word == "infinite":
			c.infinite = true
		case word == "ponder":
			c.ponder = true
		case limits[word] == nil && clocks[word] == nil:
			unknown = append(unknown, word)
		default:
			n, err := strconv.ParseInt(strings.Join(words[1:min(2, len(words))], ""), 10, 64)
			if err != nil {
				problems = append(problems, fmt.Sprintf("%s needs a whole number after it", word))
				continue
			}
			words = words[1:]
			if limit := limits[word]; limit != nil {
				*limit = max(n, 1) // to the search, zero would mean no limit
			} else {
				*clocks[word], c.hasClock = min(max(n, 0), maxMillis), true
			}
		}
	}
	if len(unknown) > 0 {
		problems = append(problems, "skipped "+input.Quote(strings.Join(unknown, " ")))
	}
	return c, problems
}

// budget returns how long side may think, or 0 if time sets no limit. A
// movetime is spent in full; a clock is never run down to nothing.
func (c *goCommand) budget(side rules.Color) time.Duration {
	switch {
	case c.infinite:
		return 0
	case c.moveTime > 0:
		return millis(min(c.moveTime, maxMillis))
	case !c.hasClock && (c.nodes > 0 || c.depth > 0):
		return 0
	case !c.hasClock:
		return defaultTime
	}
	// Hosts differ on whether the increment can be spent before it is earned.
	available := millis(c.clock[side] + c.byoyomi)
	if available == 0 {
		available = millis(c.increment[side])
	}
	share := millis(c.clock[side])/movesToGo + millis(c.increment[side]+c.byoyomi)
	return max(min(share, available-min(moveOverhead, available/5)), time.Millisecond)
}

func millis(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
