package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestCoverageByLine is TestCoverage for games that share opening lines. Where the
// lines are too few to show how far they differ, an interval is meant to be cautious.
func TestCoverageByLine(t *testing.T) {
	const trials, exact, cautious = 2000, 0.975, 1
	equal := func(lines, games int) []int { return slices.Repeat([]int{games}, lines) }
	var unequal []int
	for line := range 66 {
		unequal = append(unequal, 1+120/(line+1))
	}
	for _, c := range []struct {
		name  string
		trial trial
		most  float64
	}{
		{"score, 66 lines of 9 games", lineScoreTrial(equal(66, 9), 0.3), exact},
		{"score, 20 lines of 30 games", lineScoreTrial(equal(20, 30), 0.3), exact},
		{"score, 66 lines that do not differ", lineScoreTrial(equal(66, 9), 0), exact},
		{"score, 66 lines of 2 to 121 games", lineScoreTrial(unequal, 0.3), exact},
		{"score, 5 lines", lineScoreTrial(equal(5, 60), 0.3), exact},
		{"score, half the games on one line of 21", lineScoreTrial(append(equal(20, 10), 200), 0.3), cautious},
		{"score, 2 lines", lineScoreTrial(equal(2, 100), 0.3), cautious},
		{"score, 1 line", lineScoreTrial(equal(1, 100), 0.3), cautious},
		{"draws, most of them in one line of ten", lineDrawTrial(equal(66, 9)), exact},
		{"mean length, 30 lines", lineLengthTrial(false), exact},
		{"median length, 30 lines", lineLengthTrial(true), exact},
		{"difference of scores on the same 30 lines", pairedTrial(equal(30, 20)), exact},
		{"regression, 30 lines", lineRegressionTrial, exact},
	} {
		checkCoverage(t, c.name, c.trial, trials, c.most)
	}
	if byGame := coverage(func(r *rand.Rand) (Estimate, float64) {
		wins, _ := playLines(r, equal(20, 30), lineChances(r, 20, 0.3))
		return Score(wins, 0, 600-wins, 600), 0.55
	}, trials); byGame > 0.7 {
		t.Errorf("counting games covers %.1f%%, so these lines test nothing", 100*byGame)
	}
}

// lineChances draws each line's winning chance, within spread of 55%.
func lineChances(r *rand.Rand, lines int, spread float64) []float64 {
	chances := make([]float64, lines)
	for i := range chances {
		chances[i] = 0.55 + spread*(2*r.Float64()-1)
	}
	return chances
}

func playLines(r *rand.Rand, sizes []int, chances []float64) (hits int, s *Lines) {
	s = new(Lines)
	for line, games := range sizes {
		for range games {
			hit := binomial(r, 1, chances[line])
			hits += hit
			s.Add(uint64(line), hit, 1)
		}
	}
	return hits, s
}

func total(sizes []int) (games int) {
	for _, n := range sizes {
		games += n
	}
	return games
}

func lineScore(r *rand.Rand, sizes []int, chances []float64) (Estimate, *Lines) {
	wins, s := playLines(r, sizes, chances)
	return Score(wins, 0, total(sizes)-wins, s.Effective()), s
}

func lineScoreTrial(sizes []int, spread float64) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		e, _ := lineScore(r, sizes, lineChances(r, len(sizes), spread))
		return e, 0.55
	}
}

func lineDrawTrial(sizes []int) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		chances := make([]float64, len(sizes))
		for i := range chances {
			chances[i] = 0.005 + 0.5*float64(binomial(r, 1, 0.1))
		}
		draws, s := playLines(r, sizes, chances)
		return Rate(draws, total(sizes), s.Effective()), 0.055
	}
}

