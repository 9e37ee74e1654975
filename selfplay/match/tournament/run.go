package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
)

const (
	// MaxPlayers is the size of the largest tournament.
	MaxPlayers = 64
	// maxTotalPairs bounds the pairs of all pairings together, which are held in memory.
	maxTotalPairs = 10_000_000
)

// Entrant is a player, under a name that no other has.
type Entrant struct {
	Name   string
	Player selfplay.Player
}

// Options are the options of Run. Players and Pairs must be set.
type Options struct {
	// Players are rated against the first.
	Players []Entrant
	// Gauntlet leaves out the pairings that the first player is not in.
	Gauntlet bool
	// Pairs is how many each pairing plays.
	Pairs int
	// Out, if not empty, is a folder that keeps each pairing's games, and from which
	// the tournament resumes. More pairs or more players extend it.
	Out   string
	Rules rules.Rules
	// If Seed is nil, the one recorded in Out is used, or else a random one.
	Seed *uint64
	// Start, Opening, MaxPlies and Vary are as in selfplay.Setup.
	Start    string
	Opening  selfplay.Opening
	MaxPlies int
	Vary     bool

	// Runner, Workers and Note are as in match.Options.
	Runner  selfplay.Runner
	Workers int
	Note    func(string)
	// Progress, if not nil, is called as pairs are counted. Calls do not overlap.
	Progress func(Progress)
	// Publish, if not nil, is given the result while Out is still locked, even after an interruption.
	Publish func(Result) error
}

// Progress is the state of a tournament.
type Progress struct {
	// Pairs and Total are of all pairings.
	Pairs, Total int
	// Pairing names the players who are playing.
	Pairing string
}

// pairing is one match of the tournament, between the players numbered a and b.
type pairing struct {
	a, b int
	dir  string // empty without Options.Out
}

// Run plays the pairings one after another, each on all workers. With an error, the
// result still rates the pairs counted until then, if any.
func Run(ctx context.Context, o Options) (r Result, err error) {
	if o.Note == nil {
		o.Note = func(string) {}
	}
	if o.Progress == nil {
		o.Progress = func(Progress) {}
	}
	if err := o.check(ctx); err != nil {
		return r, err
	}
	pairings := o.pairings()
	if o.Out == "" {
		o.Seed = cmp.Or(o.Seed, new(selfplay.DrawSeed()))
		return o.play(ctx, pairings)
	}
	folder, err := store.Claim(o.Out, "tournament")
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	if err := o.resume(pairings); err != nil {
		return r, err
	}
	if r, err = o.play(ctx, pairings); r.Games > 0 && o.Publish != nil {
		err = errors.Join(err, o.Publish(r))
	}
	return r, err
}

func (o *Options) pairings() (all []pairing) {
	for a := 0; a < len(o.Players) && (a == 0 || !o.Gauntlet); a++ {
		for b := a + 1; b < len(o.Players); b++ {
			all = append(all, pairing{a: a, b: b})
		}
	}
	return all
}

// check finds the faults that would stop a later pairing, before any is played.
func (o *Options) check(ctx context.Context) error {
	if n := len(o.Players); n < 2 || n > MaxPlayers {
		return input.Errorf("a tournament has 2 to %d players, not %d", MaxPlayers, n)
	}
	if most := min(match.MaxPairs, maxTotalPairs/len(o.pairings())); o.Pairs < 1 || o.Pairs > most {
		return input.Errorf("pairs is %d: with these players, give 1 to %d", o.Pairs, most)
	}
	for i, e := range o.Players {
		if slices.ContainsFunc(o.Players[:i], func(other Entrant) bool { return other.Name == e.Name }) {
			return input.Errorf("two players are named %s: give one another name, as in best,name=second", input.Quote(e.Name))
		}
		_, err := selfplay.NewJob(selfplay.Setup{Rules: o.Rules, Players: []selfplay.Player{e.Player, e.Player}})
		if err == nil {
			err = e.Player.Check(ctx, o.Rules)
		}
		if err != nil {
			return fmt.Errorf("player %s: %w", input.Quote(e.Name), err)
		}
	}
	_, err := o.job(pairing{a: 0, b: 1}, 0)
	return err
}

func (o *Options) job(p pairing, seed uint64) (*selfplay.Job, error) {
	return selfplay.NewJob(selfplay.Setup{
		Rules: o.Rules, Seed: seed, Start: o.Start, Opening: o.Opening, MaxPlies: o.MaxPlies, Vary: o.Vary,
		Players: []selfplay.Player{o.Players[p.a].Player, o.Players[p.b].Player},
	})
}

func (o *Options) title(p pairing) string {
	return o.Players[p.a].Name + " against " + o.Players[p.b].Name
}

func (o *Options) play(ctx context.Context, pairings []pairing) (Result, error) {
	var played []playedPairing
	noted, done := map[string]bool{}, 0
	for _, p := range pairings {
		result, err := match.Run(ctx, match.Options{
			A: o.Players[p.a].Player, B: o.Players[p.b].Player, Pairs: o.Pairs, Out: p.dir,
			Rules: o.Rules, Seed: o.Seed, Start: o.Start, Opening: o.Opening, MaxPlies: o.MaxPlies, Vary: o.Vary,
			Runner: o.Runner, Workers: o.Workers,
			Progress: func(m match.Progress) {
				o.Progress(Progress{Pairs: done + int(m.Pairs.Total()), Total: len(pairings) * o.Pairs, Pairing: o.title(p)})
			},
			Note: func(text string) {
				if !noted[text] {
					noted[text] = true
					o.Note(o.title(p) + ": " + text)
				}
			},
		})
		if done += o.Pairs; result.Games > 0 {
			played = append(played, playedPairing{p, result})
		}
		if err != nil {
			return o.result(played, false), fmt.Errorf("%s: %w", o.title(p), err)
		}
	}
	return o.result(played, true), nil
}
