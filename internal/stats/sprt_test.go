package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func neloOf(d distribution) float64 {
	mean, variance := d.moments()
	return 800 / math.Ln10 * (mean - 0.5) / math.Sqrt(2*variance)
}

func TestConstrainedMLEHasTheHypothesisNElo(t *testing.T) {
	eachTally(func(c Counts) {
		p, _ := regularize(c)
		for _, nelo := range []float64{-maxNElo, -5, 0, 0.5, 25, 100, maxNElo} {
			if got := neloOf(constrainedMLE(p, nelo)); !(math.Abs(got-nelo) < 0.01) {
				t.Errorf("%v: the fit for %v nElo has %v", c, nelo, got)
			}
		}
	})
}

// acceptRate runs the test to its verdict on pairs drawn from truth, many times.
func acceptRate(test SPRT, truth distribution, runs int) float64 {
	random := rand.New(rand.NewPCG(1, 2))
	accepted := 0
	for range runs {
		var pairs Counts
		verdict := Inconclusive
		for verdict == Inconclusive {
			class := 0
			for x := random.Float64() - truth[0]; x > 0 && class < 4; x -= truth[class] {
				class++
			}
			pairs[class]++
			verdict = VerdictOf(test.LLR(pairs))
		}
		if verdict == Accepted {
			accepted++
		}
	}
	return float64(accepted) / float64(runs)
}

func TestErrorRatesAreFivePercent(t *testing.T) {
	if testing.Short() {
		t.Skip("a long simulation on one goroutine")
	}
	const runs = 3000 // the rates' standard error is 0.4 points
	level := distribution{0.24, 0.01, 0.5, 0.01, 0.24}
	better := distribution{0.18, 0.01, 0.5, 0.01, 0.30}
	test := SPRT{0, neloOf(better)}
	falseAccepts, falseRejects := acceptRate(test, level, runs), 1-acceptRate(test, better, runs)
	t.Logf("bounds %v: false accepts %.3f, false rejects %.3f", test, falseAccepts, falseRejects)
	for _, rate := range []float64{falseAccepts, falseRejects} {
		if rate < 0.03 || rate > 0.062 {
			t.Errorf("wrong verdicts in %.3f of the runs, want about 0.05", rate)
		}
	}
}

func TestVerdictsWithoutSpread(t *testing.T) {
	for pairs, want := range map[Counts]Verdict{
		{0, 0, 0, 0, 3}: Inconclusive, {0, 0, 0, 0, 40}: Accepted, {40, 0, 0, 0, 0}: Rejected,
		{0, 0, 100, 0, 0}: Inconclusive, {0, 0, 400, 0, 0}: Rejected,
	} {
		if s := summarize(t, pairs, &SPRT{0, 25}); s.Verdict != want {
			t.Errorf("%v: %s at LLR %.2f, want %s", pairs, s.Verdict, *s.LLR, want)
		}
	}
}

func TestParseSPRT(t *testing.T) {
	for _, text := range []string{"-1.5,5", " -1.5 , 5 ", "[-1.5, 5]"} {
		if got, err := ParseSPRT(text); err != nil || *got != (SPRT{-1.5, 5}) {
			t.Errorf("%q: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"5", "0,5,10", "5,0", "3,3", "a,b", "0,nan", "0,inf", "0,1000"} {
		if _, err := ParseSPRT(text); !input.IsBad(err) {
			t.Errorf("%q: got %v, want bad input", text, err)
		}
	}
}
