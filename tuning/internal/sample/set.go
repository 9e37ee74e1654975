package sample

import (
	"context"
	"sync"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
	"github.com/onekingshogi/oneking/tuning/internal/parallel"
)

// The two halves of a Set, as indices.
const (
	Training = iota
	Validation
)

// Set is the sources under a recipe: counted, but not held in memory.
type Set struct {
	Recipe
	Positions [2]int    // kept, in each half
	Dropped   [kept]int // by Reason
	Tally     logistic.Tally

	parts         []part
	sizes, before [][2]int // of each part, and of all before it
	workers       int
}

// Progress hears how many parts of a pass over the data are done. Calls do not overlap.
type Progress func(done, total int)

// Scan reads the sources once, to count positions and to tally scores against
// outcomes. If every game would be held out, none is.
func Scan(ctx context.Context, from *Sources, recipe Recipe, workers int, progress Progress) (*Set, error) {
	s := &Set{Recipe: recipe, parts: from.parts, sizes: make([][2]int, len(from.parts)), workers: workers}
	s.Dropped[Unlabelled] = from.unlabelled
	var mu sync.Mutex
	err := s.eachPart(ctx, progress, func(i int) error {
		local := &Set{Recipe: recipe}
		err := s.parts[i](local.count)
		mu.Lock()
		defer mu.Unlock()
		s.sizes[i] = local.Positions
		s.Tally.Merge(&local.Tally)
		for reason, n := range local.Dropped {
			s.Dropped[reason] += n
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, size := range s.sizes {
		s.before = append(s.before, s.Positions)
		s.Positions[Training] += size[Training]
		s.Positions[Validation] += size[Validation]
	}
	if s.Positions[Training] == 0 && s.Positions[Validation] > 0 {
		recipe.Validation = 0
		return Scan(ctx, from, recipe, workers, progress)
	}
	return s, nil
}

func (s *Set) half(r *run) int {
	if s.holdsOut(r) {
		return Validation
	}
	return Training
}

func (s *Set) count(r *run) {
	half := s.half(r)
	for i := range r.rows {
		at := &r.rows[i]
		if reason := s.judge(at); reason != kept {
			s.Dropped[reason]++
			continue
		}
		s.Positions[half]++
		if half == Training && at.hasScore && at.hasOutcome && !at.isMate() {
			s.Tally.Add(at.score, at.outcome)
		}
	}
}

func (s *Set) eachPart(ctx context.Context, progress Progress, task func(i int) error) error {
	var mu sync.Mutex
	done := 0
	progress(0, len(s.parts))
	return parallel.Try(ctx, s.workers, len(s.parts), func(i int) error {
		err := task(i)
		mu.Lock()
		defer mu.Unlock()
		done++
		progress(done, len(s.parts))
		return err
	})
}

// Sizes returns the number of training positions in each part.
func (s *Set) Sizes() []int {
	sizes := make([]int, len(s.sizes))
	for i, size := range s.sizes {
		sizes[i] = size[Training]
	}
	return sizes
}

// Encoder appends what a model needs of a position.
type Encoder func(dst []uint16, p *rules.Position) []uint16

// Load encodes both halves, each thinned evenly to at most its limit. Every
// part gets an encoder of its own.
func (s *Set) Load(ctx context.Context, limits [2]int, newEncoder func() Encoder, progress Progress) (halves [2][]*Block, err error) {
	var strides [2]int
	for half, limit := range limits {
		if limit > 0 {
			strides[half] = max((s.Positions[half]+limit-1)/limit, 1)
		}
		halves[half] = make([]*Block, len(s.parts))
	}
	err = s.eachPart(ctx, progress, func(i int) error {
		blocks, err := s.load(i, strides, newEncoder())
		halves[Training][i], halves[Validation][i] = blocks[Training], blocks[Validation]
		return err
	})
	return halves, err
}

// LoadPart encodes all the training positions of one part.
func (s *Set) LoadPart(i int, encode Encoder) (*Block, error) {
	blocks, err := s.load(i, [2]int{Training: 1}, encode)
	return blocks[Training], err
}

var spareBlocks = sync.Pool{New: func() any { return new([2]Block) }}

// load takes every stride'th position of each half, and none where that is zero.
func (s *Set) load(part int, strides [2]int, encode Encoder) ([2]*Block, error) {
	blocks := spareBlocks.Get().(*[2]Block)
	defer spareBlocks.Put(blocks)
	var codes []uint16
	var targets []float32
	passed := s.before[part]
	err := s.parts[part](func(r *run) {
		half := s.half(r)
		if strides[half] == 0 {
			return
		}
		targets = s.targets(targets, r)
		for i := range r.rows {
			if s.judge(&r.rows[i]) != kept {
				continue
			}
			if passed[half]%strides[half] == 0 {
				codes = encode(codes[:0], &r.rows[i].position)
				blocks[half].Add(codes, targets[i])
			}
			passed[half]++
		}
	})
	return [2]*Block{blocks[Training].take(), blocks[Validation].take()}, err
}
