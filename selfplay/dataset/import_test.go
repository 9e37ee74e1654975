package dataset

import (
	"bytes"
	"io"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/onekingshogi/oneking/rules"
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
	short + " resignation white # lost on move 2":          short + "\tgote\tresignation",
	short + " 1/2-1/2":                                     short + "\tdraw\tagreed",
	short + " ½-½":                                         short + "\tdraw\tagreed",
	short + "\tdraw\tmax_plies":                            short + "\tdraw\tmax_plies",
	`"` + short + `",gote,timeout`:                         short + "\tgote\ttimeout",
	"  position  startpos   moves 1. 2g2f 1... 8c8d  0-1 ": short + "\tgote\tresignation",
	"1.2g2f 2.8c8d 0-1":                                    short + "\tgote\tresignation",
	"startpos 1 2g2f 2) 8c8d 0-1":                          short + "\tgote\tresignation",
	"17. " + short + " 0-1":                                short + "\tgote\tresignation",
	halves + " 1-0":                                        halves + "\tsente\tresignation",
	halves + " moves 7i7h 1/2-1/2":                         halves + " moves 7i7h\tdraw\tagreed",
	halves[5:] + " 7i7h sente crash":                       halves + " moves 7i7h\tsente\tcrash",
	halves[5:] + " 1. 7i7h sente crash":                    halves + " moves 7i7h\tsente\tcrash",
}

var badLines = map[string]string{
	halves:                         "has no result",
	halves + " moves 7i7h":         "goes on after ply 1 and has no result",
	short + " resignation":         "has no result",
	mate + " 1-0":                  "stated result sente contradicts the moves, which end the game at ply 12",
	mate + " gote resignation":     "stated termination resignation contradicts",
	mate + " 2g2f 0-1":             "2g2f at ply 13: the game has ended",
	short + " sente checkmate":     "the game goes on after ply 2",
	short + " sente agreed":        "result sente after ply 2 contradicts the termination agreed",
	short + " draw timeout":        "contradicts the termination timeout",
	short + " 2f2d 1-0":            "illegal move 2f2d at ply 3",
	short + " P-76 1-0":            `"P-76" at ply 3`,
	short + " 1-0 0-1":             `"1-0" at ply 3`,
	short + " sente adjudication":  `"adjudication"`,
	"1-0":                          "stands alone",
	short + " white resign":        `"resign" follows the result "white"`,
	"3. 1-0":                       "stands alone",
	"9/9/9/9/9/9/9/9/9 b - 1 draw": "King",
}

func TestLinesAsPeopleWriteThem(t *testing.T) {
	for line, want := range spellings {
		g, err := parseGame(splitWords(line), rules.Standard)
		if got := string(appendGame(nil, &g)); err != nil || got != want+"\n" {
			t.Errorf("%q gave %q, %v", line, got, err)
		}
	}
	for line, want := range badLines {
		if _, err := parseGame(splitWords(line), rules.Standard); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, want %q", line, err, want)
		}
	}
}

func export(t *testing.T, dir string) string {
	t.Helper()
	var list strings.Builder
	check(must(Open(dir)).Export(t.Context(), &list, ScanOptions{}))
	return list.String()
}

func TestExportAndImportRoundTrip(t *testing.T) {
	played := t.TempDir()
	fill(t, played, 9)
	list := export(t, played)
	var notepad []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + strings.ReplaceAll(list, "\n", "\r\n\r\n"))) {
		notepad = append(notepad, byte(unit), byte(unit>>8))
	}
	want := must(must(Open(played)).Info(t.Context(), ScanOptions{})).Tally
	for name, source := range map[string]io.Reader{
		"a file": strings.NewReader(list), "a pipe": bytes.NewBufferString(list), "Notepad": bytes.NewReader(notepad),
	} {
		dir := t.TempDir()
		summary := must(Import(t.Context(), source, ImportOptions{Name: name, Out: dir}))
		if export(t, dir) != list || !reflect.DeepEqual(summary.Tally, want) {
			t.Errorf("from %s, the games changed: %+v", name, summary)
		}
	}
}

func TestImportIsAllOrNothing(t *testing.T) {
	list := strings.Repeat(short+" 1-0\n", 300) + "# a comment\n" + mate + " 1-0\n" + mate + "\n"
	options := ImportOptions{Name: "list", Out: filepath.Join(t.TempDir(), "out")}
	_, err := Import(t.Context(), strings.NewReader(list), options)
	wantBadInput(t, err, "list, line 302", "ply 12", "--skip-bad", "(1 of 302)")
	if _, err := os.Stat(options.Out); err == nil {
		t.Error("a refused import made its folder")
	}

	var skipped []error
	options.SkipBad, options.Skipped = true, func(err error) { skipped = append(skipped, err) }
	summary := must(Import(t.Context(), strings.NewReader(list), options))
	if summary.SenteWins != 300 || summary.GoteWins != 1 || summary.Skipped != 1 || len(skipped) != 1 {
		t.Errorf("got %+v, and was told of %v", summary, skipped)
	}

	whole := contents(options.Out)
	check(os.Remove(gamesTable.path(options.Out, 1)))
	if again := must(Import(t.Context(), strings.NewReader(list), options)); len(again.Mended) != 1 || !maps.Equal(contents(options.Out), whole) {
		t.Errorf("importing again did not mend the dataset: %+v", again)
	}
	_, err = Import(t.Context(), strings.NewReader(mate), options)
	wantBadInput(t, err, "holds other imported games")
}

func TestImportsRules(t *testing.T) {
	run := func(list string, given *rules.Rules) (ImportSummary, error) {
		return Import(t.Context(), strings.NewReader(list), ImportOptions{Name: "list", Out: t.TempDir(), Rules: given})
	}
	for _, summary := range []ImportSummary{
		must(run("#Rules : Mutual_Draw\n"+mutual+"\n# rules: mutual-draw\n", nil)),
		must(run(mutual, new(rules.MutualDraw))),
	} {
		if summary.Rules != rules.MutualDraw || summary.Draws != 1 {
			t.Errorf("got %+v", summary)
		}
	}
	_, err := run("# rules: ko\n"+mate, new(rules.Standard))
	wantBadInput(t, err, "line 1: the rules are ko", "made them standard")
	_, err = run(mate+"\n# rules: ko\n", nil)
	wantBadInput(t, err, "line 2: the rules are ko")
	_, err = run("# rules: kno\n", nil)
	wantBadInput(t, err, "line 1", "kno")
	_, err = run("# rules: ko\n\n", nil)
	wantBadInput(t, err, "holds no games")
}

func TestImportRefusesBinaryFiles(t *testing.T) {
	table := bytes.NewReader(must(os.ReadFile(tableFixtures()[0])))
	_, err := Import(t.Context(), table, ImportOptions{Name: "table", Out: t.TempDir(), SkipBad: true})
	wantBadInput(t, err, "table is not text")
}
