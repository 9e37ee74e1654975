package solver

import (
	"errors"
	"fmt"
	"io"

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
	out := proof.NewWriter(w, proof.Claim{Game: r.game, Winner: r.winner, ChecksOnly: r.checksOnly, Plies: len(r.Line)})
	r.tree.write(out, 1)
	return out.Close()
}

func (t *tree) write(out *proof.Writer, ply int) {
	if t == nil {
		return
	}
	for _, b := range t.branches {
		out.Move(ply, b.move)
		b.next.write(out, ply+1)
	}
}
