package match

import (
	"cmp"
	"context"
	"fmt"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// MaxPairs is the length of the longest match.
const MaxPairs = 1_000_000

// Options are the options of Run. Pairs and both players' limits must be set.
type Options struct {
	// A is the player under test, and B the one that it is measured against.
	A, B selfplay.Player
	// Pairs is how many to play, unless the test or the openings end the match sooner.
	Pairs int
	// SPRT, if not nil, ends the match at its verdict.
	SPRT *SPRT
	// Out, if not empty, is a dataset that keeps the games, and from which the match resumes.
	Out string
	// Upgrade is as in selfplay.Options. A match whose stored games settle it is kept.
	Upgrade bool

	selfplay.Setup
	// Host plays the games. A job that is not Portable stays on this machine.
	work.Host
}

// Result is the outcome of a match, from A's side.
type Result struct {
	Stats
	A     Side `json:"a"`
	B     Side `json:"b"`
	Games int  `json:"games"`
	// Draws includes the games that were stopped at the ply limit.
	Draws        int            `json:"draws"`
	Terminations map[string]int `json:"terminations"`
	Rules        rules.Rules    `json:"rules"`
	Seed         uint64         `json:"seed"`
	// OutOfOpenings is set if the match ended early, for want of unused openings.
	OutOfOpenings bool `json:"out_of_openings"`
	// Played holds the pairs in order.
	Played []Pair `json:"-"`
	// Overruns holds those of the notes that tell of an outside engine's late moves.
	Overruns []string `json:"-"`
}

// Run plays a match. Pairs are counted in order, so the result depends on
// neither the workers nor interruptions, unless play is timed or by an outside
// engine. With an error, the result still has the pairs counted until then, if any.
func Run(ctx context.Context, options Options) (Result, error) {
	job, err := options.job(ctx)
	if err != nil {
		return Result{}, err
	}
	options.Warn(job.Warnings()...)
	if options.Runner != nil && !job.Portable() {
		options.Warn("a match with a usi: engine, Threads or a Theory folder is played on this machine alone")
		options.Runner = nil
	}
	if options.Upgrade && options.Out != "" {
		return runUpgraded(ctx, options, job)
	}
	m := newMatch(options, job)
	return m.result(m.run(ctx, job.Spec()))
}

// job finds every fault that would stop the first game. A dataset that was made with
// the faulty settings would refuse the corrected ones.
func (o *Options) job(ctx context.Context) (*selfplay.Job, error) {
	if o.Pairs < 1 || o.Pairs > MaxPairs {
		return nil, input.Errorf("pairs is %d: give 1 to %d", o.Pairs, MaxPairs)
	}
	if o.SPRT != nil {
		if err := o.SPRT.Validate(); err != nil {
			return nil, err
		}
	}
	if o.Out != "" {
		if err := o.resume(ctx); err != nil {
			return nil, err
		}
	}
	job, err := selfplay.NewJob(o.Setup, o.A, o.B)
	if err != nil {
		return nil, err
	}
	return job, job.CheckOpenings(ctx)
}

// resume identifies the players, and takes the seed and the openings from the dataset in Out, if there is one.
func (o *Options) resume(ctx context.Context) error {
	stored, found, err := dataset.RecordedSpec(o.Out)
	if err != nil {
		return err
	}
	if found {
		o.Setup = o.Resume(stored)
	}
	players, _ := selfplay.SplitSpec(stored)
	hasGames := dataset.RecordedGames(o.Out) > 0 // without any, it takes the players as they are
	for i, p := range []*selfplay.Player{&o.A, &o.B} {
		if p.Files == "" { // a tournament has identified its players
			if err := p.Identify(ctx, o.Rules, o.Out); err != nil {
				return err
			}
		}
		if hasGames && players[i].Settings["files"] == "" && p.Files != "" {
			if p.Files != selfplay.NoFiles {
				o.Warnf("%s has no record of the files that %s names. If any has changed since those games, choose another folder", o.Out, p.Name())
			}
			p.Files = ""
		}
	}
	return nil
}

func (m *match) result(failure error) (Result, error) {
	t, o := m.tally, &m.options
	stats, err := t.stats()
	if err != nil {
		return Result{}, cmp.Or(failure, err)
	}
	r := Result{
		Stats: stats, A: t.a, B: t.b, Games: 2 * int(t.pairs.Total()), Draws: t.draws, Terminations: t.terminations,
		Rules: o.Rules, Seed: m.job.Spec().Seed, Played: t.played,
	}
	r.A.Name, r.A.Limits, r.A.Options = o.A.Name(), o.A.Limits.String(), o.A.OptionsText()
	r.B.Name, r.B.Limits, r.B.Options = o.B.Name(), o.B.Limits.String(), o.B.OptionsText()
	r.Overruns = m.job.Overruns.Notes()
	r.Notes = append(r.Notes, r.Overruns...)
	switch short := r.Games < 2*o.Pairs && !t.decided(); {
	case short && (failure != nil || !m.outOfOpenings):
		r.Notes = append(r.Notes, fmt.Sprintf("The match was stopped after %d of %d pairs.", r.Games/2, o.Pairs))
	case short:
		r.OutOfOpenings = true
		o.Warnf("the openings ran out after %d of %d pairs: give more of them, more --opening-plies, or --vary to repeat a list", r.Games/2, o.Pairs)
	}
	return r, failure
}
