package configs

import "github.com/onekingshogi/oneking/selfplay/engine"

var (
	threadsKey = declare("threads", count(1, engine.MaxThreads), "1", "threads that search each position together; with more than one, results vary from run to run")
	evalNodes  = declare("eval.nodes", whole[int64](1, 1e12), "200k", "nodes to search for the best lines")
	evalLines  = declare("eval.lines", count(1, engine.MaxLines), "3", "how many best lines to show")
	benchDepth = declare("bench.depth", count(1, engine.MaxDepth), unset, "depth to search each position to; a few seconds' worth if not given")
)

// Threads returns how many threads analyse one position. Self-play and matches do not use it.
func (s *Settings) Threads() int { return threadsKey.get(s) }

// EvalLimits returns the limits of the search that `eval` shows.
func (s *Settings) EvalLimits() engine.Limits {
	return engine.Limits{Nodes: evalNodes.get(s), Lines: evalLines.get(s)}
}

// BenchDepth returns the depth of `bench`.
func (s *Settings) BenchDepth() int {
	if !benchDepth.given(s) {
		return engine.BenchDepth
	}
	return benchDepth.get(s)
}
