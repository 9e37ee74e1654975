package sample

import (
	"cmp"
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/onekingshogi/oneking/eval/origin"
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
	Fitted    int       // of those kept, the ones in games that [Sources.Exclude] named
	Histogram logistic.Histogram
	// ThinsByGame makes Load thin the training split by whole games, to about its limit.
	// That is far quicker than by positions, and gives a less varied sample.
	ThinsByGame bool

	parts         []part
	games         []origin.Games
	fitted        map[string][]origin.Games
	sizes, before [][2]int // of each part, and of all before it
	workers       int
}

// Scan reads the sources once, to count positions and to build the histogram of
// outcomes by score. If every game would be held out, none is.
func Scan(ctx context.Context, from *Sources, config Config, workers int, progress func(done, total int)) (*Set, error) {
	s := &Set{Config: config, parts: from.parts, games: from.games, fitted: from.fitted, sizes: make([][2]int, len(from.parts)), workers: workers}
	s.Dropped[Unlabelled] = from.unlabelled
	var mu sync.Mutex
	err := s.eachPart(ctx, progress, func(i int) error {
		local := &Set{Config: config, fitted: s.fitted}
		err := s.parts[i](everyKey, local.count)
		mu.Lock()
		defer mu.Unlock()
		s.sizes[i] = local.Positions
		s.Fitted += local.Fitted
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

func (s *Set) split(key uint64) int {
	if s.holdsOut(key) {
		return Validation
	}
	return Training
}

func (s *Set) count(r *sequence) {
	split, fitted := s.split(r.key), s.wasFitted(r)
	for i := range r.rows {
		at := &r.rows[i]
		if reason := s.skipReason(at); reason != kept {
			s.Dropped[reason]++
			continue
		}
		if s.Positions[split]++; fitted {
			s.Fitted++
		}
		if split == Training && at.hasScore && at.hasOutcome && !at.isMate() {
			s.Histogram.Add(at.score, at.outcome)
		}
	}
}

func (s *Set) eachPart(ctx context.Context, progress func(done, total int), task func(i int) error) error {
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

// Encoding is how a model stores positions.
type Encoding struct {
	// New returns an encoder for one part.
	New func() Encoder
	// Finish, if not nil, may rewrite each block once it is full.
	Finish func(*Block)
}

// Load encodes both splits, each thinned evenly to at most its limit.
func (s *Set) Load(ctx context.Context, limits [2]int, encoding Encoding, progress func(done, total int)) (splits [2][]*Block, err error) {
	var strides [2]int
	for split, limit := range limits {
		if limit > 0 {
			strides[split] = max((s.Positions[split]+limit-1)/limit, 1)
		}
		splits[split] = make([]*Block, len(s.parts))
	}
	err = s.eachPart(ctx, progress, func(i int) error {
		blocks, err := s.load(i, strides, encoding)
		splits[Training][i], splits[Validation][i] = blocks[Training], blocks[Validation]
		return err
	})
	return splits, err
}

// LoadPart encodes all the training positions of one part.
func (s *Set) LoadPart(i int, encoding Encoding) (*Block, error) {
	blocks, err := s.load(i, [2]int{Training: 1}, encoding)
	return blocks[Training], err
}

var blockPool = sync.Pool{New: func() any { return new([2]Block) }}

// load takes every stride'th position of each split, and none where that is zero.
func (s *Set) load(part int, strides [2]int, encoding Encoding) ([2]*Block, error) {
	encode := encoding.New()
	blocks := blockPool.Get().(*[2]Block)
	defer blockPool.Put(blocks)
	var codes []uint16
	var targets []float32
	seen := s.before[part]
	gameStride, games := 1, part
	if s.ThinsByGame && strides[Training] > 1 {
		gameStride, strides[Training] = strides[Training], 1
	}
	wanted := func(key uint64) bool {
		if s.holdsOut(key) {
			return strides[Validation] > 0
		}
		games++
		return strides[Training] > 0 && games%gameStride == 0
	}
	err := s.parts[part](wanted, func(r *sequence) {
		split := s.split(r.key)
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
	if encoding.Finish != nil {
		encoding.Finish(&blocks[Training])
		encoding.Finish(&blocks[Validation])
	}
	return [2]*Block{blocks[Training].detach(), blocks[Validation].detach()}, err
}
