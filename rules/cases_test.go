package rules

import (
	"flag"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var deep = flag.Bool("deep", false, "also run the perft cases above 30 million leaves")

func cases(t testing.TB, name string) [][]string {
	t.Helper()
	var rows [][]string
	for _, folder := range []string{"testdata/", "testdata/changes/"} {
		data, err := os.ReadFile(folder + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range strings.Split(strings.TrimRight(string(data), "\n"), "\n")[1:] {
			rows = append(rows, strings.Split(line, "\t"))
		}
	}
	return rows
}

func mustGame(t testing.TB, rules, position string) *Game {
	t.Helper()
	r, err := ParseRules(rules)
	if err != nil {
		t.Fatal(err)
	}
	g, err := ParseGame(position, r)
	if err != nil {
		t.Fatalf("%s: %v", position, err)
	}
	return g
}

func moveText(moves []Move) string {
	var words []string
	for _, m := range moves {
		words = append(words, m.String())
	}
	slices.Sort(words)
	return strings.Join(words, " ")
}

func TestMoveCases(t *testing.T) {
	for _, c := range cases(t, "moves.tsv") {
		p := mustGame(t, c[1], c[2]).Position()
		if !strings.HasPrefix(p.SFEN(), c[3]+" ") {
			t.Errorf("%s: position %s, want %s", c[0], p.SFEN(), c[3])
		}
		if got := moveText(p.LegalMoves()); got != c[4] {
			t.Errorf("%s: %s\n got %s\nwant %s", c[0], c[2], got, c[4])
		}
	}
}

func TestEndingCases(t *testing.T) {
	for _, c := range cases(t, "endings.tsv") {
		g := mustGame(t, c[1], c[2])
		if g.Result().String() != strings.Replace(c[3], "-", "ongoing", 1) || g.Termination().String() != c[4] {
			t.Errorf("%s: got %s by %s, want %s by %s", c[0], g.Result(), g.Termination(), c[3], c[4])
		}
	}
}

func TestPerftCases(t *testing.T) {
	for _, c := range cases(t, "perft.tsv") {
		p := mustGame(t, c[0], c[1]).Position()
		for i, word := range strings.Fields(c[2]) {
			want, _ := strconv.ParseUint(word, 10, 64)
			if want > 30e6 && !*deep {
				break
			}
			if got := Perft(p, i+1); got != want {
				t.Errorf("%s under %s, depth %d: %d leaves, want %d", c[1], c[0], i+1, got, want)
			}
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	p := Start(Standard)
	var leaves uint64
	for b.Loop() {
		leaves += Perft(&p, 5)
	}
	b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
}
