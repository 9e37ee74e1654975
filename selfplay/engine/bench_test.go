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

func BenchmarkSearch(b *testing.B) {
	var total BenchResult
	for b.Loop() {
		result, err := Bench(b.Context(), weights(b, "best"), rules.Standard, BenchDepth)
		if err != nil {
			b.Fatal(err)
		}
		total.Nodes += result.Nodes
		total.Elapsed += result.Elapsed
	}
	b.ReportMetric(float64(total.Nodes)/total.Elapsed.Seconds(), "nodes/s")
}
