package solver

import (
	"errors"
	"fmt"
	"io"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/proof"
)

// WriteProof writes the whole tree of a win or a loss, as proof.Verify reads it.
func (r *Result) WriteProof(w io.Writer) error {
	if r.game == nil {
		return errors.New("only a win or a loss has a proof")
	}
	if r.tree != nil && r.tree.size > proof.MaxMoves {
		return fmt.Errorf("the proof has %.0f moves, and a file may have %d", r.tree.size, proof.MaxMoves)
	}
	claim := proof.Claim{Game: r.game, Winner: r.winner, ChecksOnly: r.checksOnly, Plies: len(r.Line)}
	return proof.Write(w, claim, func(yield func(int, rules.Move) bool) { r.tree.walk(1, yield) })
}

// walk yields the tree's moves depth first, and reports whether yield wanted them all.
func (t *tree) walk(ply int, yield func(int, rules.Move) bool) bool {
	if t != nil {
		for _, b := range t.branches {
			if !yield(ply, b.move) || !b.next.walk(ply+1, yield) {
				return false
			}
		}
	}
	return true
}
