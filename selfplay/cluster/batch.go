package cluster

import (
	"iter"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// shardPieces is how many pieces a shard is cut into, of about a second of one core each.
const shardPieces = 16

// batch is what a worker takes at a time.
type batch struct {
	dataset.Range
	// piece is set if the batch is only part of a range that Play was given.
	piece bool
}

// cut makes batches. Whole ranges cost the coordinator least, since it stores
// their files as they come. But the last ones, one more than there are workers,
// go in pieces, so that all workers finish together and a small job has work for all.
func cut(ranges iter.Seq[dataset.Range], shardGames int, workers func() int) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		var held []dataset.Range
		for r := range ranges {
			for held = append(held, r); len(held) > max(workers(), 1)+1; held = held[1:] {
				if !yield(batch{Range: held[0]}) {
					return
				}
			}
		}
		size := (shardGames + shardPieces - 1) / shardPieces
		for _, r := range held {
			for first := r.First; first < r.End(); first += size {
				if !yield(batch{dataset.Range{First: first, Count: min(size, r.End()-first)}, r.Count > size}) {
					return
				}
			}
		}
	}
}

// maxBytes is more than the batch's encoded shard can honestly take.
func (b batch) maxBytes() int64 {
	const framing, perPly = 1 << 16, 256
	return framing + min(int64(b.Count)*rules.MaxGamePlies*perPly, 2*dataset.MaxFileBytes)
}
