package dataset

import (
	"bufio"
	"context"
	"fmt"
	"io"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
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
	line := fmt.Appendf(nil, "# rules: %s\n", d.header.Spec.Rules)
	_, _ = out.Write(line) // a bufio.Writer keeps its error for the next call
	done, total := 0, d.Games()
	err = d.Each(ctx, func(g *Game) error {
		if done++; done%1024 == 0 || done == total {
			options.Progress(progress.Step{Label: "exporting", Unit: "games", Done: done, Total: total})
		}
		line = g.appendLine(line[:0])
		_, err := out.Write(line)
		return err
	})
	if err != nil {
		return err
	}
	return out.Flush()
}

// appendLine appends a game's line: its POSITION, its result and its termination.
func (g *Game) appendLine(line []byte) []byte {
	if g.Start == rules.StartSFEN {
		line = append(line, "startpos"...)
	} else {
		line = append(append(line, "sfen "...), g.Start...)
	}
	if len(g.Moves) > 0 {
		line = appendMoves(append(line, " moves "...), g.Moves)
	}
	return fmt.Appendf(line, "\t%s\t%s\n", g.Result, g.Termination)
}

// appendMoves appends moves in USI form, separated by spaces.
func appendMoves(text []byte, moves []rules.Move) []byte {
	for i, m := range moves {
		if i > 0 {
			text = append(text, ' ')
		}
		text = m.Append(text)
	}
	return text
}
