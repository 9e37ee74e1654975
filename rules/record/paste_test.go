package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// paste returns the rules and game that a text gives at a POSITION, after a "+" if it continues that.
func paste(t *testing.T, position, text string) (string, error) {
	t.Helper()
	at, err := rules.ParseGame(position, rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	r, continues, err := Paste(text, at)
	if err != nil {
		return "", err
	}
	g, err := r.Game()
	return fmt.Sprint(map[bool]string{true: "+"}[continues], r.Start.Rules(), " ", describe(g, r.Ending)), err
}

const (
	fourPlies = "2g2f 8c8d 2f2e 8d8e"
	repeated  = "2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h 7b8b 2h3h 8b7b 3h2h 7b8b"
	banned    = "gote holds: nothing\n| l  n | a\n\nsfen: lnsg1gsnl/1r5b1/ppppppppp/3K5/9/2P6/PP1PPPPPP/1B5R1/LNSG1GSNL b - 3\nrules: ko\n"
)

func TestPastedText(t *testing.T) {
	for text, want := range map[string]string{
		"P-1f":                          "+standard " + fourPlies + " 1g1f",
		"5. P-1f 6. P-1d":               "+standard " + fourPlies + " 1g1f 1c1d",
		"{Then} 5.1g1f (P-9f) 1c1d 0-1": "+standard " + fourPlies + " 1g1f 1c1d: gote resignation",
		"3. P-1f P-1d 4. P-9f":          "+standard " + fourPlies + " 1g1f 1c1d 9g9f",
		"P-2d Px2d":                     "+standard " + fourPlies + " 2e2d 2c2d",
		"1. P-1f 2. P-1d":               "standard 1g1f 1c1d",
		"1g1f 1c1d":                     "standard 1g1f 1c1d",
		"[Rules \"ko\"] P-1f":           "ko 1g1f",
		banned + "game: startpos moves 7g7f 5e6d\nto move: sente, in check\nlegal moves: 4\n  6d5c 6d6c 6d6e 6d7e\n$ ": "ko 7g7f 5e6d",
		"sfen: " + rules.StartSFEN + "\r\nrules: standard\r\ngame: " + repeated + "\r\nresult: draw (repetition)":      "standard " + repeated + ": draw repetition",
	} {
		if got, err := paste(t, fourPlies, text); got != want {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
	if got, err := paste(t, rookOdds, "1. P-2f 2. P-8d"); got != "+standard sfen "+rookOdds+" moves 2g2f 8c8d" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestPastedFaultsAreBlamedOnTheirMove(t *testing.T) {
	for text, want := range map[string]string{
		"P-2f":                    "illegal move P-2f at ply 5",
		"P-2d Px2d P-5a":          "illegal move P-5a at ply 7",
		"5. P-1f 6. P-1d 7. P-2f": "illegal move P-2f at ply 7",
		"P-2f P-8d P-5a":          "illegal move P-5a at ply 3",
		"9. P-1f 10. P-1d":        "numbered from 9, but the next move is number 5",
		"3. P-1f 4. P-1d":         "numbered from 3",
		"hello":                   `"hello" is not a move`,
		banned + "to move: sente, in check\nlegal moves: 4":                         "ko ban or repetition",
		"sfen: " + rules.StartSFEN + "\nrules: standard\nresult: draw (repetition)": "ko ban or repetition",
		"sfen: " + rules.StartSFEN + "\nrules: standard\n2g2f 2g2f":                 "illegal move 2g2f at ply 2",
	} {
		if got, err := paste(t, fourPlies, text); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v", text, got, err)
		}
	}
}
