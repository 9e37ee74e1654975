package dataset

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestLineIsTheStartAndTheOpening(t *testing.T) {
	key := func(position string, plies int) uint64 {
		g, err := rules.ParseGame(position, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		return (&Game{Start: g.Start().SFEN(), Moves: g.Moves(), OpeningPlies: plies}).Line()
	}
	line := key("startpos moves 2g2f 8c8d", 1)
	if line != key("startpos moves 2g2f 3c3d", 1) || line == key("startpos moves 2g2f 8c8d", 2) || line == key("4K4/9/9/9/p8/9/7P1/9/9 b - 1 moves 2g2f", 1) {
		t.Error("a key must change with the start and the opening plies, and with nothing else")
	}
}
