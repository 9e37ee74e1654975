package theory

import (
	"cmp"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

// Exporter returns the function that writes the theory in the format of a file's
// ending: a book (.db), a table of all moves (.csv or .arrow), or a repertoire
// (.txt) of the lines within a margin, where 0 means DefaultMargin.
func (t *Theory) Exporter(file string, margin int) (func(io.Writer) error, error) {
	switch strings.ToLower(filepath.Ext(file)) {
	case ".db":
		return t.writeBook, nil
	case ".csv":
		return t.writeCSV, nil
	case ".arrow":
		return t.writeArrow, nil
	case ".txt":
		return func(w io.Writer) error { return t.writeRepertoire(w, cmp.Or(margin, DefaultMargin)) }, nil
	}
	return nil, input.Errorf("the ending of %s names no format: use .db for a book, .csv or .arrow for a table, or .txt for a repertoire", input.Quote(file))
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
