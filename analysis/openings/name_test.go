package openings_test

import (
	"testing"

	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

func TestNames(t *testing.T) {
	for position, want := range map[string]string{
		"startpos":                               "",
		"P-2f":                                   "Rook's pawn",
		"P-2f P-1d":                              "Rook's pawn, edge defence",
		"P-2f P-8d P-2e":                         "Rook's pawn, rook's pawn defence: pawn to 2e",
		"P-2f P-1d G4i-5h B-1c P-7f":             "Rook's pawn, edge defence: inner right gold, edge bishop",
		"P-7f K-6d K-6e P-3d":                    "Open diagonal, King to 6d: King to 6e, open diagonal",
		"R-5h G-3b":                              "Central rook, outer left gold defence",
		"8l/9/9/9/4K4/9/9/9/L8 b - 1 moves L-9h": "",
	} {
		g, err := rules.ParseGame(position, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		if got := openings.Name(g); got != want {
			t.Errorf("%s is named %q, want %q", position, got, want)
		}
	}
}

func TestNamesDiffer(t *testing.T) {
	g, lines := rules.NewGame(rules.Start(rules.Standard)), map[string]string{}
	var walk func()
	walk = func() {
		name := openings.Name(g)
		if other, taken := lines[name]; taken {
			t.Fatalf("%s and %s are both named %q", other, g, name)
		}
		lines[name] = g.String()
		// One in forty of the longest lines keeps the test quick.
		if g.Plies() == openings.NamedPlies || g.Plies() == openings.NamedPlies-1 && g.Position().Key()%40 != 0 {
			return
		}
		here := g.Save()
		for _, m := range g.Position().LegalMoves() {
			if err := g.Play(m); err != nil {
				t.Fatal(err)
			}
			walk()
			g.Rewind(here)
		}
	}
	walk()
}
