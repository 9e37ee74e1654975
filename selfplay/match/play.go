package match

import (
	"context"
	"errors"
	"iter"
	"slices"
	"sync"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/internal/recorder"
)

const (
	// maxNotes is how many forfeits are explained. The rest are only counted.
	maxNotes = 5
	// batchGames is the most games in a range. Small ones let play begin before
	// many openings are found, and waste little when a test is settled.
	batchGames = 64
)

// errSettled stops the runner once the test has its verdict.
var errSettled = errors.New("the test is settled")

// match is one call of Run. A game is stored only when its turn to be counted
// comes, so a dataset ends exactly where its test did.
type match struct {
	options  Options
	job      *selfplay.Job
	recorder *recorder.Recorder // nil without a dataset
	ranOut   bool               // of openings; set while the runner takes ranges

	mu      sync.Mutex
	tally   *tally
	waiting map[int]dataset.Game // finished before their turn
	stored  map[int]bool         // those of waiting that an earlier run left
	notes   int
}

func newMatch(options Options, job *selfplay.Job) *match {
	return &match{options: options, job: job, tally: newTally(options.SPRT), waiting: map[int]dataset.Game{}, stored: map[int]bool{}}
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
	if err := m.mend(ctx, writer); err != nil {
		return err
	}
	if m.recorder, err = recorder.New(ctx, writer, 2*m.options.Pairs, func(string) {}); err != nil {
		return err
	}
	err = writer.Dataset().Each(ctx, func(game *dataset.Game) error {
		if game.Index < 2*m.options.Pairs && !m.tally.settled() {
			m.waiting[game.Index], m.stored[game.Index] = *game, true
		}
		return m.advance()
	})
	if err != nil {
		return err
	}
	return recorder.FirstError(m.play(ctx, m.recorder.Plan.Missing), m.recorder.Flush())
}

// mend plays the games of damaged shards again, wherever the test will stop.
func (m *match) mend(ctx context.Context, writer *dataset.Writer) error {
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
	m.report()
	if m.tally.settled() || len(missing) == 0 {
		return nil
	}
	var findErr error
	err := m.options.Runner.Play(ctx, m.job, m.playable(ctx, missing, &findErr), m.deliver)
	if errors.Is(err, errSettled) {
		return nil
	}
	return recorder.FirstError(err, findErr)
}

// playable yields the missing ranges as far as the openings last.
func (m *match) playable(ctx context.Context, missing []dataset.Range, failure *error) iter.Seq[dataset.Range] {
	return func(yield func(dataset.Range) bool) {
		for _, whole := range missing {
			for _, r := range split(whole, batchGames) {
				var end int
				if end, *failure = m.job.Playable(ctx, r.End()); *failure != nil {
					return
				}
				m.ranOut = end < r.End()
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
		if _, twice := m.waiting[game.Index]; !twice && game.Index >= m.tally.games && game.Index < 2*m.options.Pairs {
			m.waiting[game.Index] = game
		}
	}
	if err := m.advance(); err != nil {
		return err
	}
	if m.report(); m.tally.settled() {
		return errSettled
	}
	return nil
}

// advance counts and stores the waiting games whose turn has come.
func (m *match) advance() error {
	for !m.tally.settled() {
		game, found := m.waiting[m.tally.games]
		if !found {
			break
		}
		if m.recorder != nil && !m.stored[game.Index] {
			if _, err := m.recorder.Add(game); err != nil {
				return err
			}
		}
		delete(m.waiting, game.Index)
		delete(m.stored, game.Index)
		m.tally.add(&game)
	}
	return nil
}

func (m *match) report() {
	p := Progress{Pairs: m.tally.pairs, Total: m.options.Pairs}
	if m.options.SPRT != nil {
		p.LLR = new(m.tally.llr)
	}
	m.options.Progress(p)
}
