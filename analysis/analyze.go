package analysis

import (
	"context"
	"sync"

	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// Options says how to read and measure games. The zero value is ready to use.
type Options struct {
	// Theory is the one that the games follow, from which a summary takes values and
	// traps. The built-in one need not be given.
	Theory *theory.Theory
	// Plies is how far into each game the tree reaches; 0 means 40.
	Plies int
	// MaxGames, if not 0, leaves out each dataset's games from that index on.
	MaxGames int
	// Workers is the number of goroutines; 0 means all cores.
	Workers int
	progress.Reporter
}

// MinGames is how many independent games a verdict needs.
const MinGames = 30

// Analyze is [Load] followed by [Collection.Summarize].
func Analyze(ctx context.Context, datasets []string, o Options) (*Summary, error) {
	c, err := Load(ctx, datasets, o)
	if err != nil {
		return nil, err
	}
	return c.Summarize(ctx, o)
}

// Tree builds the opening tree alone, which is quicker than Summarize.
func (c *Collection) Tree(ctx context.Context, o Options) (*openings.Tree, error) {
	return openings.Build(ctx, c.Games, openings.Options{
		Rules: c.Rules, Plies: o.Plies, Workers: o.Workers, FromTheory: c.FromTheory(), StartPlies: c.startPlies(),
	})
}

// Summarize replays the games and works out every figure. It is an error if
// there are none.
func (c *Collection) Summarize(ctx context.Context, o Options) (*Summary, error) {
	if len(c.Games) == 0 {
		return nil, input.Errorf("there are no games to analyse")
	}
	total, all, err := c.measure(ctx, o)
	if err != nil {
		return nil, err
	}
	s := &Summary{Conditions: c.Conditions, Games: len(c.Games)}
	hashes, starts := make([]uint64, len(all)), make([]uint64, len(all))
	for i, f := range all {
		hashes[i], starts[i] = f.hash, f.start
	}
	s.Starts = len(stats.Multiplicities(starts))
	est := estimator{tally: total, games: c.Games, facts: all}
	s.DistinctGames, est.withoutCopies = stats.Effective(hashes)
	if s.EffectiveGames = est.effective(halfPoints); est.byLine() {
		s.byLine = est.pairedSamples()
		s.Lines, s.EffectiveLines = s.byLine.score.Len(), s.byLine.score.EffectiveLines()
	}
	s.countResults(est)
	s.fillPlayFigures(est)
	tasks := []func() error{
		func() (err error) { s.Tree, err = c.Tree(ctx, o); return err },
		func() error { s.PieceValues = pieceValues(c.Games, all); return nil },
		func() error { s.Variety = variety(c.Games, all, s.Length.Longest); return nil },
	}
	if err := cores.Each(ctx, o.Workers, len(tasks), func(i int) error { return tasks[i]() }); err != nil {
		return nil, err
	}
	s.FirstMoves, s.Traps = firstMoves(s.Tree, c.Start), s.Tree.Traps()
	if err := s.addTheory(o.Theory); err != nil {
		return nil, err
	}
	s.pickSamples(c.Games)
	s.TooLittle = s.EffectiveGames < MinGames || !s.AnyWon()
	s.SharedLine = c.sharedLine(all)
	s.Describes = s.describe()
	s.Warnings = append(append([]string{}, c.Warnings...), s.warnings()...)
	if err := s.warnOfShallowTheory(); err != nil {
		return nil, err
	}
	s.Evidence, err = c.evidence()
	return s, err
}

func (c *Collection) measure(ctx context.Context, o Options) (*tally, []gameFacts, error) {
	var (
		mutex sync.Mutex
		total = newTally(c.FromTheory())
		done  int
	)
	all := make([]gameFacts, len(c.Games))
	const chunk = 256 // games to a tally of their own, which is slow to merge
	return total, all, cores.Each(ctx, o.Workers, (len(all)+chunk-1)/chunk, func(n int) (err error) {
		part, from, to := newTally(c.FromTheory()), n*chunk, min((n+1)*chunk, len(all))
		for i := from; i < to; i++ {
			if all[i], err = part.add(&c.Games[i], c.Rules); err != nil {
				return err
			}
		}
		mutex.Lock()
		defer mutex.Unlock()
		total.merge(part)
		done += to - from
		o.Progress(progress.Step{Label: "report", Unit: "games", Done: done, Total: len(all)})
		return nil
	})
}
