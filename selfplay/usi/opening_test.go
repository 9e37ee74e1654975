package usi

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// firstMoves returns the moves that the engine plays from the start, with some
// options. It asks so often that missing one of three equally likely moves takes a chance of 1e-52.
func firstMoves(t *testing.T, options ...string) []string {
	t.Helper()
	script := "setoption name " + strings.Join(options, "\nsetoption name ") + "\n" + strings.Repeat("go nodes 1\n", 300)
	var moves []string
	for line := range strings.Lines(answers(t, script)) {
		if move, found := strings.CutPrefix(strings.TrimSpace(line), "bestmove "); found {
			moves = append(moves, move)
		}
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}

// writeBook returns the option for a book whose most played move is its worst.
func writeBook(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "book.db")
	text := "sfen " + rules.StartSFEN + "\n9g9f none -300 1 9\n1g1f none 40 1 0\n8g8f none 10 1 0\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return "BookFile value " + path
}

func TestBookByCountOrByValue(t *testing.T) {
	useBook := writeBook(t)
	for _, c := range [][3]string{
		{"count", "30", "9g9f"}, {"value", "0", "1g1f"}, {"Value", "29", "1g1f"}, {"value", "30", "1g1f 8g8f"}, {"value", "340", "1g1f 8g8f 9g9f"},
	} {
		if got := strings.Join(firstMoves(t, useBook, "BookPick value "+c[0], "BookMargin value "+c[1]), " "); got != c[2] {
			t.Errorf("by %s within %s it plays %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestTheoryComesBeforeTheBook(t *testing.T) {
	builtin, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	entry, _ := builtin.Probe(builtin.Start())
	for _, worst := range entry.Moves[:2] {
		var want []string
		for _, m := range entry.Moves {
			if m.Value >= worst.Value {
				want = append(want, m.Move.String())
			}
		}
		slices.Sort(want)
		margin := strconv.Itoa(entry.Value - worst.Value)
		if got := firstMoves(t, writeBook(t), "Theory value theory", "BookMargin value "+margin); !slices.Equal(got, want) {
			t.Errorf("within %s it plays %v, want %v", margin, got, want)
		}
	}
}

func TestTheoryConversations(t *testing.T) {
	const useTheory = "setoption name Theory value theory\n"
	for _, c := range [][2]string{
		{useTheory + "setoption name USI_Ponder value true\ngo depth 1", `^info string theory move \S+\ninfo score cp -?\d+ pv \S+ .*\nbestmove \S+ ponder \S+\n$`},
		{useTheory + "setoption name Theory value <empty>\ngo depth 1", `^info depth`},
		{useTheory + "setoption name Theory value nowhere\ngo depth 1", `^info string Theory is unchanged: there is no theory at nowhere.*\ninfo string theory move`},
		{useTheory + "go depth 1 searchmoves 1g1f", `^info depth.*\nbestmove 1g1f\n$`},
		{useTheory + "position startpos moves 2h1h 8b9b 1h2h 9b8b\ngo depth 1", `^info depth`},
		{useTheory + "setoption name Rules value ko\nisready\ngo depth 1", `^info string the theory .* is not used under ko\nreadyok\ninfo depth`},
		{"setoption name BookPick value best", `^info string BookPick is unchanged: "best" is neither count nor value\n$`},
	} {
		if got := answers(t, c[0]); !regexp.MustCompile(c[1]).MatchString(got) {
			t.Errorf("%s\ngot:\n%s\nwant: %s", c[0], got, c[1])
		}
	}
}
