package cluster

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	// gamesKind is the kind of a selfplay.Job. A batch is a range of games, with a match's openings
	// as its input. Its output is their node count in nodesBytes, followed by their encoded shard.
	gamesKind  = "selfplay.Job"
	nodesBytes = 8
	// shardPieces is how many pieces a shard is split into, of about a second of one core each.
	shardPieces = 16
)

// Play implements selfplay.Runner, for a Portable job. It waits for workers,
// and for a server that has gone, until ctx ends. It fails if a batch does so
// everywhere, and leaves nothing on the server.
func (c *Coordinator) Play(ctx context.Context, job *selfplay.Job, ranges iter.Seq[dataset.Range], deliver func(selfplay.Batch) error) error {
	text, files, err := job.Encode()
	if err != nil {
		return err
	}
	spec := job.Spec()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	return c.dispatch(ctx, encodedJob{gamesKind, text, files, func(ctx context.Context, workers func() int) iter.Seq[batch] {
		return func(yield func(batch) bool) {
			for r, piece := range split(ranges, spec.ShardGames, workers) {
				b := gamesBatch(spec, r, piece, deliver)
				if b.input, err = job.Openings(ctx, r); err != nil {
					fail(err)
				}
				if err != nil || !yield(b) {
					return
				}
			}
		}
	}})
}

// split yields the range of each batch, and whether it is only a piece of a given range.
// Whole ranges cost the coordinator least, since it stores their files as they
// come. But the last ones, one more than there are workers, go in pieces, so
// that all workers finish together and a small job has work for all.
func split(ranges iter.Seq[dataset.Range], shardGames int, workers func() int) iter.Seq2[dataset.Range, bool] {
	return func(yield func(dataset.Range, bool) bool) {
		var held []dataset.Range
		for r := range ranges {
			for held = append(held, r); len(held) > max(workers(), 1)+1; held = held[1:] {
				if !yield(held[0], false) {
					return
				}
			}
		}
		size := (shardGames + shardPieces - 1) / shardPieces
		for _, r := range held {
			for first := r.First; first < r.End(); first += size {
				if !yield(dataset.Range{First: first, Count: min(size, r.End()-first)}, r.Count > size) {
					return
				}
			}
		}
	}
}

func gamesBatch(spec dataset.Spec, r dataset.Range, piece bool, deliver func(selfplay.Batch) error) batch {
	const framing, perPly = 1 << 16, 256 // generous bounds on a shard's bytes
	return batch{
		name: r.String(), first: r.First, count: r.Count,
		maxOutput: framing + min(int64(r.Count)*rules.MaxGamePlies*perPly, 2*dataset.MaxFileBytes),
		deliver: func(output []byte) error {
			games, err := readGames(spec, r, piece, output)
			if err != nil {
				return rejection{err}
			}
			err = deliver(games)
			if _, damaged := errors.AsType[*dataset.Damage](err); damaged {
				return rejection{err}
			}
			return err
		},
	}
}

// readGames parses a worker's output. A whole range stays encoded, since its
// receiver verifies it. A piece is verified here, and passed on as games.
func readGames(spec dataset.Spec, r dataset.Range, piece bool, output []byte) (games selfplay.Batch, err error) {
	encoded := new(dataset.Encoded)
	switch err = encoded.UnmarshalBinary(output[min(nodesBytes, len(output)):]); {
	case err != nil:
		return games, fmt.Errorf("its shard cannot be read: %w", err)
	case encoded.Shard.Range != r:
		return games, fmt.Errorf("its shard has %v", encoded.Shard.Range)
	case piece:
		games.Games, err = encoded.Verify(spec)
	default:
		games.Encoded = encoded
	}
	games.Nodes = max(int64(binary.BigEndian.Uint64(output)), 0)
	return games, err
}

// shardPlayer returns a range's encoded shard, and the nodes that it took. Tests use faulty ones.
type shardPlayer func(ctx context.Context, job *selfplay.Job, r dataset.Range, cores int, gate selfplay.Gate) ([]byte, int64, error)

func playShard(ctx context.Context, job *selfplay.Job, r dataset.Range, cores int, gate selfplay.Gate) ([]byte, int64, error) {
	played, err := job.PlayShard(ctx, r, cores, gate)
	if err != nil {
		return nil, 0, err
	}
	data, err := played.Encoded.MarshalBinary()
	return data, played.Nodes, err
}

// gamesExecutor spreads each batch over the cores.
func gamesExecutor(job *selfplay.Job, play shardPlayer, cores int) executor {
	return func(ctx context.Context, first, count int, openings []byte, gate selfplay.Gate) ([]byte, error) {
		r := dataset.Range{First: first, Count: count}
		job, err := job.WithOpenings(r, openings)
		if err != nil {
			return nil, err
		}
		shard, nodes, err := play(ctx, job, r, cores, gate)
		return append(binary.BigEndian.AppendUint64(nil, uint64(nodes)), shard...), err
	}
}
