package diagram

import (
	"encoding/xml"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

type picture struct {
	Groups []struct {
		Place string `xml:"transform,attr"`
		Name  string `xml:"text"`
		Body  struct {
			Turn string `xml:"transform,attr"`
		} `xml:"g"`
	} `xml:"g"`
	Texts []string `xml:"text"`
}

func TestArrowsAndCaption(t *testing.T) {
	g, err := rules.ParseGame("9/9/9/9/4K4/9/4P4/9/9 b GP 1", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	push, _ := rules.ParseMove("5g5f")
	drop, _ := rules.ParseMove("P*6i")
	caption := strings.Repeat("</text> & more ", 9) + strings.Repeat("歩", 40)
	text := SVG(g.Position(), Options{Arrows: []rules.Move{push, drop}, Caption: caption})
	var drawn picture
	if err := xml.Unmarshal([]byte(text), &drawn); err != nil {
		t.Fatal(err)
	}
	lines := drawn.Texts[slices.Index(drawn.Texts, "to move")+1:]
	if len(lines) < 5 || strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(caption, " ", "") {
		t.Errorf("the caption is %q", lines)
	}
	for _, want := range []string{"translate(450 650) rotate(-90.0)", "translate(345 968) rotate(-87.6)"} {
		if !strings.Contains(text, want) {
			t.Errorf("no arrow has %s", want)
		}
	}
}

func TestPiecesStandOnTheirSquares(t *testing.T) {
	g, err := rules.ParseGame("+r8/9/9/9/4K4/9/4P4/9/9 b 12Pb 1 moves 5g5f", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	const down = "rotate(180)"
	for _, c := range []struct {
		options Options
		pieces  map[string]string
	}{
		{Options{}, map[string]string{"50 50": "+R" + down, "450 450": "K", "450 550": "P", "245 968": "P", "245 -96": "B" + down}},
		{Options{Flipped: true, Kanji: true}, map[string]string{"850 850": "龍", "450 450": "王", "450 350": "歩" + down, "245 -96": "歩" + down, "245 968": "角"}},
	} {
		c.options.LastMove = g.Moves()[0]
		text := SVG(g.Position(), c.options)
		var drawn picture
		if err := xml.Unmarshal([]byte(text), &drawn); err != nil {
			t.Fatal(err)
		}
		pieces := map[string]string{}
		for _, group := range drawn.Groups {
			if place, found := strings.CutPrefix(group.Place, "translate("); found {
				pieces[strings.TrimSuffix(place, ")")] = group.Name + group.Body.Turn
			}
		}
		if !maps.Equal(pieces, c.pieces) || !slices.Equal(drawn.Texts, []string{"Gote", "to move", "Sente", "12"}) {
			t.Errorf("%+v: drew %v and %q", c.options, pieces, drawn.Texts)
		}
		if strings.Count(text, lastMoveFill) != 2 || !strings.Contains(text, `x="400" y="400" width="100" height="100" `+checkFill) {
			t.Errorf("%+v: the last move or the check is not marked", c.options)
		}
	}
}
