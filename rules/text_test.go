package rules

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

const bare = "9/9/9/9/4K4/9/9/9/G8"

func TestPositionsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"position startpos":                   "startpos",
		` "startpos  moves 7g7f" `:            "startpos moves 7g7f",
		"position sfen " + StartSFEN:          "startpos",
		"'" + StartSFEN + "' moves 7g7f":      "startpos moves 7g7f",
		bare + " b 12R33p":                    "sfen " + bare + " b 12R33p 1",
		"startpos moves":                      "startpos",
		bare + " b PSPpbpb":                   "sfen " + bare + " b S2P2b2p 1",
		"sfen " + bare + " b 17p 40":          "sfen " + bare + " b 17p 40",
		"9/9/9/9/4k4/9/9/9/G8 b - moves 9i9h": "sfen " + bare + " b - 1 moves 9i9h",
	} {
		if g, err := ParseGame(text, Standard); err != nil || g.String() != want {
			t.Errorf("%s: got %v, %v; want %s", text, g, err, want)
		}
	}
}

func TestRefusedPositions(t *testing.T) {
	for text, want := range map[string]string{
		"":                                       "neither startpos nor an SFEN",
		"8p+/9/9/9/4K4/9/9/9/9 b - 1":            `rank a ("8p+"): a stray +`,
		"9/8+G/9/9/4K4/9/9/9/9 b - 1":            "rank b (\"8+G\"): a stray +",
		"9/9/8/9/4K4/9/9/9/9 b - 1":              `rank c ("8"): it has 8 squares`,
		"9/9/9p/9/4K4/9/9/9/9 b - 1":             "it has 10 squares",
		"9/9/9/4K4/9/9/9/9 b - 1":                "8 ranks",
		"9/9/9/9/9/9/9/9/9 b - 1":                "no King",
		"4k4/9/9/9/9/9/9/9/4K4 b - 1":            "ordinary shogi",
		"9/9/9/9/4K4/9/P8/9/9 b 46p 1":           `the hands ("46p"): that makes 47 pieces beside the King, and the limit is 46: the network's`,
		"RRRRRRRRR/BBB+B5/9/9/4K4/9/9/9/9 b - 1": "on 6b, that makes 13 bishops and rooks",
		"9/9/9/9/4K4/9/P8/P8/9 b - 1":            "two unpromoted pawns on file 9",
		"9/N8/9/9/4K4/9/9/9/9 b - 1":             "Sente's knight on 9b could never move",
		"9/9/9/9/4K4/9/9/9/p8 b - 1":             "Gote's pawn on 9i could never move",
		"9/9/9/9/4K4/4P4/9/9/9 b - 1":            "already attacks the King, from 5f",
		bare + " x - 1":                          "side to move",
		bare + " b +P 1":                         "never promoted",
		bare + " b K 1":                          "no piece that can be held",
		bare + " b 0P 1":                         "no count",
		bare + " b 1":                            "a count needs a piece",
		bare + " b - -1":                         "no move number",
		"startpos moves 7g7f 3c3d":               "illegal move 3c3d at ply 2: it does not answer the check",
		"startpos moves 5e5d":                    "only in check",
		"startpos moves 2g2f x":                  `ply 2: "x" is not a move`,
		bare + " b P 1 moves P*1e 5e5d":          "has ended by stalemate",
		"8K/6G2/7G1/9/9/9/9/9/9 b P moves P*1b":  "may not give checkmate",
	} {
		if _, err := ParseGame(text, Standard); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestRuleNames(t *testing.T) {
	if r, err := ParseRules("No_Hand, KO,mutual-draw"); err != nil || r.String() != "mutual-draw,ko,no-hand" {
		t.Errorf("got %s, %v", r, err)
	}
	for text, want := range map[string]string{"kingonly": "did you mean king-only", "": "unknown rule", "standard,ko": "write ko alone",
		"first-checker,ko,mutual-draw": "mutual-draw and first-checker contradict each other"} {
		if _, err := ParseRules(text); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestContradictoryRulesAreNeitherPlayedNorStored(t *testing.T) {
	const r = FirstChecker | MutualDraw
	_, game := ParseGame("startpos", r)
	_, position := ParseSFEN(StartSFEN, r)
	_, text := r.MarshalText()
	if !input.IsBad(game) || !input.IsBad(position) || !input.IsBad(text) {
		t.Errorf("got %v, %v and %v", game, position, text)
	}
}

func TestAnIllegalMoveNamesItsRule(t *testing.T) {
	for name, position := range map[string]string{
		"no-counter":    "startpos moves 5g5f 5e6d 6d5e",
		"no-take":       "startpos moves 5g5f 5e5f",
		"king-middle":   "9/9/4K4/4P4/9/9/9/9/9 w - moves 5c5b",
		"no-drop-check": bare + " b G moves G*5f",
	} {
		r, _ := ParseRules(name)
		if _, err := ParseGame(position, r); err == nil || !strings.Contains(err.Error(), "the rule "+name) {
			t.Errorf("%s under %s: got %v", position, name, err)
		}
	}
}

func TestNeedsMoves(t *testing.T) {
	for _, c := range []struct {
		rules, moves string
		want         bool
	}{
		{"ko", "5g5f 5e6d", true},
		{"first-checker", "5g5f", false},
		{"first-checker", "5g5f 5e6d", true},
		{"first-checker", "5g5f 5e6d 6d5e", false},
		{"standard", "5g5f 5e6d", false},
		{"standard", strings.Repeat("2h3h 8b7b 3h2h 7b8b ", 3), true},
	} {
		if got := mustGame(t, c.rules, c.moves).NeedsMoves(); got != c.want {
			t.Errorf("%s under %s: got %t", c.moves, c.rules, got)
		}
	}
}

func FuzzParseGame(f *testing.F) {
	for i, c := range cases(f, "endings.tsv") {
		f.Add(c[2], uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, r uint8) {
		g, err := ParseGame(text, Sample(int(r)))
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		again, err := ParseGame(g.String(), Sample(int(r)))
		if err != nil || *again.Position() != *g.Position() {
			t.Fatalf("%s does not read back: %v", g, err)
		}
		q := plainOf(g.Position())
		if got, want := moveText(g.Position().LegalMoves()), moveText(q.moves()); got != want {
			t.Fatalf("%s: moves %s, want %s", g, got, want)
		}
	})
}
