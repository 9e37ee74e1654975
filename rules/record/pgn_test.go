package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

const (
	rookOdds  = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B7/LNSG1GSNL b - 1"
	mateInOne = "8K/9/7G1/9/9/9/9/9/9 b G 1"
)

func describe(g *rules.Game, e rules.Ending) string {
	text := strings.TrimPrefix(g.String(), "startpos moves ")
	if e.Result != rules.Ongoing {
		text += fmt.Sprintf(": %s %s", e.Result, e.Termination)
	}
	return text
}

// pgnHabits maps texts to their games.
var pgnHabits = map[string]string{
	"[SetUp \"1\"]\n[FEN \"" + rookOdds + "\"]\n\n1. P-2f 0-1":    "sfen " + rookOdds + " moves 2g2f: gote resignation",
	"[Position \"" + rookOdds + "\"]\nP-2f":                       "sfen " + rookOdds + " moves 2g2f",
	"[Position \"startpos moves 2g2f\"]\nP-8d":                    "2g2f 8c8d",
	"[Position \"by the window\"]\n[SetUp \"0\"]\nP-2f":           "2g2f",
	"[Handicap \"5 minutes\"]\n[Start \"startpos\"]\nP-2f":        "2g2f",
	"fen,moves\n" + rookOdds + ",2g2f":                            "sfen " + rookOdds + " moves 2g2f",
	"[SFEN \"" + mateInOne + "\"]\n1. G*1b# {x} (1. G*2b#!) 1-0":  "sfen " + mateInOne + " moves G*1b: sente checkmate",
	mateInOne + " G*1b# 1-0":                                      "sfen " + mateInOne + " moves G*1b: sente checkmate",
	"P-2f #P-8d":                                                  "2g2f",
	"P-2f#mine":                                                   "2g2f",
	"[Event \"x\"]\n\n1. P-2f ; P-1d, P-2e\n*":                    "2g2f",
	"[Event \"x\"]\n1. P-2f; a { and a (\n2. P-8d;P-2e":           "2g2f 8c8d",
	"1. P-2f ; P-1d, P-2e":                                        "2g2f",
	"; my games\n;P-1f\n; P-1f ; 1-0\nP-2f":                       "2g2f",
	"2g2f ; 8c8d ; 1-0":                                           "2g2f 8c8d: sente resignation",
	"2g2f;8c8d":                                                   "2g2f 8c8d",
	";moves;who\n;2g2f;Aya":                                       "2g2f",
	"% P-1f {\n[Event \"x\"]\nP-2f\n%P-1d\nP-8d":                  "2g2f 8c8d",
	"%P-1f\n1. P-2f$1 $14 2. P-8d +- 1-0":                         "2g2f 8c8d: sente resignation",
	"{Spring club games}\n\n[Event \"x\"]\n\n1. P-2f 1-0":         "2g2f: sente resignation",
	"{Spring,\nP-1f}\n{more} [Event \"x\"]\n1. P-2f\n2. P-8d":     "2g2f 8c8d",
	"{Spring} P-2f 1-0":                                           "2g2f: sente resignation",
	"[Result \"1-0\"]\n[Termination \"Normal\"]\nP-2f 1-0":        "2g2f: sente resignation",
	"[Termination \"Normal\"]\nP-2f 1-0 timeout":                  "2g2f: sente timeout",
	"[Termination \"Time forfeit\"]\nP-2f 1-0":                    "2g2f: sente timeout",
	"[Result \"*\"]\n[Termination \"Aya won on time\"]\nP-2f 1-0": "2g2f: sente timeout",
	"[Result \"0-1\"]\n[Termination \"rules infraction\"]\nP-2f":  "2g2f: gote illegal_move",
	"[Termination \"Adjudication\"]\nP-2f 1/2-1/2":                "2g2f: draw agreed",
	"[Result \"?\"]\n[Termination \"Unterminated\"]\nP-2f *":      "2g2f",
}

func TestEveryReaderTakesPGNsHabits(t *testing.T) {
	for text, want := range pgnHabits {
		var listed []string
		list := Reader{Name: "list"}
		err := list.Read(t.Context(), strings.NewReader(text), func(e Entry) error {
			listed = append(listed, describe(e.Game, e.Ending))
			return nil
		})
		if err != nil || len(listed) != 1 || listed[0] != want {
			t.Errorf("%q as a list: got %q, %v", text, listed, err)
		}
		r, err := Parse("game", []byte(text), rules.Standard)
		if err != nil {
			t.Errorf("%q: %v", text, err)
			continue
		}
		saved, _ := r.Encode()
		again, err := Parse("saved", saved, rules.Standard)
		if err != nil {
			t.Fatalf("%s: %v", saved, err)
		}
		if g, _ := again.Game(); describe(g, again.Ending) != want {
			t.Errorf("%q is saved as %s", text, saved)
		}
	}
}

func TestEachNoteStaysInItsPlace(t *testing.T) {
	const head = "[Rules \"standard\"]\n\n"
	for text, want := range map[string]string{
		"1. P-2f\n  ({Quieter is} 1. P-7f {with a check.})\n{Gote now answers} 2. P-8d *\n": "",
		"{First.}\n1. {Second.} P-2f {Third.} 2. {Fourth.} P-8d *\n":                        "",
		"1. P-2f\n  (1. P-7f)\n{Both are good.} *\n":                                        "",
		"1. P-2f $14 2. P-8d $2 $16 $5 *":                                                   "1. P-2f $14 2. P-8d? $16 $5 *\n",
		"1. P-2f ; The rook's pawn\n(P-1f 0-1)":                                             "1. P-2f {The rook's pawn}\n  (1. P-1f {Result: gote, resignation.})\n*\n",
	} {
		if want == "" {
			want = text
		}
		r, err := Parse("game", []byte(text), rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := r.Encode(); string(got) != head+want {
			t.Errorf("%q is saved as %q, %v", text, got, err)
		}
	}
}

func TestTagsAreKept(t *testing.T) {
	r, err := Parse("game", []byte("{Spring}\n[Variant \"ko\"]\n[FEN \""+rookOdds+"\"]\n[Termination \"Abandoned\"]\nP-2f 1-0"), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	// A record of the usual start with a FEN tag is what browsers hold from earlier releases.
	r.Start = rules.Start(r.Start.Rules())
	want := "{Spring}\n[Rules \"ko\"]\n[Variant \"ko\"]\n[OriginalFEN \"" + rookOdds + "\"]\n[Reason \"Abandoned\"]\n\n1. P-2f 1-0 resignation\n"
	if got, err := r.Encode(); string(got) != want {
		t.Errorf("got %s%v", got, err)
	}
}
