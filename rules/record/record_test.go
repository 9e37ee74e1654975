package record

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const annotated = `[Rules "ko"]
[Event "The \"club\" night"]

{Before the game.}
1. P-2f 2. P-8d?! {Slow: a \} and a \\ (here),
[Rules "on a new line"] # too}
  (2. P-9d 3. P-2e!
    (3. P-1f))
  (2. G4a-5b {先手})
3. P-2e 1-0 resignation
`

func lines(t *testing.T, r *Record) (all []string) {
	t.Helper()
	if err := r.Lines(func(g *rules.Game) error {
		all = append(all, strings.TrimPrefix(g.String(), "startpos moves "))
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	return all
}

func TestARecordKeepsEverything(t *testing.T) {
	r, err := Parse("game", []byte(annotated), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	if got, want := lines(t, r), []string{"2g2f 8c8d 2f2e", "2g2f 9c9d 2f2e", "2g2f 9c9d 1g1f", "2g2f 4a5b"}; !reflect.DeepEqual(got, want) {
		t.Errorf("the lines are %q", got)
	}
	second := r.MainLine()[1]
	if r.Start.Rules() != rules.Ko || r.Tags[0] != (Tag{"Event", `The "club" night`}) || r.Root.Comment != "Before the game." ||
		second.Mark != "?!" || second.Comment != "Slow: a } and a \\ (here),\n[Rules \"on a new line\"] # too" ||
		r.Ending != (rules.Ending{Result: rules.SenteWins, Termination: rules.Resignation}) {
		t.Errorf("got %+v, with the second move %+v", r, second)
	}
	if text, err := r.Encode(); string(text) != annotated {
		t.Errorf("written as\n%s%v", text, err)
	}
}

var oneGame = []string{
	"position startpos moves 2g2f 8c8d resign",
	"1. P-2f\r\n2. P-8d\r\n0-1\r\n",
	"\uFEFF[Result \"0-1\"]\n\n1) P-2f $1 2) P-8d *",
	"[SFEN “" + rules.StartSFEN + "”]\nP-2f（P-1f）P-8d ｛x｝ gote",
	"[Start \"startpos moves 2g2f\"]\n8c8d 0-1",
	"sfen: " + rules.StartSFEN + "\nrules: standard\n2g2f 8c8d 0-1",
	"My games\nresult;moves\ngote;2g2f 8c8d\n",
}

func TestOneGameInAnyForm(t *testing.T) {
	for _, text := range oneGame {
		r, err := Parse("game", []byte(text), rules.Standard)
		if err != nil || lines(t, r)[0] != "2g2f 8c8d" || r.Ending.Result != rules.GoteWins {
			t.Errorf("%q: got %+v, %v", text, r, err)
		}
	}
}

var badRecords = map[string]string{
	"":                                   "there is no game",
	"P-2f\n(P-1f\nP-8d":                  "line 2: the variation that begins here has no )",
	"P-2f\n{oh\n":                        "line 2: the comment that begins here has no }",
	"P-2f )":                             "closes no variation",
	"(P-2f)":                             "follows no move",
	"P-2f (slow)":                        `"slow" is not a move`,
	"P-2f P-8d\n(P-9d\nG-5h)":            "line 3: ambiguous move G-5h at ply 3",
	"P-2f??? {x}":                        "is no mark",
	"P-2f {\xff}":                        "line 1: this text is not UTF-8: save it as UTF-8",
	"P\x00-\x002\x00f\x00":               "line 1: this text is not UTF-8: save it as UTF-8",
	"[Rules \"kno\"]":                    "kno",
	"[Result \"1-0\"]\nP-2f 0-1":         "the tag gives the result sente, but gote follows",
	"[Start \"startpos\"]\n[SFEN \"9\"]": "repeated",
	"[SetUp \"1\"]\nP-2f":                "calls for a start position",
	"[Start \"startpos\"]\n[FEN \"" + rookOdds + "\"]": "line 2: this start position differs",
	"[FEN \"8/8/8/8/8/8/8/K6k w - - 0 1\"]":            "line 1: invalid position",
	"[Termination \"timout\"]\nP-2f 1-0":               `unknown termination "timout"`,
	"[Result \"1\"]\nP-2f":                             "the tag Result holds",
	"P-2f 1-0\nP-1f 0-1":                               "line 2: a second game begins",
	annotated + annotated:                              "line 11: a second game begins",
	"P-2f" + strings.Repeat(" (P-1f", 2000):            "nested deeper than the limit",
	"手合割：平手\n1 ２六歩(27)\n2 投了\n":                        "is a KIF record",
}

func TestBadRecordsGetTheirCause(t *testing.T) {
	for text, want := range badRecords {
		if _, err := Parse("game", []byte(text), rules.Standard); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %q", text, err, want)
		}
	}
}

func TestEncodeRefusesWhatCouldNotBeRead(t *testing.T) {
	for want, spoil := range map[string]func(*Record){
		"illegal move":   func(r *Record) { r.Root.Add(rules.NewDrop(rules.Pawn, 40)) },
		"tag's name":     func(r *Record) { r.Tags = []Tag{{"Result", "1-0"}} },
		"the game goes ": func(r *Record) { r.Ending = rules.Ending{Result: rules.Draw, Termination: rules.Repetition} },
	} {
		r := New(rules.NewGame(rules.Start(rules.Standard)))
		spoil(r)
		if _, err := r.Encode(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// FuzzRecord checks that whatever is read can be written, and then reads back the same.
func FuzzRecord(f *testing.F) {
	for _, text := range append(oneGame, annotated) {
		f.Add(text)
	}
	for text := range pgnHabits {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse("game", []byte(text), rules.Standard)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		written, err := r.Encode()
		if err != nil {
			t.Fatal(err)
		}
		r.Tags = slices.DeleteFunc(r.Tags, Tag.givesStart) // these may be renamed
		again, err := Parse("game", written, rules.Ko)
		if err == nil {
			again.Tags = slices.DeleteFunc(again.Tags, func(t Tag) bool { return t.givesStart() || !slices.Contains(r.Tags, t) })
		}
		if err != nil || !reflect.DeepEqual(again, r) {
			t.Fatalf("%s came back as %+v, %v", written, again, err)
		}
	})
}
