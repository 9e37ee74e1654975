package book

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	header = "#YANEURAOU-DB2016 1.00\n"
	start  = "sfen lnsg1gsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1\n"
)

func parse(t *testing.T, text string) *Book {
	t.Helper()
	b, err := Parse("test.db", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func fixture(t testing.TB) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/v1.db")
	if err != nil {
		t.Fatal(err)
	}
	return input.Text(data)
}

// The fixture stands for books that people already have: it is never rewritten.
func TestFixtureOpensAndRoundTrips(t *testing.T) {
	b, err := Load("testdata/v1.db")
	if err != nil {
		t.Fatal(err)
	}
	p := rules.Start(rules.Ko)
	if got := b.Probe(&p); b.Rules() != rules.Ko || len(got) != 2 || got[0].Move.String() != "2g2f" || got[0].Count != 30 {
		t.Errorf("rules %s, moves %v", b.Rules(), got)
	}
	if !bytes.Equal(b.Encode(), fixture(t)) {
		t.Errorf("written again as\n%s", b.Encode())
	}
	if b.Warning(rules.Ko) != "" || !strings.Contains(b.Warning(rules.Standard), "ko") {
		t.Error("the warning does not follow the rules")
	}
}

func TestEditedBooksMeanTheSame(t *testing.T) {
	text := string(fixture(t))
	wide := "\xff\xfe"
	for _, c := range text {
		wide += string([]byte{byte(c), 0})
	}
	for name, edited := range map[string]string{
		"Notepad":  "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
		"UTF-16":   wide,
		"spacing":  strings.NewReplacer(" ", " \t", "\n", " \n\n").Replace(text),
		"comments": "# mine\n" + strings.Replace(text, " 30\n", " 30 # main line\n// more\n", 1),
	} {
		if !Is([]byte(edited)) || !bytes.Equal(parse(t, edited).Encode(), parse(t, text).Encode()) {
			t.Errorf("%s changes the book", name)
		}
	}
	for _, list := range []string{"# openings\nstartpos moves 7g7f\n", start + start, start + "startpos", start + "2g2f 8c8d 2f2e", "2g2f 8c8d"} {
		if Is([]byte(list)) {
			t.Errorf("the list %q passes for a book", list)
		}
	}
}

func TestBooksOfOtherPrograms(t *testing.T) {
	later := strings.Replace(start, " 1\n", " 5\n", 1)
	for text, want := range map[string]string{
		header + start + "2g2f none none none 5":                                   "2g2f none 0 0 5",
		header + start + "2g2f None 10 2 none":                                     "2g2f none 10 2 1",
		header + start + "P-2f Ｐ－８ｄ 10 2 3":                                        "2g2f 8c8d 10 2 3",
		header + start + "2g2f 1c1d 760 12 5 the usual move":                       "2g2f 1c1d 760 12 5",
		start + "2g2f 1c1d 760 12 5 3 games: 1g1f":                                 "2g2f 1c1d 760 12 5",
		"# mine\n" + start + "2g2f none 0 0 5":                                     "2g2f none 0 0 5",
		start + "2g2f 8c8d":                                                        "2g2f 8c8d 0 0 1",
		start + "2g2f none 10 2 3\n" + later + "1g1f none 0 0 1\n2g2f 8c8d 20 4 2": "2g2f 8c8d 20 4 5\n1g1f none 0 0 1",
	} {
		if got := string(parse(t, text).Encode()); !Is([]byte(text)) || got != header+"# rules: standard\n"+start+want+"\n" {
			t.Errorf("%q is read as %q", text, got)
		}
	}
}

func TestBadBooks(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "holds no book moves",
		"#\x00Y\x00A\x00":                      "line 1: this text is not UTF-8: save it as UTF-8",
		"startpos moves 7g7f":                  "line 1: not an opening book",
		"#YANEURAOU-DB2016 2.00\n":             "reads version 1.00",
		header + "# rules: koo\n":              "line 2",
		header + "7g7f none 0 0 1":             "before any sfen line",
		header + "sfen 9/9 b - 1":              "line 2",
		header + start + "7g7e":                "line 3: illegal move 7g7e: ",
		header + start + "7g7f\n7g7f":          "line 4: 7g7f is given twice",
		header + start + "7g7f 10 2 1":         "expected reply",
		header + start + "7g7f none 1.5":       `value "1.5"`,
		header + start + "7g7f none 0 0 -1":    "negative",
		header + start + "7g7f\n# rules: ko\n": "the rules change",
	} {
		if _, err := Parse("bad.db", []byte(text)); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestPickFollowsCounts(t *testing.T) {
	b := parse(t, header+start+"1g1f none 0 0 1\n2g2f none 0 0 3\n9g9f none 0 0 0\n")
	p, picked := rules.Start(rules.Standard), map[string]int{}
	for random := range uint64(400) {
		e, _ := b.Pick(&p, random)
		picked[e.Move.String()]++
	}
	if picked["1g1f"] != 100 || picked["2g2f"] != 300 {
		t.Errorf("picked %v", picked)
	}
	var next rules.Position
	p.Play(p.LegalMoves()[0], &next)
	if e, found := b.Pick(&next, 0); found {
		t.Errorf("%v is picked out of book", e)
	}
}

func TestProbeRespectsTheKoBan(t *testing.T) {
	// The King steps out of one rook's line into the other's.
	const line = "4r4/9/9/9/4K4/9/9/9/5R3 b - 1 moves 5e4e"
	for r, want := range map[rules.Rules]int{rules.Standard: 1, rules.Ko: 0} {
		g, err := rules.ParseGame(line, r)
		if err != nil {
			t.Fatal(err)
		}
		b := parse(t, header+"# rules: "+r.String()+"\nsfen "+g.Position().SFEN()+"\n4e5e\n")
		if got := b.Probe(g.Position()); len(got) != want {
			t.Errorf("%s: got %v", r, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(fixture(f))
	f.Add([]byte(header + start + "7g7f resign -3 // note\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := Parse("fuzz.db", data)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("%v does not blame the input", err)
			}
			return
		}
		if again := parse(t, string(b.Encode())); !bytes.Equal(again.Encode(), b.Encode()) {
			t.Fatalf("%q changes when written and read", data)
		}
	})
}
