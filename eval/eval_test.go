package eval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func randomLinear(t testing.TB) *Weights {
	random := rand.New(rand.NewPCG(3, 4))
	values := make([]int16, NumFeatures)
	for i := range values {
		values[i] = int16(random.IntN(401) - 200)
	}
	w, err := NewLinear(values, rules.Ko)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func networkOf(t testing.TB, width int, attacks bool, weight func() float32) *Weights {
	f := Network{Units: make([]Unit, width), Attacks: attacks}
	for row := range numRows {
		for unit := range width {
			*f.Units[unit].weight(row) = weight()
		}
	}
	for _, w := range f.lastWeights() {
		*w = weight()
	}
	w, err := f.Quantise(rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func randomNetwork(t testing.TB) *Weights { return randomOfWidth(t, NetWidth, false) }

func randomWithAttacks(t testing.TB) *Weights { return randomOfWidth(t, NetWidth, true) }

func randomOfWidth(t testing.TB, width int, attacks bool) *Weights {
	random := rand.New(rand.NewPCG(5, 6))
	return networkOf(t, width, attacks, func() float32 { return float32(random.NormFloat64() / 10) })
}

// eachPosition plays seeded random games, with a pass now and then, and visits each position.
func eachPosition(games int, visit func(p *rules.Position)) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range games {
		p := rules.Start(rules.Sample(i))
		for ply := 0; ply < 200 && p.HasMoves(); ply++ {
			moves := p.LegalMoves()
			m := moves[random.IntN(len(moves))]
			visit(&p)
			if !p.InCheck() && random.IntN(30) == 0 {
				p.Pass(&p)
				continue
			}
			p.Play(m, &p)
		}
	}
}

func TestIncrementalEqualsFreshAndIsSymmetric(t *testing.T) {
	for _, w := range []*Weights{randomLinear(t), randomNetwork(t), randomOfWidth(t, 150, false), randomWithAttacks(t), randomOfWidth(t, 70, true)} {
		e, seen := NewEvaluator(w), 0
		eachPosition(64, func(p *rules.Position) {
			if seen++; seen%7 < 3 {
				return // a search skips positions too
			}
			mirror, flip := p.Mirror(), p.Flip()
			want := w.Evaluate(p)
			if got := [3]int{e.Evaluate(p), w.Evaluate(&mirror), w.Evaluate(&flip)}; got != [3]int{want, want, want} {
				t.Fatalf("%s, %s: incremental, mirrored and flipped %v, fresh %d", w.Model(), p.SFEN(), got, want)
			}
		})
	}
}

func TestTermsAndPartsAddUpToTheValue(t *testing.T) {
	linear, network, attacks := randomLinear(t), randomNetwork(t), randomWithAttacks(t)
	values := linear.Values()
	eachPosition(16, func(p *rules.Position) {
		sum := 0
		for _, term := range AppendTerms(nil, p) {
			sum += int(term.Count) * int(values[term.Feature])
		}
		if sum != linear.Evaluate(p) {
			t.Fatalf("%s: terms give %d, not %d", p.SFEN(), sum, linear.Evaluate(p))
		}
		for _, w := range []*Weights{linear, network, attacks} {
			sum = 0
			for _, part := range w.Explain(p) {
				sum += part.Value
			}
			if sum != w.Evaluate(p) {
				t.Fatalf("%s, %s: parts give %d, not %d", w.Model(), p.SFEN(), sum, w.Evaluate(p))
			}
		}
	})
}

func TestFeatureNamesMeanWhatTheySay(t *testing.T) {
	if len(featureIndex()) != NumFeatures {
		t.Fatalf("%d distinct names for %d features", len(featureIndex()), NumFeatures)
	}
	p, err := rules.ParseSFEN("4r4/9/4S4/9/4K4/9/3P5/3L5/9 b 2Gp 1", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	got := map[string]int{}
	for _, term := range AppendTerms(nil, &p) {
		got[FeatureName(int(term.Feature))] += int(term.Count)
	}
	for name, want := range map[string]int{
		"tempo": 1, "board.rook": -1, "hand.gold": 2, "hand.pawn": -1, "holding.mover.gold.2+": 1, "king.5e": 1,
		"pinned.mover": 1, "square.pawn.4g": 1, "square.rook.5i": -1, "escapes.mover.8": 1, "escapes.opponent.5": 1,
		"counter_checks.mover.3": 1, "drop_check.mover.gold.4+": 1, "threat.opponent.pawn.4+": 1,
		"relative.mover.silver.aside0.past2": 1, "relative.opponent.rook.aside0.short4": 1,
		"neighbour.front_side.empty.by_mover": 2, "neighbour.back_side.empty.by_mover": 1,
	} {
		if got[name] != want {
			t.Errorf("%s occurs %d times, want %d", name, got[name], want)
		}
	}
}

// floatValue is the network as Network's comment defines it.
func floatValue(f *Network, p *rules.Position) float64 {
	total := float64(f.OutBias)
	inputs := AppendInputs(nil, p, f.Attacks)
	var layer [NetLayerUnits]float64
	for view := range 4 {
		for i := range f.Units {
			unit := &f.Units[i]
			sum := float64(unit.Bias)
			for _, row := range inputs {
				sum += float64(unit.In[ViewRow(row, view)])
			}
			activation, side := math.Pow(max(0, min(sum, 1)), 2), view/2^int(p.Side())
			total += activation * float64(unit.Out[side])
			for k := range layer {
				layer[k] += activation * float64(unit.Layer[k][side])
			}
		}
	}
	for k, unit := range f.Layer {
		total += NetLayerGain * max(layer[k]+float64(unit.Bias), 0) * float64(unit.Out)
	}
	return max(-MaxScore, min(total*NetScale, MaxScore))
}

// roundingOfLayer allows for the second layer's inputs, which are rounded to a part in 4,064.
func roundingOfLayer(f *Network) (points float64) {
	for k, unit := range f.Layer {
		var squares float64
		for i := range f.Units {
			w := f.Units[i].Layer[k]
			squares += float64(w[0]*w[0] + w[1]*w[1])
		}
		points += NetScale * NetLayerGain * math.Abs(float64(unit.Out)) * math.Sqrt(squares) / 4064
	}
	return points
}

func TestNetworkEqualsItsDefinitionEvenAtExtremeWeights(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for name, w := range map[string]*Weights{
		"ordinary": randomNetwork(t),
		"32 units": randomOfWidth(t, 32, false),
		"33 units": randomOfWidth(t, 33, true),
		"96 units": randomOfWidth(t, 96, false),
		"highest":  networkOf(t, NetMaxWidth, true, func() float32 { return NetMaxWeight }),
		"lowest":   networkOf(t, NetWidth, true, func() float32 { return -NetMaxWeight }),
		"mixed":    networkOf(t, NetWidth, true, func() float32 { return NetMaxWeight * float32(2*random.IntN(2)-1) }),
	} {
		f := w.Network()
		eachPosition(2, func(p *rules.Position) {
			if got, want := w.Evaluate(p), floatValue(&f, p); math.Abs(float64(got)-want) > 1.1+roundingOfLayer(&f) {
				t.Fatalf("%s, %s: %d, want %.1f", name, p.SFEN(), got, want)
			}
		})
	}
}

func TestWideningChangesNoValueAndPutsTheNewUnitsToWork(t *testing.T) {
	extreme := networkOf(t, NetMinWidth, true, func() float32 { return NetMaxWeight })
	for before, width := range map[*Weights]int{randomNetwork(t): 150, randomWithAttacks(t): 96, extreme: NetMaxWidth} {
		f := before.Network()
		f.Widen(width, 1)
		after, err := f.Quantise(rules.Standard)
		if err != nil || after.Width() != width {
			t.Fatalf("not widened to %d: %v", width, err)
		}
		eachPosition(4, func(p *rules.Position) {
			if got, want := after.Evaluate(p), before.Evaluate(p); got != want {
				t.Fatalf("%s: %d with %d units, want %d", p.SFEN(), got, width, want)
			}
		})
		// A unit without output weights dies in training, and one with its twin's stays its twin. Chance may leave a few.
		idle := 0
		for i := before.Width(); i < width; i++ {
			unit, twin := &f.Units[i], &f.Units[i%before.Width()]
			if unit.Out == [2]float32{} || unit.Out == twin.Out && unit.Layer == twin.Layer {
				idle++
			}
		}
		if added := width - before.Width(); idle > added/20 {
			t.Errorf("%d of %d new units are idle", idle, added)
		}
	}
}

func TestWeightsOutOfRangeAreRefused(t *testing.T) {
	for _, bad := range []float32{1.3, float32(math.NaN()), float32(math.Inf(-1))} {
		if _, err := (Network{Units: make([]Unit, NetWidth), OutBias: bad}).Quantise(0); err == nil {
			t.Errorf("a weight of %g was taken", bad)
		}
	}
	for _, width := range []int{0, NetMinWidth - 1, NetMaxWidth + 1} {
		if _, err := (Network{Units: make([]Unit, width)}).Quantise(0); err == nil {
			t.Errorf("a width of %d was taken", width)
		}
	}
	values := materialValues()
	values[0] = MaxValue + 1
	if _, err := NewLinear(values, 0); err == nil {
		t.Error("a linear weight out of range was taken")
	}
}
