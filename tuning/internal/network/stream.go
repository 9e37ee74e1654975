package network

import (
	"context"
	"math/rand/v2"

	"github.com/onekingshogi/oneking/tuning/internal/parallel"
	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// stream deals the training positions in shuffled order, holding one buffer of
// parts in memory at a time.
type stream struct {
	*Problem
	blocks []*sample.Block
	groups []ref // the first position of each
	refs   []ref
}

func (s *stream) random(epoch, purpose int) *rand.Rand {
	return rand.New(rand.NewPCG(s.Seed, uint64(epoch+1)<<32|uint64(purpose)))
}

// buffers deals the parts into buffers of about equal size, anew for each epoch.
func (s *stream) buffers(epoch int) [][]int {
	parts, total := make([]int, len(s.Sizes)), s.positions()
	for i := range parts {
		parts[i] = i
	}
	count := (total + s.Buffer - 1) / s.Buffer
	if count <= 1 {
		return [][]int{parts}
	}
	s.random(epoch, 0).Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	buffers, dealt := make([][]int, count), 0
	for _, part := range parts {
		i := min(dealt/(total/count), count-1)
		buffers[i] = append(buffers[i], part)
		dealt += s.Sizes[part]
	}
	return buffers
}

// fill loads the parts of one buffer and shuffles their positions, in groups.
// Data that fit in one buffer are loaded only once.
func (s *stream) fill(ctx context.Context, epoch, buffer int, parts []int) error {
	if s.blocks == nil || s.positions() > s.Buffer {
		s.blocks = make([]*sample.Block, len(parts))
		err := parallel.Try(ctx, s.Workers, len(parts), func(i int) (err error) {
			s.blocks[i], err = s.Load(parts[i])
			return err
		})
		if err != nil {
			return err
		}
	}
	s.groups, s.refs = s.groups[:0], s.refs[:0]
	for b, block := range s.blocks {
		for i := 0; i < block.Len(); i += groupSize {
			s.groups = append(s.groups, ref{uint32(b), uint32(i)})
		}
	}
	s.random(epoch, buffer+1).Shuffle(len(s.groups), func(i, j int) { s.groups[i], s.groups[j] = s.groups[j], s.groups[i] })
	for _, first := range s.groups {
		for i := first.index; i < min(first.index+groupSize, uint32(s.blocks[first.block].Len())); i++ {
			s.refs = append(s.refs, ref{first.block, i})
		}
	}
	return nil
}
