package match

import (
	"cmp"
	"context"
	"fmt"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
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
	Out   string
	Rules rules.Rules
	// If Seed is nil, the seed of the dataset in Out is used, or else a random one.
	Seed *uint64
	// Start, Opening, MaxPlies and Vary are as in selfplay.Setup.
	Start    string
	Opening  selfplay.Opening
	MaxPlies int
	Vary     bool
	// Upgrade is as in selfplay.Options. A match whose stored games settle it is kept.
	Upgrade bool

	// Runner plays the games. If it is nil, or the job is not Portable,
	// selfplay.Local plays them on Workers threads.
	Runner  selfplay.Runner
	Workers int
	// Progress, if not nil, is called before play and as pairs are counted. Calls do not overlap.
	Progress func(Progress)
	// Note, if not nil, gets warnings, such as the reasons for the first forfeits.
	Note func(string)
}

// Progress is the state of a match.
type Progress struct {
	// Pairs includes the pairs of earlier runs. Total is Options.Pairs.
	Pairs Counts
	Total int
	// LLR is nil without a test.
	LLR *float64

	efficiency float64
}

// String summarises the result so far. It is empty before the first pair.
func (p Progress) String() string {
	s, err := stats.Summarize(p.Pairs, nil, cmp.Or(p.efficiency, 1))
	switch {
	case err != nil:
		return ""
	case p.LLR != nil:
		return fmt.Sprintf("LLR %+.2f of ±%.2f, score %.1f%%", *p.LLR, stats.StopLLR, 100*s.Score)
	}
	return "Elo " + s.Elo.String()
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
	if options.Progress == nil {
		options.Progress = func(Progress) {}
	}
	if options.Note == nil {
		options.Note = func(string) {}
	}
	job, err := options.job(ctx)
	if err != nil {
		return Result{}, err
	}
	for _, warning := range job.Warnings() {
		options.Note(warning)
	}
	if options.Runner != nil && !job.Portable() {
		options.Note("a match with a usi: engine, Threads or a Theory folder is played on this machine alone")
	}
	if options.Runner == nil || !job.Portable() {
		options.Runner = selfplay.Local{Workers: options.Workers}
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
	job, err := selfplay.NewJob(selfplay.Setup{
		Rules: o.Rules, Seed: *cmp.Or(o.Seed, new(selfplay.DrawSeed())), Start: o.Start, Opening: o.Opening, MaxPlies: o.MaxPlies, Vary: o.Vary,
		Players: []selfplay.Player{o.A, o.B},
	})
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
		o.Seed, o.Opening = cmp.Or(o.Seed, &stored.Seed), o.Opening.Resume(stored.Opening)
	}
	players, _ := selfplay.SplitSpec(stored)
	for i, p := range []*selfplay.Player{&o.A, &o.B} {
		if p.Files == "" { // a tournament has identified its players
			if err := p.Identify(ctx, o.Rules, o.Out); err != nil {
				return err
			}
		}
		if found && players[i].Settings["files"] == "" && p.Files != "" {
			if p.Files != selfplay.NoFiles {
				o.Note(fmt.Sprintf("%s has no record of the files that %s names. If any has changed since those games, choose another folder", o.Out, p.Name()))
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
		o.Note(fmt.Sprintf("the openings ran out after %d of %d pairs: give more of them, more --opening-plies, or --vary to repeat a list", r.Games/2, o.Pairs))
	}
	return r, failure
}
