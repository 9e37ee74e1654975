package openings

import (
	"encoding/csv"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/selfplay/dataset/plaintable"
)

// Table is a tree as rows, one for each move from each position.
type Table struct {
	rows    int
	columns []plaintable.Column
}

// row is one move with its position.
type row struct {
	*Node
	*Edge
}

// Table lists every move from the positions that at least minGames reached: the
// earliest positions first, and of those the most played.
func (t *Tree) Table(minGames int) *Table {
	var rows []row
	for _, visits := range t.frequent(minGames) {
		node := t.node(visits)
		for i := range node.Moves {
			rows = append(rows, row{&node, &node.Moves[i]})
		}
	}
	name := t.rules.String()
	return &Table{len(rows), []plaintable.Column{
		column("rules", rows, func(row) string { return name }),
		column("sfen", rows, func(r row) string { return r.SFEN }),
		column("line", rows, func(r row) string { return r.Line }),
		column("ply", rows, func(r row) int { return r.Ply }),
		column("move", rows, func(r row) string { return r.Move }),
		column("games", rows, func(r row) int { return r.Edge.Games }),
		column("distinct", rows, func(r row) int { return r.Distinct }),
		column("random", rows, func(r row) int { return r.Random }),
		column("share", rows, func(r row) float64 { return r.Share }),
		column("wins", rows, func(r row) int { return r.Wins }),
		column("draws", rows, func(r row) int { return r.Draws }),
		column("losses", rows, func(r row) int { return r.Losses }),
		column("unfinished", rows, func(r row) int { return r.Unfinished }),
		column("score", rows, func(r row) float64 { return r.Score.Value }),
		column("score_low", rows, func(r row) float64 { return r.Score.Low }),
		column("score_high", rows, func(r row) float64 { return r.Score.High }),
		nullable("engine_score", rows, func(r row) *int { return r.Engine }),
		nullable("minimax", rows, func(r row) *int { return r.Minimax }),
		column("examples", rows, func(r row) string { return strings.Trim(fmt.Sprint(r.Examples), "[]") }),
	}}
}

func column[T any](name string, rows []row, get func(row) T) plaintable.Column {
	values := make([]T, len(rows))
	for i, r := range rows {
		values[i] = get(r)
	}
	return plaintable.Column{Name: name, Values: values}
}

func nullable(name string, rows []row, get func(row) *int) plaintable.Column {
	values, valid := make([]int, len(rows)), make([]bool, len(rows))
	for i, r := range rows {
		if value := get(r); value != nil {
			values[i], valid[i] = *value, true
		}
	}
	return plaintable.Column{Name: name, Values: values, Valid: valid}
}

// WriteArrow writes the table as an Arrow IPC file.
func (t *Table) WriteArrow(w io.Writer) error { return plaintable.Write(w, t.columns...) }

// WriteCSV writes the table with a header, fractions to six places, and nulls as
// empty fields. An SFEN that starts with a promoted piece's "+", which a
// spreadsheet would take for a formula, is written after "sfen ".
func (t *Table) WriteCSV(w io.Writer) error {
	out, fields := csv.NewWriter(w), make([]string, len(t.columns))
	for i, c := range t.columns {
		fields[i] = c.Name
	}
	_ = out.Write(fields) // Error reports a failure of any write
	for row := range t.rows {
		for i, c := range t.columns {
			fields[i] = field(c, row)
		}
		_ = out.Write(fields)
	}
	out.Flush()
	return out.Error()
}

func field(c plaintable.Column, row int) string {
	if c.Valid != nil && !c.Valid[row] {
		return ""
	}
	switch values := c.Values.(type) {
	case []int:
		return strconv.Itoa(values[row])
	case []float64:
		return strconv.FormatFloat(math.Round(values[row]*1e6)/1e6, 'f', -1, 64)
	case []string:
		if strings.HasPrefix(values[row], "+") {
			return "sfen " + values[row]
		}
		return values[row]
	}
	return ""
}
