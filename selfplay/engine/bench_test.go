package engine

import (
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

func weights(t testing.TB, name string) *eval.Weights {
	t.Helper()
	w, err := eval.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// This is the node count that `oneking bench` prints.
func TestBenchOfTheBestWeights(t *testing.T) {
	if testing.Short() {
		t.Skip("searches for a second or so")
	}
	const want = 990602
	result, err := Bench(t.Context(), weights(t, "best"), rules.Standard, BenchDepth)
	if err != nil || result.Nodes != want {
		t.Errorf("%d nodes (error %v), want %d", result.Nodes, err, want)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"linear", "nnue"} {
		b.Run(name, func(b *testing.B) {
			var total BenchResult
			for b.Loop() {
				result, err := Bench(b.Context(), weights(b, name), rules.Standard, BenchDepth)
				if err != nil {
					b.Fatal(err)
				}
				total.Nodes += result.Nodes
				total.Elapsed += result.Elapsed
			}
			b.ReportMetric(float64(total.Nodes)/total.Elapsed.Seconds(), "nodes/s")
		})
	}
}
