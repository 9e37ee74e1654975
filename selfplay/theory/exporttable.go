package theory

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

// batchRows is how many rows of an exported table are held at once.
const batchRows = 16384

// columns names the exported table's columns, in the order of a row.
var columns = [...]string{
	"position", "ply", "depth", "rank", "value", "loss", "searched", "move", "western", "line", "sfen", "path", "low", "high", "support", "checked",
}

// row is a listed move, as the exported table has it. Each cell is an int, a bool or a string.
type row [len(columns)]any

func lineText(moves []rules.Move) string {
	words := make([]string, len(moves))
	for i, m := range moves {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}

// rows visits every listed move, each position's best first.
func (t *Theory) rows(visit func(row) error) error {
	g := t.graph
	return g.walk(func(id nodeID, p *rules.Position, _ uint64) error {
		n, ranked, sfen, path := &g.nodes[id], g.ranked(id), p.SFEN(), lineText(g.path(id))
		for i, e := range ranked {
			m := t.describe(id, e)
			if err := visit(row{
				int(id), int(n.ply), int(n.depth), i + 1, m.Value, g.moveValue(&ranked[0]) - m.Value, m.Searched,
				e.move.String(), p.Western(e.move), lineText(m.Line), sfen, path, m.Low, m.High, m.Support, m.Checked,
			}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Theory) writeCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	_ = out.Write(columns[:]) // a failure recurs below
	fields := make([]string, len(columns))
	err := t.rows(func(r row) error {
		for c, cell := range r {
			if fields[c] = fmt.Sprint(cell); strings.HasPrefix(fields[c], "+") { // a promoted piece, which a spreadsheet would take for a formula
				fields[c] = " " + fields[c]
			}
		}
		return out.Write(fields)
	})
	if out.Flush(); err != nil {
		return err
	}
	return out.Error()
}

func (t *Theory) writeArrow(w io.Writer) error {
	out := arrowio.NewWriter(w)
	var batch []row
	err := t.rows(func(r row) (err error) {
		if len(batch) == batchRows {
			err, batch = out.Write(arrowColumns(batch)...), batch[:0]
		}
		batch = append(batch, r)
		return err
	})
	if err == nil {
		err = out.Write(arrowColumns(batch)...)
	}
	if err != nil {
		return err
	}
	return out.Close()
}

// arrowColumns turns rows, of which there is at least one, into columns.
func arrowColumns(rows []row) (values []arrowio.Values) {
	for c, name := range columns {
		var numbers []int32
		var flags []bool
		var texts arrowio.Texts
		var data any
		for i := range rows {
			switch cell := rows[i][c].(type) {
			case int:
				numbers = append(numbers, int32(cell))
			case bool:
				flags = append(flags, cell)
			case string:
				texts.Add(cell)
			}
		}
		switch {
		case numbers != nil:
			data = numbers
		case flags != nil:
			data = flags
		default:
			data = &texts
		}
		values = append(values, arrowio.Values{Name: name, Data: data})
	}
	return values
}
