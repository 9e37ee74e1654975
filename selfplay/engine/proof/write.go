package proof

import (
	"bufio"
	"fmt"
	"io"
	"iter"

	"github.com/onekingshogi/oneking/rules"
)

const (
	format  = "oneking-proof"
	version = "1"
	// MaxMoves is the most moves that a proof may have.
	MaxMoves = 100_000_000
)

// Claim is what a proof proves.
type Claim struct {
	// Game ends in the position that is won.
	Game   *rules.Game
	Winner rules.Color
	// ChecksOnly says that the winner checks with every move.
	ChecksOnly bool
	// Plies is the length of the longest variation.
	Plies int
}

// Write writes the proof of a claim. Tree yields each move with its ply, from 1, in depth-first order.
func Write(w io.Writer, c Claim, tree iter.Seq2[int, rules.Move]) error {
	moves := "any"
	if c.ChecksOnly {
		moves = "checks"
	}
	out := bufio.NewWriter(w) // it keeps its first error for Flush
	fmt.Fprintf(out, "%s %s\nrules %s\nposition %s\nwinner %s\nmoves %s\nplies %d",
		format, version, c.Game.Position().Rules(), c.Game, c.Winner, moves, c.Plies)
	lastPly := -1
	for ply, m := range tree {
		if ply != lastPly+1 {
			fmt.Fprintf(out, "\n%d", ply)
		}
		_, _ = out.Write(m.Append(append(out.AvailableBuffer(), ' ')))
		lastPly = ply
	}
	fmt.Fprintln(out)
	return out.Flush()
}
