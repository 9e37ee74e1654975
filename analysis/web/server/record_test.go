package server

import (
	"bytes"
	"encoding/json"
	"net/http"
	"strings"
	"testing"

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
	// This move is legal at the start, which is not where it was typed.
	body, _ := json.Marshal(typed("startpos moves 2g2f", "P-1f"))
	if status, text := post(t, s, "open", string(body)); status != http.StatusBadRequest || !strings.Contains(string(text), "Gote has no pawn") {
		t.Errorf("status %d, %s", status, text)
	}
}

func TestARecordComesBackAsItWas(t *testing.T) {
	s := start(t, Options{})
	texts := []string{"[Rules \"ko\"]\n[Sente \"Aya\"]\n\n{First.}\n1. P-2f! 2. P-8d {A \\} b}\n  (2. P-9d 3. P-2e\n    (3. P-1f))\n3. P-2e 0-1 resignation\n"}
	var repertoire bytes.Buffer
	export, err := s.options.Theory.Exporter("x.txt", theory.DefaultMargin)
	if err != nil || export(&repertoire) != nil {
		t.Fatal("the theory cannot be exported:", err)
	}
	for _, text := range append(texts, repertoire.String()) {
		tree := ask[treeResponse](t, s, "open", openRequest{File: "x.txt", Data: []byte("\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"))})
		if got := ask[saveResponse](t, s, "save", tree.moveTree).Text; got != text {
			t.Errorf("saved:\n%.500s\nopened:\n%.500s", got, text)
		}
	}
}

func TestWhatARecordCannotHoldIsSavedAsComments(t *testing.T) {
	tree := moveTree{Start: openBoard, Rules: rules.Ko, Steps: []treeStep{
		{}, {Ply: 1, Move: "5e4e"}, {Ply: 2, Move: "4e5e", Comment: "Back."}, {Ply: 3, Move: "5e6e"}, {Ply: 2, Move: "4e3e"},
		{Ply: 1, Move: "5e6e", Ending: &statedEnding{"gote", "resignation"}},
	}}
	text := ask[saveResponse](t, start(t, Options{}), "save", tree).Text
	r, err := record.Parse("saved", []byte(text), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	line := r.MainLine()
	if len(line) != 2 || line[0].Comment != "Illegal under ko: 2. 4e5e Back. 3. 5e6e" || r.Root.Children[1].Comment != "Result: gote, resignation." {
		t.Errorf("the record is\n%s", text)
	}
}
