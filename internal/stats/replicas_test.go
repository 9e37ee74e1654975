package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// replicated plays games in each replica, whose true score is the mean plus its quirk. It
// returns the estimate from the pooled games, and each replica's score.
func replicated(r *rand.Rand, mean float64, quirks []float64, games int) (pooled Estimate, scores []float64) {
	total := 0
	for _, quirk := range quirks {
		wins := binomial(r, games, mean+quirk)
		total, scores = total+wins, append(scores, float64(wins)/float64(games))
	}
	all := games * len(quirks)
	return Rate(total, all, float64(all)), scores
}

func quirks(r *rand.Rand, n int, spread float64) (list []float64) {
	for range n {
		list = append(list, spread*r.NormFloat64())
	}
	return list
}

func replicaTrial(replicas int, spread float64) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		pooled, scores := replicated(r, 0.6, quirks(r, replicas, spread), 120)
		return pooled.Across(scores), 0.6
	}
}

// pairedReplicaTrial compares two cells that share each replica's quirk, and have a smaller one of their own.
func pairedReplicaTrial(replicasA, replicasB int) trial {
	return func(r *rand.Rand) (Estimate, float64) {
		shared := quirks(r, replicasA, 0.08)
		cell := func(mean float64, replicas int) (Estimate, []float64) {
			own := quirks(r, replicas, 0.04)
			for i := range own {
				own[i] += shared[i]
			}
			return replicated(r, mean, own, 120)
		}
		a, scoresA := cell(0.6, replicasA)
		b, scoresB := cell(0.5, replicasB)
		return a.Minus(b).AcrossPairs(scoresA, scoresB), 0.1
	}
}

func TestCoverageAcrossReplicas(t *testing.T) {
	const trials = 1000
	checkCoverage(t, "4 replicas that differ by 6 points", replicaTrial(4, 0.06), trials, 0.98)
	checkCoverage(t, "12 replicas that differ by 6 points", replicaTrial(12, 0.06), trials, 0.975)
	checkCoverage(t, "6 replicas that do not differ", replicaTrial(6, 0), trials, 0.99)
	checkCoverage(t, "paired difference, 6 replicas", pairedReplicaTrial(6, 6), trials, 0.98)
	checkCoverage(t, "paired difference, 16 and 6 replicas", pairedReplicaTrial(16, 6), trials, 0.985)
	gamesAlone := func(r *rand.Rand) (Estimate, float64) {
		pooled, _ := replicated(r, 0.6, quirks(r, 4, 0.06), 120)
		return pooled, 0.6
	}
	if share := coverage(gamesAlone, trials); share > 0.85 {
		t.Errorf("the games' own interval covers %.1f%%, so these trials test nothing", 100*share)
	}
}

func TestReplicasAgainstKnownFigures(t *testing.T) {
	a, b := []float64{51, 58, 58, 62, 64, 67, 67}, []float64{50, 55, 56, 61, 60, 65, 66}
	for name, c := range map[string]struct {
		got  Estimate
		half float64
	}{
		"mean":   {Mean(a), 2.446912 * math.Sqrt(200.0/6/7)},
		"paired": {Exact(2).AcrossPairs(a, b), 2.446912 * math.Sqrt(8.0/6/7)},
		"agreed": {Estimate{0.5, 0.4, 0.6}.Across([]float64{0.5, math.NaN(), 0.5}), 0.1},
	} {
		if !(math.Abs(c.got.Margin()-c.half) < 1e-5) {
			t.Errorf("%s: got %+v, want a margin of %v", name, c.got, c.half)
		}
	}
	if Mean(a[:1]).Bounded() || Exact(1).AcrossPairs(a, b[:1]).Bounded() {
		t.Error("one replica gives an interval")
	}
}

func TestFewReplicasRaiseNoMoreFalseAlarms(t *testing.T) {
	const among, trials = 7, 500
	r, alarms := rand.New(rand.NewPCG(5, 6)), 0
	for range trials * among {
		if Mean(quirks(r, 4, 1)).StandsOutAcross(0, among, 4) {
			alarms++
		}
	}
	if alarms < 12 || alarms > 40 {
		t.Errorf("%d false alarms in %d studies, want about 5%%", alarms, trials)
	}
}
