package server

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/review"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func typed(position, text string) openRequest {
	return openRequest{positionRequest: positionRequest{Position: position}, Text: text}
}

func TestTypedTextIsAMoveOrAGame(t *testing.T) {
	s := start(t, Options{})
	for text, want := range map[string]string{
		"p-8d":               "standard startpos 2g2f 8c8d",
		"2. Ｐ－８ｄ":            "standard startpos 2g2f 8c8d",
		"P-8d P-2e":          "standard startpos 2g2f 8c8d 2f2e",
		"P-1f,P-8d":          "standard startpos 1g1f 8c8d",
		"2. P-1d 3. P-1f":    "standard startpos 2g2f 1c1d 1g1f",
		"StartPos":           "standard startpos",
		"sfen: " + openBoard: "standard sfen " + openBoard,
		" 9 8 7\n| l . .\nsfen: " + openBoard + "\nrules: ko\nto move: gote": "ko sfen " + openBoard,
	} {
		tree := ask[treeResponse](t, s, "open", typed("startpos moves 2g2f", text))
		got := tree.Rules.String() + " " + tree.Start
		for _, frame := range tree.Frames[1:] {
			got += " " + frame.Move
		}
		if got != want {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		"P-1f":           "Gote has no pawn", // legal at the start, which is not where it was typed
		"P-8d P-1f P-8f": "P-8f",
	} {
		body, _ := json.Marshal(typed("startpos moves 2g2f", text))
		if status, answer := post(t, s, "open", string(body)); status != http.StatusBadRequest || !strings.Contains(string(answer), want) {
			t.Errorf("%s: status %d, %s", text, status, answer)
		}
	}
}

func TestPastedShowOutputKeepsItsHistory(t *testing.T) {
	s := start(t, Options{})
	last := func(r rules.Rules, position string) board.Frame {
		g, err := rules.ParseGame(position, r)
		if err != nil {
			t.Fatal(err)
		}
		shown := fmt.Sprintf("sfen: %s\nrules: %s\ngame: %s\n", g.Position().SFEN(), r, g)
		frames := ask[treeResponse](t, s, "open", typed("startpos", shown)).Frames
		return frames[len(frames)-1]
	}
	if f := last(rules.Ko, openBoard+" moves 5e4e"); f.Barred != "4e5e" {
		t.Errorf("the position with a ko ban is %+v", f)
	}
	if f := last(rules.Standard, "startpos moves"+strings.Repeat(" 2h3h 8b7b 3h2h 7b8b", 3)); f.Result != "draw" {
		t.Errorf("the repeated position is %+v", f)
	}
}

// everyNote has each kind of note that a record can hold.
const everyNote = `{Ahead.}
[Rules "standard"]
[Sente "Aya"]

{First.}
1. P-2f! $14 {Review: my own words.} 2. {Before.} P-8d? {Mine.}
{Review: P-1d was best. [%review ? 1c1d 2f2e]}
  (2. P-1d 3. P-2e)
  ({Or} 2. P-9d $16)
{After.} 0-1 resignation
`

// saved returns the text of the record that a tree is saved as.
func saved(t *testing.T, s *Server, tree moveTree) string {
	t.Helper()
	return ask[saveResponse](t, s, "save", tree).Text
}

func TestAReviewReplacesOnlyAnEarlierOne(t *testing.T) {
	s := start(t, Options{})
	tree := ask[treeResponse](t, s, "open", typed("startpos", everyNote)).moveTree
	tree.Steps = append(tree.Steps, treeStep{Ply: 1, Move: "1g1e", Notes: record.Notes{Comment: "Struck out."}})
	found := review.Review{Moves: []review.Move{
		{Move: "2g2f", Line: []string{"7g7f"}, Mark: "blunder", Comment: "P-7f was best."},
		{Move: "8c8d", Line: []string{"8c8d"}},
	}}
	tree = ask[treeResponse](t, s, "annotate", annotateRequest{tree, found}).moveTree
	const want = `{Ahead.} [Rules "standard"] [Sente "Aya"] {First. Illegal under standard: 1. 1g1e Struck out.} ` +
		`1. P-2f! $14 {Review: my own words.} {Review: P-7f was best. [%review 7g7f]} (1. P-7f) ` +
		`{Before.} 2. P-8d {Mine.} ({Or} 2. P-9d $16) {After.} 0-1 resignation`
	if got := strings.Join(strings.Fields(saved(t, s, tree)), " "); got != want {
		t.Errorf("the record is\n%s, want\n%s", got, want)
	}
}

func TestABetterLineStopsWhereAGameEnded(t *testing.T) {
	s := start(t, Options{})
	resigned := treeStep{Ply: 1, Move: "2g2f", Ending: &statedEnding{"gote", "resignation"}}
	tried := treeStep{Ply: 1, Move: "9g9f"}
	found := review.Review{Moves: []review.Move{{Move: "9g9f", Line: []string{"2g2f", "8c8d"}, Mark: "blunder"}}}
	for _, steps := range [][]treeStep{{{}, resigned, tried}, {{}, tried, resigned}} {
		tree := ask[treeResponse](t, s, "annotate", annotateRequest{moveTree{Start: "startpos", Steps: steps}, found})
		if text := saved(t, s, tree.moveTree); len(tree.Steps) != 3 || !strings.Contains(text, "P-9f??") || !strings.Contains(text, "resignation") {
			t.Errorf("the record is\n%s", text)
		}
	}
}

func TestARecordComesBackAsItWas(t *testing.T) {
	s := start(t, Options{})
	texts := []string{"[Rules \"ko\"]\n[Sente \"Aya\"]\n\n{First.}\n1. P-2f! 2. P-8d {A \\} b}\n  (2. P-9d 3. P-2e\n    (3. P-1f))\n3. P-2e 0-1 resignation\n"}
	var repertoire bytes.Buffer
	export, err := s.options.Theory.Exporter("x.txt", theory.ExportOptions{})
	if err != nil || export(&repertoire) != nil {
		t.Fatal("the theory cannot be exported:", err)
	}
	for _, text := range append(texts, everyNote, repertoire.String()) {
		tree := ask[treeResponse](t, s, "open", openRequest{File: "x.txt", Data: []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))})
		if got := saved(t, s, tree.moveTree); got != text {
			t.Errorf("saved:\n%.500s\nopened:\n%.500s", got, text)
		}
	}
}

func TestWhatARecordCannotHoldIsSavedAsComments(t *testing.T) {
	tree := moveTree{Start: openBoard, Rules: rules.Ko, Steps: []treeStep{
		{}, {Ply: 1, Move: "5e4e"}, {Ply: 2, Move: "4e5e", Notes: record.Notes{Comment: "Back."}}, {Ply: 3, Move: "5e6e"}, {Ply: 2, Move: "4e3e"},
		{Ply: 1, Move: "5e6e", Ending: &statedEnding{"gote", "resignation"}},
	}}
	text := saved(t, start(t, Options{}), tree)
	r, err := record.Parse("saved", []byte(text), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	line := r.MainLine()
	if len(line) != 2 || line[0].Comment != "Illegal under ko: 2. 4e5e Back. 3. 5e6e" || r.Root.Children[1].Comment != "Result: gote, resignation." {
		t.Errorf("the record is\n%s", text)
	}
}