// pairedTrial plays the same lines twice. Each differs by 5 points, give or take 10.
func pairedTrial(sizes []int) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		chances := lineChances(r, len(sizes), 0.3)
		a, sampleA := lineScore(r, sizes, chances)
		for i := range chances {
			chances[i] -= 0.05 + 0.1*(2*r.Float64()-1)
		}
		b, sampleB := lineScore(r, sizes, chances)
		return a.Minus(b).Scaled(PairedWidth(sampleA, sampleB)), 0.05
	}
}

// lineLengthTrial draws log-normal lengths with a median of 80, of whose variance
// the line gives about a third.
func lineLengthTrial(median bool) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		const games = 300
		var mean Ratio
		lengths, counts := make([]int, games), make([]int, 2000)
		var line float64
		for i := range lengths {
			if i%10 == 0 {
				line = 0.3 * r.NormFloat64()
			}
			lengths[i] = min(len(counts)-1, int(math.Round(80*math.Exp(line+0.4*r.NormFloat64()))))
			mean.Add(float64(lengths[i]), 1)
			counts[lengths[i]]++
		}
		var s Lines
		middle := Median(counts, 1).Value
		for i, x := range lengths {
			if median {
				x = min(1, max(0, x-int(middle)))
			}
			s.Add(uint64(i/10), x, 1)
		}
		if median {
			return Median(counts, s.Effective()/games), 80
		}
		return mean.Mean(s.Effective() / games), 80 * math.Exp(0.125)
	}
}

// lineRegressionTrial lets the line decide the lead, and half of the outcomes.
func lineRegressionTrial(r *rand.Rand) (Estimate, float64) {
	lines := make([][]Game, 30)
	for i := range lines {
		lead := int8(r.IntN(5) - 2)
		outcome := func() float64 { return float64(binomial(r, 1, 1/(1+math.Exp(-0.2-0.6*float64(lead))))) }
		shared := outcome()
		for range 3 {
			lines[i] = append(lines[i], Game{[]int8{1, lead}, shared}, Game{[]int8{1, lead}, outcome()})
		}
	}
	return Logistic(lines, 2)[1], 0.6
}

// sample has a line for each count of wins in the given number of games.
func sample(firstKey uint64, games int, wins ...int) *Lines {
	s := new(Lines)
	for line, won := range wins {
		for game := range games {
			x := 0
			if game < won {
				x = 1
			}
			s.Add(firstKey+uint64(line), x, 1)
		}
	}
	return s
}

func TestEffectiveByLine(t *testing.T) {
	const student4 = 2.776445 / 1.959964 // the quantile at four degrees of freedom, over the normal one
	for name, c := range map[string]struct {
		sample *Lines
		want   float64
	}{
		"no games":            {new(Lines), 0},
		"one line":            {sample(0, 100, 60), 1},
		"no wins at all":      {sample(0, 100, 0, 0, 0, 0), 4},
		"the line decides":    {sample(0, 100, 0, 100, 100, 0, 100), 5},
		"a game a line":       {sample(0, 1, 1, 0, 1, 1, 0, 0, 0), 7},
		"lines that are even": {sample(0, 100, 50, 50, 50, 50, 50), 500 / (student4 * student4)},
		// The five scores have a variance of 0.025, so their mean has 0.005, as 50 games do.
		"lines that differ": {sample(0, 100, 30, 40, 50, 60, 70), 50 / (student4 * student4)},
	} {
		if got := c.sample.Effective(); !(math.Abs(got-c.want) < 1e-3) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestOnlySharedLinesArePaired(t *testing.T) {
	a := sample(0, 100, 30, 40, 50, 60, 70)
	// The lines cancel, which leaves the variance of 500 games in place of 50.
	if got := PairedWidth(a, sample(0, 100, 30, 40, 50, 60, 70)); math.Abs(got-math.Sqrt(0.1)) > 1e-9 {
		t.Errorf("the same lines: %v", got)
	}
	if got := PairedWidth(a, sample(9, 100, 30, 40, 50, 60, 70)); got != 1 {
		t.Errorf("other lines: %v", got)
	}
}
