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

// The count itself is not pinned: Signature is the one constant that follows the search.
func TestBenchRepeatsItsNodeCount(t *testing.T) {
	var nodes []int64
	for _, depth := range []int{5, 6, 5} {
		result, err := Bench(t.Context(), weights(t, "best"), rules.Standard, depth)
		if nodes = append(nodes, result.Nodes); err != nil {
			t.Fatal(err)
		}
	}
	if nodes[0] != nodes[2] || nodes[1] <= nodes[0] {
		t.Errorf("depths 5, 6 and 5 took %d nodes", nodes)
	}
}

func BenchmarkSearch(b *testing.B) {
	for _, name := range []string{"linear", "nnue", "best"} {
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
