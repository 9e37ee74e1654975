package stats

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
)

func TestKnownFigures(t *testing.T) {
	limit, drawn := math.Exp(-1.1*z*z/2/10), math.Exp(-z*z/10)
	var mean Ratio
	for _, x := range []float64{10, 12, 14, 16} {
		mean.Add(x, 1)
	}
	for name, c := range map[string]struct{ got, want Estimate }{
		"Wilson":            {Rate(81, 263, 263), Estimate{0.3080, 0.2553, 0.3662}},
		"Wilson at nothing": {Rate(0, 20, 20), Estimate{0, 0, 0.1611}},
		"copies count once": {Rate(40, 40, 1), Rate(1, 1, 1)},
		"difference":        {Rate(56, 70, 70).Minus(Rate(48, 80, 80)), Estimate{0.2, 0.0524, 0.3339}},
		"all wins":          {Score(10, 0, 0, 10), Estimate{1, limit, 1}},
		"all losses":        {Score(0, 0, 10, 10), Estimate{0, 0, 1 - limit}},
		"all draws":         {Score(0, 10, 0, 10), Estimate{0.5, drawn / 2, 1 - drawn/2}},
		"even, no draws":    {Score(5, 0, 5, 10), Estimate{0.5, 0.5 - math.Sqrt(1-limit*limit)/2, 0.5 + math.Sqrt(1-limit*limit)/2}},
		"Student":           {mean.Mean(1), Estimate{13, 8.8915, 17.1085}},
		"median":            {Median([]int{0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1}, 1), Estimate{5.5, 2, 9}},
		"Elo":               {Estimate{0.5, 1.0 / 11, 0.64}.Map(Elo), Estimate{0, -400, 99.9510}},
	} {
		if off := math.Abs(c.got.Value-c.want.Value) + math.Abs(c.got.Low-c.want.Low) + math.Abs(c.got.High-c.want.High); !(off < 2e-4) {
			t.Errorf("%s: got %#v, want %#v", name, c.got, c.want)
		}
	}
}

func TestProfileIsTheMaximum(t *testing.T) {
	for _, f := range []outcomes{{0.5, 0.3, 0.2}, {0, 0.4, 0.6}, {0.9, 0.1, 0}, {0.3, 0, 0.7}} {
		for _, score := range []float64{0.1, 0.45, 0.8} {
			best := math.Inf(-1)
			for step := range 10001 {
				half := min(score, 1-score) * float64(step) / 10000
				best = max(best, f.logLikelihood(score-half, 2*half, 1-score-half))
			}
			if got := f.profile(score); !(math.Abs(got-best) < 1e-5) {
				t.Errorf("%v at %v: %v, but a search finds %v", f, score, got, best)
			}
		}
	}
}

func TestEffective(t *testing.T) {
	if distinct, effective := Effective([]uint64{7, 1, 7, 2, 7}); distinct != 3 || effective != 25.0/11 {
		t.Errorf("got %d distinct, worth %v", distinct, effective)
	}
}

func TestUndefinedIsNull(t *testing.T) {
	data, err := json.Marshal(Estimate{math.NaN(), 1, math.Inf(1)})
	if err != nil || string(data) != `{"value":null,"low":1,"high":null}` {
		t.Fatalf("got %s, %v", data, err)
	}
	var back Estimate
	if err := json.Unmarshal(data, &back); err != nil || back.Known() || back.Low != 1 || !math.IsInf(back.High, 1) {
		t.Errorf("read back %v, %v", back, err)
	}
}

func TestEntropyOfUnrepeatedLinesIsALowerBound(t *testing.T) {
	if e := Entropy(slices.Repeat([]int{1}, 40)); !math.IsInf(e.High, 1) {
		t.Errorf("got %v", e)
	}
	if e := Entropy([]int{50}); e.Value != 0 {
		t.Errorf("one class has entropy %v", e)
	}
}

func TestStandingOutAmongMany(t *testing.T) {
	if e := (Estimate{2.5, 2.5 - z, 2.5 + z}); !e.StandsOut(0, 1) || !e.StandsOut(0, 4) || e.StandsOut(0, 5) {
		t.Error("2.5 standard errors must stand out among four, and not among five")
	}
}
