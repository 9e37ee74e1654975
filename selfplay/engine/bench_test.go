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

func TestSignature(t *testing.T) {
	result, err := Bench(t.Context(), weights(t, "material"), rules.Standard, 6)
	if err != nil || result.Nodes != Signature {
		t.Errorf("%d nodes (error %v), but Signature is %d: if the engine is meant to play differently, update it", result.Nodes, err, Signature)
	}
}

// This is the signature that `oneking bench` prints.
func TestSignatureOfTheBestWeights(t *testing.T) {
	if testing.Short() {
		t.Skip("searches for a few seconds")
	}
	const want = 2617554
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
