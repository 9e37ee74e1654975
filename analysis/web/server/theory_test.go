package server

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func TestAnOwnTheoryIsServedWithSentesValues(t *testing.T) {
	own, _, err := theory.Grow(t.Context(), theory.Options{Out: t.TempDir(), Weights: weights(t, "nnue2"), Rules: rules.Ko, Start: "startpos moves 2g2f", Nodes: 300, Positions: 3})
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, Options{Theory: own})
	setup := ask[setupResponse](t, s, "setup", nil)
	if setup.Rules != rules.Ko || setup.Start != "startpos moves 2g2f" || setup.Theory.Positions != own.Positions() {
		t.Fatalf("the page opens with %+v", setup)
	}
	want, _ := own.Probe(own.Start())
	got := ask[theoryEntry](t, s, "theory", positionRequest{setup.Start, rules.Ko})
	if want.Value == 0 || got.Value != -want.Value || len(got.Moves) != len(want.Moves) {
		t.Fatalf("the entry is %+v, and Gote's is %+v", got, want)
	}
	for i, m := range got.Moves {
		if w := want.Moves[i]; m.ranged != (ranged{-w.Value, -w.High, -w.Low}) || m.Support != w.Support || m.Checked != w.Checked || m.Frames[0].Move != w.Move.String() {
			t.Errorf("move %d is %+v, and Gote's is %+v", i, m, w)
		}
	}
	if entry := ask[*theoryEntry](t, s, "theory", positionRequest{setup.Start, rules.Standard}); entry != nil {
		t.Errorf("other rules have the entry %+v", entry)
	}
}
