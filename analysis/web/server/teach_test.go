package server

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestFoulsAreForeseen(t *testing.T) {
	const mutual = "9/9/4r4/9/4K4/9/5R3/9/9 b - 1 moves 5e4e 4e5e 5e4e 4e5e 5e4e"
	// Sente's rook checks on each file in turn, and it is Gote's King move that repeats.
	chase := "9/p8/9/9/4K4/9/9/9/5R3 b - 1 moves" + strings.Repeat(" 4i5i 5e4e 5i4i 4e5e", 3)
	for at, want := range map[positionRequest]string{
		{mutual, rules.Standard}:                                  "map[4e5e:mutual_perpetual_check]",
		{mutual, rules.MutualDraw}:                                "map[]",
		{strings.TrimSuffix(mutual, " 5e4e"), rules.Standard}:     "map[]",
		{strings.TrimSuffix(chase, " 5i4i 4e5e"), rules.Standard}: "map[5i4i:perpetual_check]",
		{strings.TrimSuffix(chase, " 4e5e"), rules.Standard}:      "map[]",
	} {
		g, err := at.game()
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(fouls(g)); got != want {
			t.Errorf("%v has the fouls %s, want %s", at, got, want)
		}
	}
}

func TestRefusalsAreExplained(t *testing.T) {
	s := start(t, Options{})
	for _, c := range []struct{ position, from, to, want string }{
		{"startpos", "5e", "", "you may move the King only while you are in check, and Gote does not attack it"},
		{"startpos", "7g", "", ""},
		{"startpos", "8i", "", "that piece cannot move: the mover's own piece stands there"},
		{"9/p8/4r4/4S4/4K4/9/9/9/9 b - 1", "5d", "4c", "not to 4c: the piece is pinned"},
		{"9/9/4r4/9/4K4/9/P8/9/9 b P 1", "P*", "1e", "not to 1e: it does not answer the check"},
		{"9/P8/4r4/9/4K4/9/9/9/9 b - 1", "9b", "", "that piece cannot move: it does not answer the check"},
		{"9/9/4r4/9/4K4/9/P8/9/9 b - 1", "5e", "5f", "not to 5f: the opponent attacks that square"},
		{"r8/9/9/9/9/9/9/1P7/KL7 b G 1", "9i", "", "the King cannot move: the mover's own piece stands there (8h, 8i); the opponent attacks that square (9h)"},
	} {
		if got := ask[reasonResponse](t, s, "refusal", refusalRequest{positionRequest{Position: c.position}, c.from, c.to}).Reason; got != c.want {
			t.Errorf("%s, from %s to %s: %q, want %q", c.position, c.from, c.to, got, c.want)
		}
	}
}
