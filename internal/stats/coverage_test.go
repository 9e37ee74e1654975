package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A trial draws one sample, and returns its estimate and the true value.
type trial func(r *rand.Rand) (Estimate, float64)

// TestCoverage shows that 95% intervals hold the truth about 95% of the time.
// Run it with -v for the table.
func TestCoverage(t *testing.T) {
	const trials = 2000
	for _, c := range []struct {
		name  string
		trial trial
	}{
		{"score, no draws, 200 games", scoreTrial(0.55, 0, 200, 1)},
		{"score, 30 games", scoreTrial(0.45, 0.2, 30, 1)},
		{"score, 96% draws", scoreTrial(0.025, 0.96, 500, 1)},
		{"score, about four won games in 200", scoreTrial(0.01, 0.98, 200, 1)},
		{"score, lopsided", scoreTrial(0.93, 0.04, 150, 1)},
		{"score, games copied up to 40 times", scoreTrial(0.5, 0.1, 200, 40)},
		{"rate of 2%", rateTrial(0.02, 400)},
		{"rate of 33%", rateTrial(0.33, 100)},
		{"difference of scores", differenceTrial},
		{"mean length", lengthTrial(false)},
		{"median length", lengthTrial(true)},
		{"share of plies", shareTrial},
		{"entropy", entropyTrial},
		{"shrunk score", shrinkTrial},
		{"regression, dependent positions", regressionTrial},
	} {
		checkCoverage(t, c.name, c.trial, trials, 0.975)
	}
}

func checkCoverage(t *testing.T, name string, draw trial, trials int, most float64) {
	t.Helper()
	share := coverage(draw, trials)
	t.Logf("%-44s %.1f%%", name, 100*share)
	if share < 0.93 || share > most {
		t.Errorf("%s: the interval covers %.1f%%", name, 100*share)
	}
}

func coverage(draw trial, trials int) float64 {
	r, covered := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		if e, truth := draw(r); e.Bounded() && !e.Excludes(truth) {
			covered++
		}
	}
	return float64(covered) / float64(trials)
}

func scoreTrial(win, draw float64, games, copies int) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		var counts [3]int
		var ids []uint64
		for id := range uint64(games) {
			outcome, u := 2, r.Float64()
			if u < win {
				outcome = 0
			} else if u < win+draw {
				outcome = 1
			}
			for range max(1, copies/(1+r.IntN(copies))) {
				counts[outcome]++
				ids = append(ids, id)
			}
		}
		_, effective := Effective(ids)
		return Score(counts[0], counts[1], counts[2], effective), win + draw/2
	}
}

func binomial(r *rand.Rand, n int, p float64) (hits int) {
	for range n {
		if r.Float64() < p {
			hits++
		}
	}
	return hits
}

func rateTrial(p float64, games int) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		return Rate(binomial(r, games, p), games, float64(games)), p
	}
}

func differenceTrial(r *rand.Rand) (Estimate, float64) {
	a, truthA := scoreTrial(0.56, 0.01, 150, 1)(r)
	b, truthB := scoreTrial(0.1, 0.75, 100, 1)(r)
	return a.Minus(b), truthA - truthB
}

// lengthTrial draws log-normal lengths with a median of 80.
func lengthTrial(median bool) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		var mean Ratio
		counts := make([]int, 2000)
		for range 150 {
			plies := min(len(counts)-1, int(math.Round(80*math.Exp(r.NormFloat64()/2))))
			mean.Add(float64(plies), 1)
			counts[plies]++
		}
		if median {
			return Median(counts, 1), 80
		}
		return mean.Mean(1), 80 * math.Exp(0.125)
	}
}

// shareTrial gives each game a rate of its own, so its plies are dependent.
func shareTrial(r *rand.Rand) (Estimate, float64) {
	var share Ratio
	for range 60 {
		plies := 10 + r.IntN(60)
		share.Add(float64(binomial(r, plies, 0.6*r.Float64())), float64(plies))
	}
	return share.Share(1), 0.3
}

// entropyTrial draws lines with probabilities ½, ¼, ⅛ and on: two bits.
func entropyTrial(r *rand.Rand) (Estimate, float64) {
	counts := map[int]int{}
	for range 600 {
		counts[int(r.ExpFloat64()/math.Ln2)]++
	}
	var list []int
	for line := range 64 {
		if counts[line] > 0 {
			list = append(list, counts[line])
		}
	}
	return Entropy(list), 2
}

func openings(r *rand.Rand, spread float64) (groups []Group, truths []float64) {
	for i := range 12 {
		truth, variance := 0.5+spread*r.NormFloat64(), 0.25/float64(20+60*i)
		groups = append(groups, Group{truth + math.Sqrt(variance)*r.NormFloat64(), variance})
		truths = append(truths, truth)
	}
	return groups, truths
}

// shrinkTrial judges the opening that looks best, where raw intervals fail most.
func shrinkTrial(r *rand.Rand) (Estimate, float64) {
	groups, truths := openings(r, 0.04)
	best := 0
	for i, g := range groups {
		if g.Score > groups[best].Score {
			best = i
		}
	}
	return Shrink(groups)[best], truths[best]
}

// regressionTrial repeats each game's one position up to four times: errors
// that took positions as independent would be far too small.
func regressionTrial(r *rand.Rand) (Estimate, float64) {
	lines := make([][]Game, 150)
	for i := range lines {
		lead := int8(r.IntN(5) - 2)
		outcome := float64(binomial(r, 1, 1/(1+math.Exp(-0.2-0.6*float64(lead)))))
		lines[i] = []Game{{slices.Repeat([]int8{1, lead}, 1+r.IntN(4)), outcome}}
	}
	return Logistic(lines, 2)[1], 0.6
}

func TestEqualOpeningsAreNotCrowned(t *testing.T) {
	r, differ, crowned := rand.New(rand.NewPCG(3, 4)), 0, 0
	for range 2000 {
		groups, _ := openings(r, 0)
		if Differ(groups) {
			differ++
		}
		if len(Contenders(groups)) == 1 {
			crowned++
		}
	}
	if differ < 70 || differ > 130 || crowned > 100 {
		t.Errorf("of 2000 samples of equal openings, %d differ and %d have a best", differ, crowned)
	}
	apart := []Group{{0.5, 1e-4}, {0.6, 1e-4}, {0.48, 1e-4}}
	if list := Contenders(apart); !Differ(apart) || len(list) != 1 || list[0] != 1 {
		t.Errorf("a clear best is missed: %v", list)
	}
}
