package usi

import (
	"strconv"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	// defaultTime is the search time of a `go` that names no limit.
	defaultTime = time.Second
	// maxMillis caps a time at about eight years, so that sums cannot overflow.
	maxMillis = 1 << 38
)

// goCommand is the argument of `go`.
type goCommand struct {
	nodes, depth     int64
	times            times
	infinite, ponder bool
	// mate asks for the solver. Its time is in times.moveTime.
	mate bool
	// searchMoves holds the words after `searchmoves`. It is nil without that.
	searchMoves []string
}

// times are those of a `go` or a `ponderhit`, in milliseconds.
type times struct {
	moveTime         int64
	clock, increment [2]int64
	byoyomi          int64
	hasClock         bool
}

// openEnded reports whether only another command can end the search.
func (c *goCommand) openEnded() bool { return c.infinite || c.ponder }

// parseGo parses the arguments of `go`. Words that it cannot use are skipped, and listed in problems.
func parseGo(text string) (c goCommand, problems []string) {
	limits := map[string]*int64{"nodes": &c.nodes, "depth": &c.depth, "movetime": &c.times.moveTime}
	clocks := map[string]*int64{
		"btime": &c.times.clock[rules.Sente], "wtime": &c.times.clock[rules.Gote], "byoyomi": &c.times.byoyomi,
		"binc": &c.times.increment[rules.Sente], "winc": &c.times.increment[rules.Gote],
	}
	var unknown []string
	inMoves := false
	for words := strings.Fields(text); len(words) > 0; words = words[1:] {
		word := words[0]
		takesNumber, afterMove := limits[word] != nil || clocks[word] != nil, inMoves
		inMoves = false
		n, err := strconv.ParseInt(strings.Join(words[1:min(2, len(words))], ""), 10, 64) // the next word
		switch {
		case word == "searchmoves":
			c.searchMoves, inMoves = []string{}, true
		case word == "infinite":
			c.infinite = true
		case word == "mate":
			c.mate = true
			if err == nil {
				c.times.moveTime, words = max(n, 1), words[1:]
			}
		case word == "ponder":
			c.ponder = true
		case !takesNumber && afterMove:
			c.searchMoves, inMoves = append(c.searchMoves, word), true
		case !takesNumber:
			unknown = append(unknown, word)
		case err != nil:
			problems = append(problems, word+" needs a whole number after it")
		case limits[word] != nil:
			*limits[word], words = max(n, 1), words[1:] // to the search, zero would mean no limit
		case word == "btime" || word == "wtime":
			// A host that adds the increment after the move shows a debt against it.
			*clocks[word], c.times.hasClock, words = min(max(n, -maxMillis), maxMillis), true, words[1:]
		default:
			*clocks[word], c.times.hasClock, words = min(max(n, 0), maxMillis), true, words[1:]
		}
	}
	c.ponder = c.ponder && !c.mate
	if len(unknown) > 0 {
		problems = append(problems, "skipped "+input.Quote(strings.Join(unknown, " ")))
	}
	return c, problems
}

// budget returns the soft and hard limits of side's time, as in engine.Limits.
// A movetime is spent in full.
func (c *goCommand) budget(side rules.Color) (soft, hard time.Duration) {
	switch t := c.times; {
	case c.infinite:
		return 0, 0
	case t.moveTime > 0:
		return 0, millis(min(t.moveTime, maxMillis))
	case t.hasClock:
		return engine.Budget(engine.Clock{Remaining: millis(t.clock[side]), Increment: millis(t.increment[side]), Byoyomi: millis(t.byoyomi)})
	case c.nodes > 0 || c.depth > 0:
		return 0, 0
	}
	return 0, defaultTime
}

func millis(n int64) time.Duration { return time.Duration(n) * time.Millisecond }
