package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/recorder"
)

// maxNotes is how many forfeits are explained. The rest are only counted.
const maxNotes = 5

// errDecided stops the runner once the SPRT has a verdict.
var errDecided = errors.New("the test is settled")

// match is the state of one call of Run. Games are counted and stored in index order,
// so the dataset ends with the pair that decided the SPRT.
type match struct {
	options       Options
	job           *selfplay.Job
	recorder      *recorder.Recorder // nil without a dataset
	outOfOpenings bool               // the games that are not counted have no opening

	tally   *tally
	pending map[int]dataset.Game // finished, but waiting for an earlier game
	stored  map[int]bool         // pending games that are already in the dataset
	notes   int
	saved   time.Time // the last call of saveOverruns
}

func newMatch(options Options, job *selfplay.Job) *match {
	return &match{options: options, job: job, tally: newTally(options.SPRT, job.OneStart()), pending: map[int]dataset.Game{}, stored: map[int]bool{}}
}

func (m *match) run(ctx context.Context, spec dataset.Spec) error {
	if m.options.Out == "" {
		return m.play(ctx, []dataset.Range{{Count: 2 * m.options.Pairs}})
	}
	writer, err := dataset.Create(m.options.Out, spec)
	if err != nil {
		return err
	}
	return recorder.FirstError(m.resume(ctx, writer), writer.Close())
}

// resume counts the dataset's games, and plays on from there.
func (m *match) resume(ctx context.Context, writer *dataset.Writer) (err error) {
	if err := m.options.Accept(); err != nil {
		return err
	}
	if m.keepsOverruns() && writer.Dataset().Games() > 0 {
		if err := m.job.Overruns.Load(m.options.Out); err != nil {
			return err
		}
	}
	if err := m.replayDamaged(ctx, writer); err != nil {
		return err
	}
	if m.recorder, err = recorder.New(ctx, writer, 2*m.options.Pairs, progress.Reporter{}); err != nil {
		return err
	}
	err = writer.Dataset().Each(ctx, func(game *dataset.Game) error {
		if game.Index < 2*m.options.Pairs && !m.tally.decided() {
			m.pending[game.Index], m.stored[game.Index] = *game, true
		}
		return m.advance()
	})
	if err == nil {
		err = m.play(ctx, m.recorder.Plan.Missing)
	}
	return recorder.FirstError(err, cmp.Or(m.saveOverruns(), m.recorder.Flush()))
}

func (m *match) keepsOverruns() bool {
	return m.options.Out != "" && (m.options.A.MayOverrun() || m.options.B.MayOverrun())
}

func (m *match) saveOverruns() error {
	if m.saved = time.Now(); !m.keepsOverruns() {
		return nil
	}
	return m.job.Overruns.Save(m.options.Out)
}

// replayDamaged plays the games of damaged shards again, even those past the point
// where the SPRT stops.
func (m *match) replayDamaged(ctx context.Context, writer *dataset.Writer) error {
	rec, err := recorder.New(ctx, writer, 0, m.options.Reporter)
	if err != nil || len(rec.Plan.Missing) == 0 {
		return err
	}
	err = m.job.Play(ctx, m.options.Host, rec.Plan.Missing, func(batch selfplay.Batch) error { return rec.AddAll(batch.Games, nil) })
	return recorder.FirstError(err, rec.Flush())
}

func (m *match) play(ctx context.Context, missing []dataset.Range) error {
	m.reportProgress()
	if m.tally.decided() || len(missing) == 0 {
		return nil
	}
	err := m.job.Play(ctx, m.options.Host, missing, m.deliver)
	if errors.Is(err, errDecided) {
		return nil
	}
	m.outOfOpenings = err == nil
	return err
}

func (m *match) deliver(batch selfplay.Batch) error {
	for _, note := range batch.Notes {
		if m.notes++; m.notes <= maxNotes {
			m.options.Warn(note)
		}
	}
	if time.Since(m.saved) > time.Second { // or a kill would leave games without their overruns
		if err := m.saveOverruns(); err != nil {
			return err
		}
	}
	for _, game := range batch.Games {
		m.pending[game.Index] = game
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
			if err := m.recorder.Add(game); err != nil {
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
	pairs, efficiency := m.tally.pairs, cmp.Or(m.tally.efficiency(), 1)
	step := progress.Step{Label: "match", Unit: "pairs", Done: int(pairs.Total()), Total: m.options.Pairs}
	switch s, err := stats.Summarize(pairs, nil, efficiency); {
	case err != nil: // no pair is finished
	case m.options.SPRT != nil:
		step.Status = fmt.Sprintf("LLR %+.2f of ±%.2f, score %.1f%%", efficiency*m.options.SPRT.LLR(pairs), stats.StopLLR, 100*s.Score)
	default:
		step.Status = "Elo " + s.Elo.String()
	}
	m.options.Progress(step)
}
