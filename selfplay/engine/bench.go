package engine

import (
	"context"
	_ "embed"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// BenchDepth is the depth at which Bench takes about a second.
const BenchDepth = 13

//go:embed bench.txt
var benchPositions string

// BenchResult is the work that Bench did.
type BenchResult struct {
	Positions int
	// Nodes is the same on every machine, and changes when the search does. It is not Signature.
	Nodes   int64
	Elapsed time.Duration
}

// Bench searches a fixed set of openings and middle games to a depth, each from
// an empty hash table, on one goroutine.
func Bench(ctx context.Context, w *eval.Weights, r rules.Rules, depth int) (BenchResult, error) {
	var total BenchResult
	e, err := New(Options{Weights: w, HashKB: 2 << 10})
	if err != nil {
		return total, err
	}
	for line := range strings.Lines(benchPositions) {
		g, err := rules.ParseGame(line, r)
		if err != nil {
			return total, err
		}
		e.NewGame()
		result := e.Search(ctx, g, Limits{Depth: depth})
		total = BenchResult{total.Positions + 1, total.Nodes + result.Nodes, total.Elapsed + result.Elapsed}
	}
	return total, ctx.Err()
}
