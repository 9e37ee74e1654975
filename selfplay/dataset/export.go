package dataset

import (
	"bufio"
	"context"
	"io"

	"github.com/onekingshogi/oneking/selfplay/dataset/internal/gametext"
)

// Export writes a "# rules:" line, then a game a line: its POSITION, a tab, its
// result, a tab, its termination. Import reads that back. Scores and the counts
// of opening plies are left out. If a file is damaged, nothing is written.
func (d *Dataset) Export(ctx context.Context, w io.Writer, options ScanOptions) error {
	// Check first: a program reading from a pipe could take a list that was cut short for a whole one.
	damages, err := d.checkHashes(ctx, options.Workers)
	if err != nil {
		return err
	}
	if len(damages) > 0 {
		return d.damageError(&damages[0])
	}
	out := bufio.NewWriterSize(w, 64<<10)
	line := gametext.AppendRules(nil, d.header.Spec.Rules)
	_, _ = out.Write(line) // a bufio.Writer keeps its error for the next call
	done, total := 0, d.Games()
	err = d.Each(ctx, func(g *Game) error {
		if done++; options.Progress != nil && (done%1024 == 0 || done == total) {
			options.Progress(done, total)
		}
		line = gametext.Append(line[:0], gametext.Game{Start: g.Start, Moves: g.Moves, Result: g.Result, Termination: g.Termination})
		_, err := out.Write(line)
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
