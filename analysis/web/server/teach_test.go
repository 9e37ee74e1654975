package server

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func TestFoulsAreForeseen(t *testing.T) {
	const mutual = "9/9/4r4/9/4K4/9/5R3/9/9 b - 1 moves 5e4e 4e5e 5e4e 4e5e 5e4e"
	// Sente's rook checks on each file in turn, and it is Gote's King move that repeats.
	chase := "9/p8/9/9/4K4/9/9/9/5R3 b - 1 moves" + strings.Repeat(" 4i5i 5e4e 5i4i 4e5e", 3)
	for at, want := range map[positionRequest]struct{ moves, why string }{
		{mutual, rules.Standard}:   {"4e5e", "whoever completes that loses"},
		{mutual, rules.MutualDraw}: {},
		// Gote gave the first check, so loses even if Sente's reply completes the repetition.
		{mutual, rules.FirstChecker}:                              {"4e5d 4e5e 4e5f", "you gave the first check"},
		{strings.TrimSuffix(mutual, " 5e4e"), rules.Standard}:     {},
		{strings.TrimSuffix(chase, " 5i4i 4e5e"), rules.Standard}: {"5i4i", "You have checked with every move"},
		{strings.TrimSuffix(chase, " 4e5e"), rules.Standard}:      {},
	} {
		g, err := at.game()
		if err != nil {
			t.Fatal(err)
		}
		got := fouls(g)
		if strings.Join(slices.Sorted(maps.Keys(got)), " ") != want.moves || !strings.Contains(fmt.Sprint(got), want.why) {
			t.Errorf("%v has the fouls %v, want %v", at, got, want)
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

func TestRefusalsFollowTheRulesInForce(t *testing.T) {
	const inCheck = "9/p8/9/4s4/4K4/9/5R3/9/9 b G 1"
	s := start(t, Options{})
	for _, c := range []struct {
		rules                    rules.Rules
		position, from, to, want string
	}{
		{rules.FreeKing, "startpos", "5e", "5f", ""},
		{rules.FreeKing, "startpos", "5e", "5d", "not to 5d: the opponent attacks that square"},
		{rules.FreeKing, "startpos", "2h", "5e", "not to 5e: nothing takes the King"},
		{rules.NoTake, inCheck, "5e", "5d", "no-take"},
		{rules.NoCounter, inCheck, "5e", "4d", "no-counter"},
		{rules.KingMiddle, "9/p8/4K4/4r4/9/9/9/9/P8 b - 1", "5c", "4b", "king-middle"},
		{rules.NoDropCheck, "9/p8/9/9/4K4/9/9/9/9 b G 1", "G*", "5f", "no-drop-check"},
		{rules.Standard, "8K/6G2/9/7N1/9/9/9/p8/9 b P 1", "P*", "1b", "a pawn drop may not give checkmate"},
		{rules.PawnMate, "8K/6G2/9/7N1/9/9/9/p8/9 b P 1", "P*", "1b", ""},
	} {
		got := ask[reasonResponse](t, s, "refusal", refusalRequest{positionRequest{c.position, c.rules}, c.from, c.to}).Reason
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s under %s, from %s to %s: %q, want %q", c.position, c.rules, c.from, c.to, got, c.want)
		}
	}
}
