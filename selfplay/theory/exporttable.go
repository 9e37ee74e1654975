package theory

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

// batchRows is how many rows of an exported table are held at once.
const batchRows = 16384

// The exported table's columns, by type. It has the numbers first.
var (
	numberColumns = [...]string{"position", "ply", "depth", "rank", "value", "loss"}
	textColumns   = [...]string{"move", "western", "line", "sfen", "path"}
)

// row is a listed move, as the exported table has it.
type row struct {
	numbers  [len(numberColumns)]int
	searched bool
	texts    [len(textColumns)]string
}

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
			value := g.moveValue(&e)
			if err := visit(row{
				numbers:  [...]int{int(id), int(n.ply), int(n.depth), i + 1, value, g.moveValue(&ranked[0]) - value},
				searched: e.child >= root,
				texts:    [...]string{e.move.String(), p.Western(e.move), lineText(g.mainLine(id, e)), sfen, path},
			}); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Theory) writeCSV(w io.Writer) error {
	out := csv.NewWriter(w)
	_ = out.Write(append(append(numberColumns[:], "searched"), textColumns[:]...)) // a failure recurs below
	err := t.rows(func(r row) error {
		var fields []string
		for _, n := range r.numbers {
			fields = append(fields, strconv.Itoa(n))
		}
		fields = append(fields, strconv.FormatBool(r.searched))
		for _, text := range r.texts {
			if strings.HasPrefix(text, "+") { // a promoted piece, which a spreadsheet would take for a formula
				text = " " + text
			}
			fields = append(fields, text)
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

func arrowColumns(rows []row) (columns []arrowio.Values) {
	for c, name := range numberColumns {
		numbers := make([]int32, len(rows))
		for i, r := range rows {
			numbers[i] = int32(r.numbers[c])
		}
		columns = append(columns, arrowio.Values{Name: name, Data: numbers})
	}
	searched := make([]bool, len(rows))
	for i, r := range rows {
		searched[i] = r.searched
	}
	columns = append(columns, arrowio.Values{Name: "searched", Data: searched})
	for c, name := range textColumns {
		texts := &arrowio.Texts{}
		for _, r := range rows {
			texts.Add(r.texts[c])
		}
		columns = append(columns, arrowio.Values{Name: name, Data: texts})
	}
	return columns
}
