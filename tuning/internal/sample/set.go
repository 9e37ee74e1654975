package sample

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/tuning/internal/logistic"
)

// The two splits of a Set, as indices.
const (
	Training = iota
	Validation
)

// Set is the sources filtered by a Config. It holds counts, not positions.
type Set struct {
	Config
	Positions [2]int    // kept, in each split
	Dropped   [kept]int // by Reason
	Histogram logistic.Histogram

	parts         []part
	sizes, before [][2]int // of each part, and of all before it
	workers       int
}

// Progress is told how many parts of a pass over the data are done. Calls do not overlap.
type Progress func(done, total int)

// Scan reads the sources once, to count positions and to build the histogram of
// outcomes by score. If every game would be held out, none is.
func Scan(ctx context.Context, from *Sources, config Config, workers int, progress Progress) (*Set, error) {
	s := &Set{Config: config, parts: from.parts, sizes: make([][2]int, len(from.parts)), workers: workers}
	s.Dropped[Unlabelled] = from.unlabelled
	var mu sync.Mutex
	err := s.eachPart(ctx, progress, func(i int) error {
		local := &Set{Config: config}
		err := s.parts[i](local.count)
		mu.Lock()
		defer mu.Unlock()
		s.sizes[i] = local.Positions
		s.Histogram.Merge(&local.Histogram)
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
		config.Validation = 0
		return Scan(ctx, from, config, workers, progress)
	}
	return s, nil
}

// FitScoreScale fits the scale of the scores to the outcomes, unless the Config gave
// one. If no position has both, it takes the fallback. It returns a warning, or "".
func (s *Set) FitScoreScale(fallback float64) (warning string) {
	if s.ScoreScale != 0 {
		return ""
	}
	s.ScoreScale = fallback
	if fitted, ok := s.Histogram.Scale(logistic.MinScale, logistic.MaxScale); ok {
		s.ScoreScale = fitted
	}
	if s.ScoreScale == logistic.MaxScale {
		return "the scores do not predict the outcomes: there are too few games, or one of the two is not for the side to move"
	}
	return ""
}

func (s *Set) split(r *sequence) int {
	if s.holdsOut(r) {
		return Validation
	}
	return Training
}

func (s *Set) count(r *sequence) {
	split := s.split(r)
	for i := range r.rows {
		at := &r.rows[i]
		if reason := s.skipReason(at); reason != kept {
			s.Dropped[reason]++
			continue
		}
		s.Positions[split]++
		if split == Training && at.hasScore && at.hasOutcome && !at.isMate() {
			s.Histogram.Add(at.score, at.outcome)
		}
	}
}

func (s *Set) eachPart(ctx context.Context, progress Progress, task func(i int) error) error {
	var mu sync.Mutex
	done := 0
	progress(0, len(s.parts))
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(s.workers)
	for i := 0; i < len(s.parts) && groupCtx.Err() == nil; i++ {
		group.Go(func() error {
			err := task(i)
			mu.Lock()
			defer mu.Unlock()
			done++
			progress(done, len(s.parts))
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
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

// Load encodes both splits, each thinned evenly to at most its limit. Every
// part gets an encoder of its own.
func (s *Set) Load(ctx context.Context, limits [2]int, newEncoder func() Encoder, progress Progress) (splits [2][]*Block, err error) {
	var strides [2]int
	for split, limit := range limits {
		if limit > 0 {
			strides[split] = max((s.Positions[split]+limit-1)/limit, 1)
		}
		splits[split] = make([]*Block, len(s.parts))
	}
	err = s.eachPart(ctx, progress, func(i int) error {
		blocks, err := s.load(i, strides, newEncoder())
		splits[Training][i], splits[Validation][i] = blocks[Training], blocks[Validation]
		return err
	})
	return splits, err
}

// LoadPart encodes all the training positions of one part.
func (s *Set) LoadPart(i int, encode Encoder) (*Block, error) {
	blocks, err := s.load(i, [2]int{Training: 1}, encode)
	return blocks[Training], err
}

var blockPool = sync.Pool{New: func() any { return new([2]Block) }}

// load takes every stride'th position of each split, and none where that is zero.
func (s *Set) load(part int, strides [2]int, encode Encoder) ([2]*Block, error) {
	blocks := blockPool.Get().(*[2]Block)
	defer blockPool.Put(blocks)
	var codes []uint16
	var targets []float32
	seen := s.before[part]
	err := s.parts[part](func(r *sequence) {
		split := s.split(r)
		if strides[split] == 0 {
			return
		}
		targets = s.targets(targets, r)
		for i := range r.rows {
			if s.skipReason(&r.rows[i]) != kept {
				continue
			}
			if seen[split]%strides[split] == 0 {
				codes = encode(codes[:0], &r.rows[i].position)
				blocks[split].Add(codes, targets[i])
			}
			seen[split]++
		}
	})
	return [2]*Block{blocks[Training].detach(), blocks[Validation].detach()}, err
}
