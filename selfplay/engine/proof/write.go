package proof

import (
	"bufio"
	"fmt"
	"io"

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

// Writer writes a proof.
type Writer struct {
	out     *bufio.Writer // it keeps its first error for Close
	lastPly int
}

// NewWriter starts the proof of a claim.
func NewWriter(w io.Writer, c Claim) *Writer {
	moves := "any"
	if c.ChecksOnly {
		moves = "checks"
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%s %s\nrules %s\nposition %s\nwinner %s\nmoves %s\nplies %d",
		format, version, c.Game.Position().Rules(), c.Game, c.Winner, moves, c.Plies)
	return &Writer{out: out, lastPly: -1}
}

// Move adds the next move of the tree, in depth-first order. The first ply is 1.
func (w *Writer) Move(ply int, m rules.Move) {
	if ply != w.lastPly+1 {
		fmt.Fprintf(w.out, "\n%d", ply)
	}
	_, _ = w.out.Write(m.Append(append(w.out.AvailableBuffer(), ' ')))
	w.lastPly = ply
}

// Close ends the proof, and returns the first error in writing it.
func (w *Writer) Close() error {
	fmt.Fprintln(w.out)
	return w.out.Flush()
}
