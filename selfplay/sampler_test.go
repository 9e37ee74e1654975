package selfplay

import (
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// leads returns how far one side is ahead after each opening, by other weights than those that chose them.
func leads(t *testing.T, job *Job, pairs int) (all []int) {
	judge := must(builtinEngine("nnue", 2000))
	for pair := range pairs {
		score := judge.Search(t.Context(), must(job.pairOpening(t.Context(), pair)), engine.Limits{Nodes: 2000}).Lines[0].Score
		all = append(all, max(score, -score))
	}
	return all
}

func TestAMatchHasFewDecidedOpenings(t *testing.T) {
	decided := func(policy string) (n int) {
		for _, lead := range leads(t, quickMatch(func(s *Setup, players []Player) { s.Opening = Opening{Policy: policy} }), 40) {
			if lead > 3000 {
				n++
			}
		}
		return n
	}
	if byDefault, sampled := decided(""), decided(Sampled); byDefault > 2 || sampled < 10 {
		t.Errorf("of 40 openings %d are decided, and %d of sampled ones", byDefault, sampled)
	}
}

func TestALopsidedStartStillHasOpenings(t *testing.T) {
	job := quickMatch(func(s *Setup, players []Player) {
		s.Rules, s.Opening = must(rules.ParseRules("ko,no-hand")), Opening{Plies: 4}
		s.Start = "ln5nl/9/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1"
	})
	for pair, lead := range leads(t, job, 5) {
		if lead <= evenScore {
			t.Errorf("pair %d has a lead of only %d, so the start is not lopsided", pair, lead)
		}
	}
}
