package rules

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func positionOf(t *testing.T, text string) *Position {
	t.Helper()
	g, err := ParseGame(text, Standard)
	if err != nil {
		t.Fatal(err)
	}
	return g.Position()
}

const promoting = "9/2p6/9/1S5+B1/9/9/9/9/K8 b G 1"

func TestWesternNotation(t *testing.T) {
	for _, c := range [][3]string{
		{"startpos", "2g2f", "P-2f"},
		{"startpos", "6i5h", "G6i-5h"},
		{"startpos", "6i7h", "G-7h"},
		{"startpos moves 7g7f", "5e5d", "K-5d"},
		{promoting, "8d7c", "S-7c="},
		{promoting, "8d7c+", "S-7c+"},
		{promoting, "2d2c", "+B-2c"},
		{promoting, "G*5e", "G*5e"},
		{"9/2p6/2S6/9/9/9/9/9/K8 b - 1", "7c7b+", "Sx7b+"},
	} {
		m, _ := ParseMove(c[1])
		if got := positionOf(t, c[0]).Western(m); got != c[2] {
			t.Errorf("%s after %s is written %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestEveryLegalMoveReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for r := range Rules(16) {
		for g := NewGame(Start(r)); g.Result() == Ongoing && g.Plies() < 150; {
			p := g.Position()
			moves := p.LegalMoves()
			for _, m := range moves {
				if got, err := p.ReadMove(p.Western(m)); got != m {
					t.Fatalf("%s: %s is written %s, and read as %s, %v", g, m, p.Western(m), got, err)
				}
			}
			if err := g.Play(moves[random.IntN(len(moves))]); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestMovesAsPeopleWriteThem(t *testing.T) {
	const want = "startpos moves 2g2f 8c8d"
	for _, text := range []string{
		"2g2f 8c8d", "startpos 2g2f 8c8d", "P-2f P-8d", "p2f p8d", "P-26 P-84", "P2g-2f P8c-8d", "2G2F 8C8D", "2g-2f, 8c-8d",
		"1. P-2f 2. P-8d", "1.P-2f! 1...P-8d?!", "1 2g2f 2 8c8d", "▲P-2f △P-8d", "P–2f P—8d", "２ｇ２ｆ　Ｐ－８ｄ",
		"position startpos moves 2g2f 8c8d resign", "P-2f P-8d 0-1", "P-2f # first\nP-8d",
		"sfen: " + StartSFEN + " moves P-2f P-8d", StartSFEN + " 1. P-2f P-8d",
	} {
		if g, err := ParseGame(text, Standard); err != nil || g.String() != want {
			t.Errorf("%q: got %v, %v", text, g, err)
		}
	}
}

func TestEachBadMoveGetsItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"K-5d":                   "illegal move K-5d at ply 1: the King may be moved only in check",
		"P-7e":                   "Sente has no pawn that can move to 7e",
		"G-5h":                   "ambiguous move G-5h at ply 1: write G4i-5h or G6i-5h",
		"G5i-5h":                 "Sente has no gold to move on 5i",
		"Px2f":                   "there is nothing to take on 2f",
		"P-7f P-3d":              "illegal move P-3d at ply 2: it does not answer the check",
		"P*5d":                   "illegal move P*5d at ply 1",
		"P-2f+":                  "illegal move P-2f+ at ply 1",
		"startpos moves 2726":    `"2726" is not a move`,
		"P-2f P-8d 1":            `ply 3: "1" is not a move`,
		"P-2f resign 0-1":        `the result gote contradicts "resign" at ply 2`,
		"P-2f resign P-8d":       `"P-8d" follows the result "resign"`,
		"hello":                  "neither startpos nor an SFEN, nor a move",
		promoting + " moves B2c": "Sente has no bishop that can move to 2c",
	} {
		if _, err := ParseGame(text, Standard); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
