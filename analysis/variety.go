package analysis

import (
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const varietyPlies = 20

// variety measures the spread of opening lines at each ply. A game that has
// ended stays on as a line of its own, so that variety never falls with depth.
func variety(games []dataset.Game, all []gameFacts, longest int) []Variety {
	lines := make([]replay.Hash, len(games))
	for i, f := range all {
		lines[i] = replay.Hash(f.start)
	}
	result := []Variety{}
	for ply := range min(varietyPlies, longest) {
		for i := range games {
			if moves := games[i].Moves; ply < len(moves) {
				lines[i] = lines[i].Add(uint64(moves[ply]))
			}
		}
		counts := stats.Multiplicities(slices.Clone(lines))
		entropy := stats.Entropy(counts)
		if all[0].line != 0 && entropy.Known() && !entropy.Bounded() {
			// A theory's lines are taken in turn, so those seen once say nothing of unseen ones.
			seen := stats.ObservedEntropy(counts)
			entropy = stats.Estimate{Value: seen, Low: seen, High: math.Inf(1)}
		}
		result = append(result, Variety{ply + 1, len(counts), entropy, entropy.Map(math.Exp2)})
	}
	return result
}
