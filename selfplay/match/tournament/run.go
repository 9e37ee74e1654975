package tournament

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	maxPlayers = 64
	// maxTotalPairs bounds the pairs of all pairings together, which are held in memory.
	maxTotalPairs = 10_000_000
)

// Entrant is a player, under a name that no other has.
type Entrant struct {
	Name   string
	Player selfplay.Player
}

// Options are the options of Run. Pairs must be set.
type Options struct {
	// Players are rated against the first. Those that Out remembers follow them, or come
	// first if all of these are new there and NamedFirst is not set.
	Players    []Entrant
	NamedFirst bool
	// Drop names players that Out is to forget. Their games stay, but are not rated.
	Drop []string
	// Limits are those that the players share, which Out keeps for newcomers.
	Limits selfplay.Limits
	// Gauntlet leaves out the pairings that the first player is not in.
	Gauntlet bool
	// Pairs is how many each pairing plays.
	Pairs int
	// Out, if not empty, is a folder that keeps each pairing's games, and from which
	// the tournament resumes. More pairs or more players extend it.
	Out string

	selfplay.Setup
	work.Host
	// Publish, if not nil, is to write tournament.json and index.html, even after an interruption.
	Publish func(*store.Folder, Result) error

	absent map[string]absence // by name
	// otherEngine says that another version of the engine played all the games, which are only rated.
	otherEngine bool
}

// pairing is one match of the tournament, between the players numbered a and b.
type pairing struct {
	a, b int
	dir  string // empty without Options.Out
	// storedOnly says that its games are rated, but no more are played.
	storedOnly bool
}

// Run plays the pairings one after another, each on all workers. With an error, the
// result still rates the pairs counted until then, if any.
func Run(ctx context.Context, o Options) (r Result, err error) {
	if err := o.addRemembered(); err != nil {
		return r, err
	}
	if err := o.check(ctx); err != nil {
		return r, err
	}
	if o.Out == "" {
		o.Seed = cmp.Or(o.Seed, new(selfplay.DrawSeed()))
		return o.play(ctx)
	}
	folder, err := store.Claim(o.Out, "tournament", resultName, pageName)
	if err != nil {
		return r, err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	if err := o.resume(folder); err != nil {
		return r, err
	}
	if r, err = o.play(ctx); r.Games > 0 && o.Publish != nil {
		err = errors.Join(err, o.Publish(folder, r))
	}
	return r, err
}

// pairings lists those to play, and any others that have games.
func (o *Options) pairings() (all []pairing) {
	for a := range o.Players {
		for b := a + 1; b < len(o.Players); b++ {
			p := pairing{a: a, b: b}
			if o.Out != "" {
				p = o.locate(a, b)
			}
			p.storedOnly = o.otherEngine || o.Gauntlet && a > 0 || o.isAbsent(a) || o.isAbsent(b)
			if !p.storedOnly || o.Out != "" && dataset.RecordedGames(p.dir) > 0 {
				all = append(all, p)
			}
		}
	}
	return all
}

// anyJob returns a job with the tournament's set-up.
func (o *Options) anyJob() (*selfplay.Job, error) {
	p := selfplay.Player{Limits: selfplay.Limits{Nodes: 1}}
	if !o.isAbsent(0) {
		p = o.Players[0].Player
	}
	return selfplay.NewJob(o.Setup, p, p)
}

// check identifies the players, and finds the faults that would stop a later pairing, before any is played.
func (o *Options) check(ctx context.Context) error {
	if n := len(o.Players); n < 2 || n > maxPlayers {
		return input.Errorf("a tournament has 2 to %d players, not %d", maxPlayers, n)
	}
	if most := min(match.MaxPairs, maxTotalPairs/max(len(o.pairings()), 1)); o.Pairs < 1 || o.Pairs > most {
		return input.Errorf("pairs is %d: with these players, give 1 to %d", o.Pairs, most)
	}
	for i, e := range o.Players {
		if slices.ContainsFunc(o.Players[:i], func(other Entrant) bool { return other.Name == e.Name }) {
			return input.Errorf("two players are named %s: give one another name, as in best,name=second", input.Quote(e.Name))
		}
		if o.isAbsent(i) {
			continue
		}
		_, err := selfplay.NewJob(selfplay.Setup{Rules: o.Rules}, e.Player, e.Player)
		if err == nil {
			err = o.Players[i].Player.Identify(ctx, o.Rules, o.Out)
		}
		if err != nil {
			return fmt.Errorf("player %s: %w", input.Quote(e.Name), err)
		}
	}
	_, err := o.anyJob()
	return err
}

func (o *Options) title(p pairing) string {
	return o.Players[p.a].Name + " against " + o.Players[p.b].Name
}

func (o *Options) play(ctx context.Context) (r Result, err error) {
	pairings := o.pairings()
	var played []playedPairing
	var overruns []string
	var current int // the pairing in play
	host := o.Host
	host.Reporter = progress.Reporter{
		OnStep: func(s progress.Step) {
			o.Progress(progress.Step{Label: "tournament", Unit: "pairs", Done: current*o.Pairs + s.Done, Total: len(pairings) * o.Pairs, Status: o.title(pairings[current])})
		},
		OnWarning: func(text string) { o.Warnf("%s: %s", o.title(pairings[current]), text) },
	}.Once()
	for i, p := range pairings {
		current = i
		var result match.Result
		result, err = o.playPairing(ctx, p, host)
		if result.Games > 0 {
			played = append(played, playedPairing{p, result})
		}
		for _, text := range result.Overruns {
			overruns = append(overruns, fmt.Sprintf("With %s as A and %s as B, %s", o.Players[p.a].Name, o.Players[p.b].Name, text))
		}
		if err != nil {
			err = fmt.Errorf("%s: %w", o.title(p), err)
			break
		}
	}
	r = o.result(played, err == nil)
	r.Notes = append(r.Notes, overruns...)
	return r, err
}

func (o *Options) playPairing(ctx context.Context, p pairing, host work.Host) (match.Result, error) {
	if p.storedOnly {
		job, err := o.anyJob()
		if err != nil {
			return match.Result{}, err
		}
		return match.Read(ctx, p.dir, o.Pairs, job.OneStart())
	}
	a, b := o.Players[p.a].Player, o.Players[p.b].Player
	// Each pairing starts its engines anew, and they would load a file that was replaced meanwhile.
	if err := cmp.Or(a.Identify(ctx, o.Rules, o.Out), b.Identify(ctx, o.Rules, o.Out)); err != nil {
		return match.Result{}, err
	}
	return match.Run(ctx, match.Options{A: a, B: b, Pairs: o.Pairs, Out: p.dir, Setup: o.Setup, Host: host})
}
