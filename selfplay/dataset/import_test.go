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
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

const (
	mate   = "startpos moves 5g5f 5e4d 4d4c 7a6b 8g8f 6b5a 4g4f 8b5b 5f5e 6a6b 4f4e 5b4b"
	mutual = "startpos moves 5g5f 5e6d 6d5e 5e6d 6d6e 6c6d 6e5e 5e6e 6e5e 5e6e 6e5e 5e6e"
	short  = "startpos moves 2g2f 8c8d"
)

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
	damagetest.WantBadInput(t, err, "list, line 302", "ply 12", "--skip-bad", "(1 of 302)")
	if _, err := os.Stat(options.Out); err == nil {
		t.Error("a refused import made its folder")
	}

	var skipped []string
	options.SkipBad, options.OnWarning = true, func(text string) { skipped = append(skipped, text) }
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
	damagetest.WantBadInput(t, err, "holds other imported games")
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
	damagetest.WantBadInput(t, err, "line 1: the rules are ko", "made them standard")
	_, err = run(mate+"\n# rules: ko\n", nil)
	damagetest.WantBadInput(t, err, "line 2: the rules are ko")
	_, err = run("# rules: kno\n", nil)
	damagetest.WantBadInput(t, err, "line 1", "kno")
	_, err = run("# rules: ko\n\n", nil)
	damagetest.WantBadInput(t, err, "holds no games")
}

func TestImportRefusesBinaryFiles(t *testing.T) {
	table := bytes.NewReader(must(os.ReadFile(gamesTable.path(filepath.Join("testdata", "v1"), 0))))
	_, err := Import(t.Context(), table, ImportOptions{Name: "table", Out: t.TempDir(), SkipBad: true})
	damagetest.WantBadInput(t, err, "table is not text")
}
