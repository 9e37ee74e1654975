package theory

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

// ExportOptions shape a repertoire. The other formats hold the whole theory.
type ExportOptions struct {
	// Margin is what a good move may give away, where 0 means DefaultMargin.
	Margin int
	// Side is the player whose repertoire it is. Nil asks for the good lines of both.
	Side *rules.Color
	// Start stands in a position of the theory. Nil means the theory's start.
	Start *rules.Game
	// Reporter is warned if the repertoire is cut down to what the board opens.
	progress.Reporter
}

// Exporter returns the function that writes the theory in the format of a file's
// ending: a book (.db), a table of all moves (.csv or .arrow), or a repertoire (.txt).
func (t *Theory) Exporter(file string, o ExportOptions) (func(io.Writer) error, error) {
	ending := strings.ToLower(filepath.Ext(file))
	write := map[string]func(io.Writer) error{".db": t.writeBook, ".csv": t.writeCSV, ".arrow": t.writeArrow}[ending]
	switch {
	case ending == ".txt":
		return func(w io.Writer) error { return t.writeRepertoire(w, o, record.BoardMoves) }, nil
	case write == nil:
		return nil, input.Errorf("the ending of %s names no format: use .db for a book, .csv or .arrow for a table, or .txt for a repertoire", input.Quote(file))
	case o.Side != nil || o.Start != nil:
		return nil, input.Errorf("--side and --start shape a repertoire, and a %s file holds the whole theory: name a .txt file, or leave them out", ending)
	}
	return write, nil
}

// writeRepertoire writes a record of at most limit moves.
func (t *Theory) writeRepertoire(w io.Writer, o ExportOptions, limit int) error {
	o.Margin, o.Start = cmp.Or(o.Margin, DefaultMargin), cmp.Or(o.Start, t.graph.start)
	from, found := t.find(o.Start)
	if !found {
		return input.Errorf("the theory %s does not have the position %v", t.name, o.Start)
	}
	build := t.goodLines
	if o.Side != nil {
		build = t.repertoireFor
	}
	text, err := build(from, o, limit).Encode()
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

// writeBook gives the best moves a count of 1 and the others 0, so that a program
// that picks by count plays the best. A book holds no history, so it lacks the positions
// whose best move depends on the history: those within or entering a run of checks.
func (t *Theory) writeBook(w io.Writer) error {
	g, b := t.graph, book.New(t.manifest.Spec.Rules)
	err := g.walk(func(id nodeID, p *rules.Position, key uint64) error {
		dependsOnPath := func(e edge) bool { return e.child == repeats || keyAfter(p, key, e.move) != p.KeyAfter(e.move) }
		ranked := g.ranked(id)
		if key != p.Key() || dependsOnPath(ranked[0]) {
			return nil
		}
		best := g.moveValue(&ranked[0])
		for _, e := range slices.DeleteFunc(ranked, dependsOnPath) {
			entry := book.Entry{Move: e.move, Value: g.moveValue(&e), Depth: int(g.nodes[id].depth)}
			if line := g.mainLine(id, e); len(line) > 1 {
				entry.Ponder = line[1]
			}
			if entry.Value == best {
				entry.Count = 1
			}
			if err := b.Add(p, entry); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		_, err = w.Write(b.Encode())
	}
	return err
}
