package engine

import (
	"sync"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// searchWithHelpers has every thread search the whole position, with its own histories.
// Each skips what another has finished, by the hash table, and defers what another has
// begun. The main thread reports iterations and decides when to stop.
func (e *Engine) searchWithHelpers(g *rules.Game) Result {
	e.shared.helperNodes.Store(0)
	e.shared.stopHelpers.Store(false)
	e.searcher.poll() // claims its first nodes before the helpers can take them all

	results := make([]Result, len(e.helpers))
	var running sync.WaitGroup
	for i, helper := range e.helpers {
		helper.setRoot(g)
		running.Go(func() {
			results[i] = helper.iterativeDeepening()
			helper.reportNodes()
		})
	}
	best := e.searcher.iterativeDeepening()
	e.shared.stopHelpers.Store(true)
	running.Wait()

	for _, r := range results {
		if supersedes(r, best) {
			best = r
		}
	}
	best.Nodes, best.Elapsed = e.searcher.nodes+e.shared.helperNodes.Load(), time.Since(e.shared.began)
	return best
}

// supersedes reports whether one thread's result is to be preferred to another's.
// The deeper one is, unless the other has found a win that it lacks, or a quicker one.
func supersedes(r, other Result) bool {
	score, otherScore := r.Lines[0].Score, other.Lines[0].Score
	return r.Depth > other.Depth && (otherScore <= eval.MaxScore || score >= otherScore)
}

// reportNodes adds a helper's latest nodes to the shared count.
func (s *searcher) reportNodes() {
	s.shared.helperNodes.Add(s.nodes - s.reported)
	s.reported = s.nodes
}
