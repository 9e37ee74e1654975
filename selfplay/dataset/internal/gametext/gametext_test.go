package gametext

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

const (
	mate   = "startpos moves 5g5f 5e4d 4d4c 7a6b 8g8f 6b5a 4g4f 8b5b 5f5e 6a6b 4f4e 5b4b"
	mutual = "startpos moves 5g5f 5e6d 6d5e 5e6d 6d6e 6c6d 6e5e 5e6e 6e5e 5e6e 6e5e 5e6e"
	short  = "startpos moves 2g2f 8c8d"
	halves = "sfen 7p1/2P6/9/9/4K4/9/9/7P1/2G6 b - 1" // has "1/2" twice
)

// spellings maps lines as people write them to the lines of an export.
var spellings = map[string]string{
	mate:                                     mate + "\tgote\tcheckmate",
	mate + " 0-1":                            mate + "\tgote\tcheckmate",
	mate + " * Checkmate":                    mate + "\tgote\tcheckmate",
	mutual + " black mutual perpetual check": mutual + "\tsente\tmutual_perpetual_check",
	short + " 1-0":                           short + "\tsente\tresignation",
	short + " 1 – 0":                         short + "\tsente\tresignation",
	short + "\tBLACK\t":                      short + "\tsente\tresignation",
	short + " resignation white # lost on move 2": short + "\tgote\tresignation",
	short:                          short + "\tdraw\tmax_plies",
	short + " *":                   short + "\tdraw\tmax_plies",
	short + " resign":              short + "\tgote\tresignation",
	"P-2f P-8d {slow} (P-3d) 1-0":  short + "\tsente\tresignation",
	short + " 1/2-1/2":             short + "\tdraw\tagreed",
	short + " ½-½":                 short + "\tdraw\tagreed",
	short + "\tdraw\tmax_plies":    short + "\tdraw\tmax_plies",
	`"` + short + `",gote,timeout`: short + "\tgote\ttimeout",
	"  position  startpos   moves 1. 2g2f 1... 8c8d  0-1 ": short + "\tgote\tresignation",
	"1.2g2f 2.8c8d 0-1":                 short + "\tgote\tresignation",
	"startpos 1 2g2f 2) 8c8d 0-1":       short + "\tgote\tresignation",
	"17. " + short + " 0-1":             short + "\tgote\tresignation",
	halves + " 1-0":                     halves + "\tsente\tresignation",
	halves + " moves 7i7h 1/2-1/2":      halves + " moves 7i7h\tdraw\tagreed",
	halves[5:] + " 7i7h sente crash":    halves + " moves 7i7h\tsente\tcrash",
	halves[5:] + " 1. 7i7h sente crash": halves + " moves 7i7h\tsente\tcrash",
}

var badLines = map[string]string{
	halves:                         "no moves and no result",
	short + " resignation":         "has no result",
	mate + " 1-0":                  "stated result sente contradicts the moves, which end the game at ply 12",
	mate + " gote resignation":     "stated termination resignation contradicts",
	mate + " 2g2f 0-1":             "2g2f at ply 13: the game has ended",
	short + " sente checkmate":     "the game goes on after ply 2",
	short + " sente agreed":        "result sente after ply 2 contradicts the termination agreed",
	short + " draw timeout":        "contradicts the termination timeout",
	short + " 2f2d 1-0":            "illegal move 2f2d at ply 3",
	short + " P-7 1-0":             `ply 3: "P-7" is not a move`,
	short + " 1-0 0-1":             `ply 3: "1-0" is the first of two results`,
	short + " sente adjudication":  `"adjudication"`,
	"1-0":                          "stands alone",
	short + " white resign":        `"resign" follows the result "white"`,
	"3. 1-0":                       "stands alone",
	"9/9/9/9/9/9/9/9/9 b - 1 draw": "King",
}

func parseGame(line string, r rules.Rules) (game Game, err error) {
	reader := &record.Reader{Name: "list", Rules: &r, BadGame: func(err error) error { return err }}
	err = Read(context.Background(), reader, strings.NewReader(line), func(_ int, g Game) error {
		game = g
		return nil
	})
	return game, err
}

func TestLinesAsPeopleWriteThem(t *testing.T) {
	for line, want := range spellings {
		g, err := parseGame(line, rules.Standard)
		if got := string(Append(nil, g)); err != nil || got != want+"\n" {
			t.Errorf("%q gave %q, %v", line, got, err)
		}
	}
	for line, want := range badLines {
		if _, err := parseGame(line, rules.Standard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
}

// replay plays g from its start, and checks its ending.
func replay(g Game, r rules.Rules) error {
	start, err := rules.ParseSFEN(g.Start, r)
	if err != nil {
		return err
	}
	played := rules.NewGame(start)
	for _, m := range g.Moves {
		if err := played.Play(m); err != nil {
			return err
		}
	}
	return played.CheckEnding(rules.Ending{Result: g.Result, Termination: g.Termination})
}

// FuzzGameText checks that every game read obeys the rules, and is the same after Append and parsing again.
func FuzzGameText(f *testing.F) {
	for _, lines := range []map[string]string{spellings, badLines} {
		for line := range lines {
			f.Add("# rules: ko\n" + line)
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		list := &record.Reader{Name: "list", BadGame: func(error) error { return nil }}
		err := Read(t.Context(), list, strings.NewReader(text), func(_ int, g Game) error {
			if err := replay(g, *list.Rules); err != nil {
				t.Errorf("%+v breaks the rules: %v", g, err)
			}
			again, err := parseGame(string(Append(nil, g)), *list.Rules)
			g.NoResult = false
			if err != nil || !reflect.DeepEqual(again, g) {
				t.Errorf("%+v came back as %+v, %v", g, again, err)
			}
			return nil
		})
		if err != nil && !input.IsBad(err) {
			t.Error(err)
		}
	})
}
