package repetition

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// Each line ends where a cycle of mutual checks first closes. The game itself is the plain twin: it
// goes round until the rules end it. In the last, the first checker does not complete the cycle.
func TestACycleIsJudgedAsTheGameWouldEnd(t *testing.T) {
	for _, c := range []struct {
		lead, cycle string
		// run is the ply of the position before the run of checks.
		run int
	}{
		{"5g5f", "5e6d 6d5e", 0},
		{"2h3h 8b7b 5g5f 5e6d", "6d5e 5e6d", 2},
		{"6i6h 3a3b 4g4f 4a4b 7i7h 5c5d 5e4e 4e4d 4d4e 4e3e 2g2f 7a6b 2h2g 6a5b 4i5h 1a1b 5h4g 6b5c 3i4h 5c4d 3e2e 2e1e 4g3f 2c2d 2f2e 9a9b 2e2d 1c1d 1e2e", "2e3d 3d2e", 27},
	} {
		for _, r := range []rules.Rules{rules.Standard, rules.MutualDraw, rules.FirstChecker} {
			g, err := rules.ParseGame(c.lead+" "+c.cycle, r)
			if err != nil {
				t.Fatal(err)
			}
			h := NewPath(g.Plies())
			h.Reset(rules.NewGame(*g.Start()))
			for ply := 1; ply <= g.Plies(); ply++ {
				key, check := g.History(ply)
				h.Set(ply, key, check)
			}
			side, v := g.Position().Side(), h.Judge(g.Position(), g.Plies(), WholeGame)
			_, _ = g.PlayText(strings.Repeat(c.cycle+" ", 3)) // which stops at the ending
			if g.Termination() != rules.MutualPerpetualCheck || v.Kind != Cycle || v.Outcome != g.Result().Outcome(side) {
				t.Errorf("%s under %s: judged %+v for %s, but the result is %s", g, r, v, side, g.Result())
			}
			if r == rules.FirstChecker && v.DependsOn > c.run {
				t.Errorf("%s: the verdict rests on ply %d, not %d, and the hash table would keep too much", g, c.run, v.DependsOn)
			}
		}
	}
}
