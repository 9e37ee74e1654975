package dataset

import (
	"bufio"
	"context"
	"fmt"
	"io"
)

// Export writes a "# rules:" line, then a game a line: its POSITION, a tab, its
// result, a tab, its termination. Import reads that back. Scores and the counts
// of opening plies are left out. If a file is damaged, nothing is written.
func (d *Dataset) Export(ctx context.Context, w io.Writer, options ScanOptions) error {
	// A list that stopped at a damaged shard would pass for a whole one further down a pipe.
	damages, err := d.checkHashes(ctx, options.Workers)
	if err != nil {
		return err
	}
	if len(damages) > 0 {
		return d.advise(&damages[0])
	}
	out := bufio.NewWriterSize(w, 64<<10)
	line := fmt.Appendf(nil, "# rules: %s\n", d.header.Spec.Rules)
	_, _ = out.Write(line) // a bufio.Writer keeps its error for the next call
	done, total := 0, d.Games()
	err = d.Each(ctx, func(g *Game) error {
		if done++; options.Progress != nil && (done%1024 == 0 || done == total) {
			options.Progress(done, total)
		}
		line = appendGame(line[:0], g)
		_, err := out.Write(line)
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
