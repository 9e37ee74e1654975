package loop

import (
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/tuning"
)

func TestTheAutomaticScheduleGrowsWithinBounds(t *testing.T) {
	for name, linear := range map[string]int{"material": linearSteps, "linear": linearSteps, "nnue2": 0} {
		start, err := eval.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		o := Options{Auto: true, Tune: tuning.DefaultSettings(), Selfplay: selfplay.Options{Weights: start}}
		last := step{tune: tuning.Settings{LearningRate: 1}}
		for n := 1; n <= 100; n++ {
			s := o.step(n)
			if err := s.tune.Check(); err != nil || (s.tune.Model == tuning.Linear) != (n <= linear) || s.tune.Attacks != (n > linear) {
				t.Fatalf("from %s, generation %d fits %+v: %v", name, n, s.tune, err)
			}
			if s.games < last.games || s.nodes < last.nodes || s.nodes > 80 && last.games < maxGames || s.games > maxGames || s.window > n || s.window*s.tune.Epochs > 10 && n > linear || s.tune.LearningRate > last.tune.LearningRate {
				t.Fatalf("from %s, generation %d is %+v after %+v", name, n, s, last)
			}
			last = s
		}
		if last.games != maxGames || last.nodes != maxNodes {
			t.Errorf("from %s, generations stop growing at %d games of %d nodes", name, last.games, last.nodes)
		}
	}
}
