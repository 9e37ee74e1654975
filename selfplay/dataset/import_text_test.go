package dataset

import (
	"context"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

const halves = "sfen 7p1/2P6/9/9/4K4/9/9/7P1/2G6 b - 1" // has "1/2" twice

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
	short + " 1-0 Time forfeit":                            short + "\tsente\ttimeout",
	"1.2g2f 2.8c8d 0-1":                                    short + "\tgote\tresignation",
	"startpos 1 2g2f 2) 8c8d 0-1":                          short + "\tgote\tresignation",
	"17. " + short + " 0-1":                                short + "\tgote\tresignation",
	halves + " 1-0":                                        halves + "\tsente\tresignation",
	halves + " moves 7i7h 1/2-1/2":                         halves + " moves 7i7h\tdraw\tagreed",
	halves[5:] + " 7i7h sente crash":                       halves + " moves 7i7h\tsente\tcrash",
	halves[5:] + " 1. 7i7h sente crash":                    halves + " moves 7i7h\tsente\tcrash",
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
	short + " sente walkover":      `"walkover"`,
	"1-0":                          "stands alone",
	short + " white resign":        `"resign" follows the result "white"`,
	"3. 1-0":                       "stands alone",
	"9/9/9/9/9/9/9/9/9 b - 1 draw": "King",
}

func importLine(line string, r rules.Rules) (game Game, err error) {
	reader := &record.Reader{Name: "list", Rules: &r, BadGame: func(err error) error { return err }}
	err = readGames(context.Background(), reader, strings.NewReader(line), func(g Game, _ bool) error {
		game = g
		return nil
	})
	return game, err
}

func TestLinesAsPeopleWriteThem(t *testing.T) {
	for line, want := range spellings {
		g, err := importLine(line, rules.Standard)
		if got := string(g.appendLine(nil)); err != nil || got != want+"\n" {
			t.Errorf("%q gave %q, %v", line, got, err)
		}
	}
	for line, want := range badLines {
		if _, err := importLine(line, rules.Standard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
}

// replayEnding plays g from its start, and checks its ending.
func replayEnding(g Game, r rules.Rules) error {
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

// FuzzGameText checks that every game read obeys the rules, and is the same when it is written and read again.
func FuzzGameText(f *testing.F) {
	for _, lines := range []map[string]string{spellings, badLines} {
		for line := range lines {
			f.Add("# rules: ko\n" + line)
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		list := &record.Reader{Name: "list", BadGame: func(error) error { return nil }}
		err := readGames(t.Context(), list, strings.NewReader(text), func(g Game, _ bool) error {
			if err := replayEnding(g, *list.Rules); err != nil {
				t.Errorf("%+v breaks the rules: %v", g, err)
			}
			again, err := importLine(string(g.appendLine(nil)), *list.Rules)
			g.Index = 0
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
