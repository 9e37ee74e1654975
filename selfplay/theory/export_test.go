package theory

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

func exported(t *testing.T, theory *Theory, file string) []byte {
	t.Helper()
	var out bytes.Buffer
	if err := must(theory.Exporter(file, ExportOptions{Margin: 100}))(&out); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestExportsAgreeWithTheTheory(t *testing.T) {
	o := quick(t, 120)
	o.Start = "startpos moves 2g2f"
	theory := grown(t, o)
	start, _ := theory.Probe(theory.Start())

	b := must(book.Parse("book", exported(t, theory, "BOOK.DB")))
	if picked, _ := b.Pick(theory.Start().Position(), 7); picked.Value != start.Value || len(b.Probe(theory.Start().Position())) != len(start.Moves) {
		t.Errorf("the book picks %+v, and the theory's value is %d", picked, start.Value)
	}

	table := must(csv.NewReader(bytes.NewReader(exported(t, theory, "t.csv"))).ReadAll())
	var values []string
	for _, row := range table[1:] {
		field := func(name string) string { return row[slices.Index(table[0], name)] }
		g := game(o.Start + " " + field("path"))
		entry, _ := theory.Probe(g)
		m := entry.Moves[must(strconv.Atoi(field("rank")))-1]
		if field("sfen") != g.Position().SFEN() || field("line") != lineText(m.Line) || field("value") != strconv.Itoa(m.Value) ||
			fmt.Sprint(m.Low, m.High, m.Support, m.Checked) != strings.Join([]string{field("low"), field("high"), field("support"), field("checked")}, " ") ||
			must(g.Position().ReadMove(field("western"))) != m.Move {
			t.Fatalf("%v is not %+v", row, m)
		}
		values = append(values, field("value"))
	}
	var inArrow []string
	err := arrowio.Decode(exported(t, theory, "t.arrow"), []arrowio.Want{{Name: "value", Kind: arrowio.Integer}}, func(rows int, c []arrowio.Column) error {
		for i := range rows {
			inArrow = append(inArrow, strconv.FormatInt(c[0].Int(i), 10))
		}
		return nil
	})
	if err != nil || !slices.Equal(inArrow, values) || len(values) < 120 {
		t.Errorf("%d rows in Arrow and %d in the CSV: %v", len(inArrow), len(values), err)
	}

	repertoire := must(record.Parse("repertoire", exported(t, theory, "t.txt"), rules.Standard))
	var lines []string
	_ = repertoire.Lines(func(g *rules.Game) error {
		lines = append(lines, lineText(g.Moves()[1:]))
		return nil
	})
	for _, line := range theory.Lines(100) {
		if !slices.ContainsFunc(lines, func(l string) bool { return strings.HasPrefix(l, lineText(line)) }) {
			t.Errorf("the repertoire lacks %v", line)
		}
	}
	if first := repertoire.MainLine()[1]; lines[0] != lineText(start.Moves[0].Line) || first.Comment != valueComment(start.Moves[0], 1) {
		t.Errorf("the main line is %s, with the comment %q", lines[0], first.Comment)
	}

	_, err = theory.Exporter("book.json", ExportOptions{})
	wantBad(t, err, ".db for a book")
}

func TestASpreadsheetFindsNoFormulaInTheTable(t *testing.T) {
	o := quick(t, 1)
	o.Start = "+R8/p8/9/9/4K4/9/9/8P/9 b - 1"
	table := string(exported(t, grown(t, o), "t.csv"))
	if strings.Contains(table, ",+") || !strings.Contains(table, `," +R-8a",`) || !strings.Contains(table, `," +R8/`) {
		t.Error(table)
	}
}

func TestABookHasNoMoveThatAnswersACheckWithACheck(t *testing.T) {
	o := quick(t, 150)
	o.Start = shuttle
	theory := grown(t, o)
	b, runs := must(book.Parse("book", exported(t, theory, "book.db"))), 0
	for id := range theory.graph.nodes {
		p := after(t, theory.Start(), theory.graph.path(nodeID(id))...).Position()
		continues := func(m rules.Move) bool {
			var next rules.Position
			p.Play(m, &next)
			return continuesRun(p, m, &next)
		}
		if slices.ContainsFunc(b.Probe(p), func(e book.Entry) bool { return continues(e.Move) }) {
			t.Errorf("the book goes on checking in %s", p.SFEN())
		}
		if slices.ContainsFunc(theory.graph.nodes[id].edges, func(e edge) bool { return continues(e.move) }) {
			runs++
		}
	}
	if runs == 0 {
		t.Error("the theory has no run of checks to leave out")
	}
}
