package record

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// summarize returns a line for each game of a list, and for each bad one.
func summarize(t *testing.T, list string) (string, error) {
	var out []string
	reader := Reader{Name: "list", BadGame: func(err error) error {
		out = append(out, err.Error())
		return nil
	}}
	err := reader.Read(t.Context(), strings.NewReader(list), func(e Entry) error {
		out = append(out, fmt.Sprint(e.Game.Start().Rules(), e.Game.Moves(), e.Ending.Result))
		return nil
	})
	return strings.Join(out, "\n"), err
}

func TestListsAsPeopleSaveThem(t *testing.T) {
	const won = "standard [2g2f 8c8d] sente"
	for list, want := range map[string]string{
		"P-2f P-8d 1-0\n\n# next\n2g2f\n":                               won + "\nstandard [2g2f] ongoing",
		"＃ rules：ko\n2g2f 1-0":                                          "ko [2g2f] sente",
		"Result\tNotes\tMoves\nsente\t0-1, P-1f\t2g2f 8c8d":             won,
		"sep=;\nClub night;;\n;;\nresult;moves;who\n1-0;P-2f, P-8d;Aya": won,
		"notes,moves,winner\n\"two\nlines\",\"2g2f\n8c8d\",Sente\n,,\n": won,
		"#,who,moves,result\n#1,Aya,2g2f 8c8d,1-0\n# 2,Bo,2g2f,0-1":     won,
		"id,moves,result\n#N/A,2g2f 8c8d,1-0\n#a remark":                won,
		"#\tmoves\tresult\n2g2f 8c8d\t1-0\n#2g2f\t0-1":                  won,
		"moves,result,who\n2g2f 8c8d,1-0,Aya\n#2g2f,0-1,Bo":             won,
		"# rules: ｋｏ，no-hand\n2g2f draw":                                "ko,no-hand [2g2f] draw",
		"game,result\n2g2f 8c8d,1-0":                                    won,
		"game moves result\n1 2g2f 8c8d 1-0":                            won,
		"moves,result\n2g2f 8c8d,1-0\nresult,moves\n1-0,2g2f 8c8d":      won + "\n" + won,
		"rules,moves,result\n\"ko,no-hand\",2g2f,draw":                  "ko,no-hand [2g2f] draw",
		annotated + "\n" + annotated:                                    "ko [2g2f 8c8d 2f2e] sente\nko [2g2f 8c8d 2f2e] sente",
		"game,start,moves,plies,opening_plies,random_plies,result,termination\n0," + rules.StartSFEN + ",2g2f 8c8d,2,0,0,sente,timeout": won,
	} {
		if got, err := summarize(t, list); got != want || err != nil {
			t.Errorf("%q: got %q, %v", list, got, err)
		}
	}
}

func TestBadGamesGetTheirLineAndCause(t *testing.T) {
	for list, want := range map[string]string{
		"moves,winner\n2g2f,1":              "line 2: the result is 1",
		"moves,result,who\n2g2f,8c8d,1-0,A": "line 2: the row has 4 cells",
		"Club night\n2g2f 1-0":              "line 1: invalid position",
		"1. P-2f 2. P-8d\n3. P-1f 1-0":      "line 2: this seems to go on with the game of line 1",
		"[Event \"x\"]\nP-2f\nK-5d":         "line 3: illegal move K-5d at ply 2",
	} {
		if got, err := summarize(t, list); !strings.Contains(got, want) || err != nil {
			t.Errorf("%q: got %q, %v; want %q", list, got, err, want)
		}
	}
}

func TestOtherFormatsGetOneRefusal(t *testing.T) {
	for list, want := range map[string]string{
		"手合割：平手\n1 ２六歩(27)\n2 投了\n":                             "is a KIF record",
		"\x8e\xe8\x8d\x87\n   1 \x82\x51\x98\x5a\x95\xe0(27)\n": "save it as UTF-8",
		"先手：あや\n▲２六歩    △８四歩\n":                                 "is a KI2 record",
		"'a comment\nN+Aya\nPI\n+\n+2726FU\n":                   "is a CSA record",
		"\x1f\x8b\x08\x00\x00":                                  "gzip",
		"moves,result,moves\n":                                  "two columns are named moves",
	} {
		if got, err := summarize(t, list); got != "" || !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %q, %v; want %q", list, got, err, want)
		}
	}
}

func TestAListMayHoldWhatShowPrints(t *testing.T) {
	const sfen = "lnsg1gsnl/1r5b1/ppppppppp/3K5/9/2P6/PP1PPPPPP/1B5R1/LNSG1GSNL b - 3"
	const below = "sfen: " + sfen + "\nrules: ko\ngame: startpos moves 7g7f 5e6d\nto move: sente, in check\nlegal moves: 4\n  6d5c 6d6c 6d6e 6d7e\n"
	const shown = "gote holds: nothing\n  9  8  7  6  5  4  3  2  1\n+---+\n| l  n | a\n+---+\nsente holds: nothing\n\n" + below
	var l Reader
	var got string
	err := l.Read(t.Context(), strings.NewReader(shown+"\n"+shown+below+"2g2f\n"), func(e Entry) error {
		got += e.Game.String() + ";"
		return nil
	})
	if want := strings.Repeat("startpos moves 7g7f 5e6d;", 3) + "startpos moves 2g2f;"; err != nil || got != want || l.Rules.String() != "ko" {
		t.Errorf("read %s under %v: %v", got, l.Rules, err)
	}
}
