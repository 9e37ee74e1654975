package loop

import (
	"cmp"
	"maps"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
)

// Options describes a run. A run may be resumed with other options as long as
// they would not have changed a stage that it has been through.
type Options struct {
	// Out is the run's folder.
	Out string
	// Generations is how many the run should have. Any beyond that are kept, and count.
	Generations int
	// Auto has the loop choose each generation's games, nodes, window and fit. It then keeps
	// every fit, and its matches only measure them against a fixed opponent. The next five
	// fields, and the sizes and limits in Selfplay and Match, are not used.
	Auto bool
	// Window is how many generations' games a fit learns from, its own included.
	Window int
	// NetworkFrom, if not zero, is the first generation to train a network
	// whatever Tune.Model says. A run that starts from a network trains only networks.
	NetworkFrom int
	// NetworkGames and NetworkWindow, if not zero, replace Selfplay.Games and
	// Window where a network is trained.
	NetworkGames, NetworkWindow int
	// KeepFrom, if not zero, is the first generation whose games never leave the window.
	KeepFrom int
	// Unmeasured, with Auto, plays no matches. Each Generation's Match is then empty.
	Unmeasured bool
	// Budget, if not zero, is how long one call of Run may work. The stage under
	// way when it is spent is left for the next call to resume. It does not cover the gain's match.
	Budget time.Duration

	// Selfplay is each generation's play. Its Weights are the run's start (nil is
	// material), and its Seed is the run's (nil is the recorded one, or is drawn).
	// Its Rules, Params and Host serve every stage. Out and Upgrade are not used.
	Selfplay selfplay.Options
	Tune     tuning.Settings
	// Match gives the promotion match's Pairs, SPRT, Start, Opening, MaxPlies and
	// the players' Limits. With an SPRT a candidate must be accepted; without, it
	// must score more than half.
	Match match.Options

	// OnGeneration, if not nil, is called with each finished generation in order,
	// those of earlier calls included.
	OnGeneration func(Generation)
}

// engineSetting is recorded with a generation's settings, but may change: each
// stage keeps or sets aside another engine's games by itself.
const engineSetting = "the engine's signature"

// scheduleSetting is recorded only on the automatic schedule.
const scheduleSetting = "run.schedule"

func (o *Options) check() error {
	switch {
	case o.Out == "":
		return input.Errorf("a run needs a folder: give --out DIR")
	case o.Generations < 1 || o.step(1).window < 1 || o.step(1).games < 1 || o.Match.Pairs < 1:
		return input.Errorf("generations, window, games and pairs must each be 1 or more")
	case o.NetworkFrom < 0 || o.NetworkGames < 0 || o.NetworkWindow < 0 || o.KeepFrom < 0 || o.Budget < 0:
		return input.Errorf("network-from, network-games, network-window, keep-from and budget must not be negative")
	case o.Match.A.Limits != o.Match.B.Limits:
		return input.Errorf("the match gives its sides %v and %v, but a promotion needs equal limits", o.Match.A.Limits, o.Match.B.Limits)
	case o.Match.SPRT != nil:
		if err := o.Match.SPRT.Validate(); err != nil {
			return err
		}
	}
	return cmp.Or(o.step(1).tune.Check(), o.step(o.Generations).tune.Check())
}

// describeGames names the settings that decide a stage's games, except the weights
// and the seed. It also finds a bad start or file of openings before anything is written.
func describeGames(stage string, setup selfplay.Setup, players ...selfplay.Player) (store.Settings, error) {
	job, err := selfplay.NewJob(setup, players...)
	if err != nil {
		return nil, input.Errorf("%s: %w", stage, err)
	}
	spec := job.Spec()
	named := store.Settings{"rules": spec.Rules.String(), engineSetting: spec.Engine}
	named[stage+".start"], named[stage+".opening"] = spec.Start, spec.Opening
	named.Set(stage+".nodes", spec.Nodes)
	for name, value := range spec.Settings {
		named[stage+"."+name] = value
	}
	return named, nil
}

// describe names the settings of self-play and of the match, for comparing with a record.
func (l *Loop) describe() (err error) {
	play, m := &l.o.Selfplay, &l.o.Match
	player := selfplay.Player{Weights: play.Weights, Params: play.Params, Limits: selfplay.Limits{Nodes: play.Nodes}}
	if l.playSettings, err = describeGames("selfplay", play.Setup, player); err != nil {
		return err
	}
	if l.o.Auto {
		l.playSettings[scheduleSetting] = "auto"
	}
	l.playSettings["weights"] = play.Weights.Hash()[:12]
	player.Limits = m.A.Limits
	if l.matchSettings, err = describeGames("match", m.Setup, player, player); err != nil {
		return err
	}
	if m.SPRT != nil {
		l.matchSettings.Set("match.sprt", m.SPRT)
	}
	return nil
}

// settings returns the settings that generation n is bound to. Those of the fit
// and the match count only once the fit is done, so that a failed fit can be
// tried with other settings on the same games.
func (l *Loop) settings(n int, fitted bool) store.Settings {
	named, s := maps.Clone(l.playSettings), l.o.step(n)
	named.Set("seed", l.seed)
	named.Set("selfplay.games", s.games)
	named.Set("selfplay.nodes", s.nodes)
	if fitted {
		maps.Copy(named, s.tune.Named())
		maps.Copy(named, l.matchSettings)
		named.Set("run.window", s.window)
		named.Set("match.pairs", s.pairs)
	}
	return named
}
