package match

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
)

const (
	// maxNotes is how many forfeits are explained. The rest are only counted.
	maxNotes = 5
	// batchGames is the most games handed to the runner in one range. Small ranges let
	// play start before many openings are generated, and waste few games when the SPRT
	// stops.
	batchGames = 64
)

// errDecided stops the runner once the SPRT has a verdict.
var errDecided = errors.New("the test is settled")

// match is the state of one call of Run. Games are counted and stored in index order,
// so the dataset ends with the pair that decided the SPRT.
type match struct {
	options       Options
	job           *selfplay.Job
	recorder      *recorder.Recorder // nil without a dataset
	outOfOpenings bool               // set by playable, as the runner takes ranges

	mu      sync.Mutex
	tally   *tally
	pending map[int]dataset.Game // finished, but waiting for an earlier game
	stored  map[int]bool         // pending games that are already in the dataset
	notes   int
}

func newMatch(options Options, job *selfplay.Job) *match {
	return &match{options: options, job: job, tally: newTally(options.SPRT, job.OneStart()), pending: map[int]dataset.Game{}, stored: map[int]bool{}}
}

func (m *match) run(ctx context.Context, spec dataset.Spec) error {
	if m.options.Out == "" {
		return m.play(ctx, split(dataset.Range{Count: 2 * m.options.Pairs}, m.job.ShardGames()))
	}
	writer, err := dataset.Create(m.options.Out, spec)
	if err != nil {
		return err
	}
	return recorder.FirstError(m.resume(ctx, writer), writer.Close())
}

func split(whole dataset.Range, size int) []dataset.Range {
	var parts []dataset.Range
	for first := whole.First; first < whole.End(); first += size {
		parts = append(parts, dataset.Range{First: first, Count: min(size, whole.End()-first)})
	}
	return parts
}

// resume counts the dataset's games, and plays on from there.
func (m *match) resume(ctx context.Context, writer *dataset.Writer) (err error) {
	if err := m.replayDamaged(ctx, writer); err != nil {
		return err
	}
	if m.recorder, err = recorder.New(ctx, writer, 2*m.options.Pairs, func(string) {}); err != nil {
		return err
	}
	err = writer.Dataset().Each(ctx, func(game *dataset.Game) error {
		if game.Index < 2*m.options.Pairs && !m.tally.decided() {
			m.pending[game.Index], m.stored[game.Index] = *game, true
		}
		return m.advance()
	})
	if err != nil {
		return err
	}
	return recorder.FirstError(m.play(ctx, m.recorder.Plan.Missing), m.recorder.Flush())
}

// replayDamaged plays the games of damaged shards again, even those past the point
// where the SPRT stops.
func (m *match) replayDamaged(ctx context.Context, writer *dataset.Writer) error {
	rec, err := recorder.New(ctx, writer, 0, m.options.Note)
	if err != nil || len(rec.Plan.Missing) == 0 {
		return err
	}
	return m.options.Runner.Play(ctx, m.job, slices.Values(rec.Plan.Missing), func(batch selfplay.Batch) error {
		games, err := m.unpack(batch)
		for i := 0; err == nil && i < len(games); i++ {
			_, err = rec.Add(games[i])
		}
		return err
	})
}

func (m *match) play(ctx context.Context, missing []dataset.Range) error {
	m.reportProgress()
	if m.tally.decided() || len(missing) == 0 {
		return nil
	}
	var findErr error
	err := m.options.Runner.Play(ctx, m.job, m.playable(ctx, missing, &findErr), m.deliver)
	if errors.Is(err, errDecided) {
		return nil
	}
	return recorder.FirstError(err, findErr)
}

// playable yields the missing ranges in batches, until the openings run out.
func (m *match) playable(ctx context.Context, missing []dataset.Range, failure *error) iter.Seq[dataset.Range] {
	return func(yield func(dataset.Range) bool) {
		for _, whole := range missing {
			for _, r := range split(whole, batchGames) {
				var end int
				if end, *failure = m.job.Playable(ctx, r.End()); *failure != nil {
					return
				}
				m.outOfOpenings = end < r.End()
				if end <= r.First || !yield(dataset.Range{First: r.First, Count: end - r.First}) {
					return
				}
			}
		}
	}
}

func (m *match) unpack(batch selfplay.Batch) ([]dataset.Game, error) {
	if batch.Encoded != nil {
		return batch.Encoded.Verify(m.job.Spec())
	}
	return batch.Games, nil
}

func (m *match) deliver(batch selfplay.Batch) error {
	games, err := m.unpack(batch)
	if err != nil {
		return err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, note := range batch.Notes {
		if m.notes++; m.notes <= maxNotes {
			m.options.Note(note)
		}
	}
	for _, game := range games {
		if _, twice := m.pending[game.Index]; !twice && game.Index >= m.tally.games && game.Index < 2*m.options.Pairs {
			m.pending[game.Index] = game
		}
	}
	if err := m.advance(); err != nil {
		return err
	}
	if m.reportProgress(); m.tally.decided() {
		return errDecided
	}
	return nil
}

// advance counts and stores pending games in index order, up to the first gap.
func (m *match) advance() error {
	for !m.tally.decided() {
		game, found := m.pending[m.tally.games]
		if !found {
			break
		}
		if m.recorder != nil && !m.stored[game.Index] {
			if _, err := m.recorder.Add(game); err != nil {
				return err
			}
		}
		delete(m.pending, game.Index)
		delete(m.stored, game.Index)
		m.tally.add(&game)
	}
	return nil
}

func (m *match) reportProgress() {
	p := Progress{Pairs: m.tally.pairs, Total: m.options.Pairs, efficiency: m.tally.efficiency()}
	if m.options.SPRT != nil {
		p.LLR = new(p.efficiency * m.options.SPRT.LLR(p.Pairs))
	}
	m.options.Progress(p)
}
