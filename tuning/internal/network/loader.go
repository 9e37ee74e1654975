package network

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/tuning/internal/sample"
)

// loader yields the training positions in shuffled order, holding one buffer of
// parts in memory at a time.
type loader struct {
	*Problem
	blocks []*sample.Block
	groups []sampleIndex // the first position of each
	order  []sampleIndex
}

func (s *loader) random(epoch, purpose int) *rand.Rand {
	return rand.New(rand.NewPCG(s.Seed, uint64(epoch+1)<<32|uint64(purpose)))
}

// buffers divides the parts into buffers of about equal size, anew for each epoch.
func (s *loader) buffers(epoch int) [][]int {
	parts, total := make([]int, len(s.Sizes)), s.positions()
	for i := range parts {
		parts[i] = i
	}
	count := (total + s.Buffer - 1) / s.Buffer
	if count <= 1 {
		return [][]int{parts}
	}
	s.random(epoch, 0).Shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	buffers, assigned := make([][]int, count), 0
	for _, part := range parts {
		i := min(assigned/(total/count), count-1)
		buffers[i] = append(buffers[i], part)
		assigned += s.Sizes[part]
	}
	return buffers
}

// fill loads the parts of one buffer and shuffles their positions, in groups.
// Data that fit in one buffer are loaded only once.
func (s *loader) fill(ctx context.Context, epoch, buffer int, parts []int) error {
	if s.blocks == nil || s.positions() > s.Buffer {
		s.blocks = make([]*sample.Block, len(parts))
		loads, loadsCtx := errgroup.WithContext(ctx)
		loads.SetLimit(s.Workers)
		for i := 0; i < len(parts) && loadsCtx.Err() == nil; i++ {
			loads.Go(func() (err error) {
				s.blocks[i], err = s.Load(parts[i])
				return err
			})
		}
		if err := cmp.Or(loads.Wait(), ctx.Err()); err != nil {
			return err
		}
	}
	positions := 0
	for _, block := range s.blocks {
		positions += block.Len()
	}
	s.groups, s.order = slices.Grow(s.groups[:0], positions/groupSize+len(s.blocks)), slices.Grow(s.order[:0], positions)
	for b, block := range s.blocks {
		for i := 0; i < block.Len(); i += groupSize {
			s.groups = append(s.groups, sampleIndex{uint32(b), uint32(i)})
		}
	}
	s.random(epoch, buffer+1).Shuffle(len(s.groups), func(i, j int) { s.groups[i], s.groups[j] = s.groups[j], s.groups[i] })
	for _, first := range s.groups {
		for i := first.index; i < min(first.index+groupSize, uint32(s.blocks[first.block].Len())); i++ {
			s.order = append(s.order, sampleIndex{first.block, i})
		}
	}
	return nil
}
