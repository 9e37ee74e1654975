package loop

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/tuning"
)

const (
	dataName      = "data"
	candidateName = "candidate.weights"
	matchName     = "match"
)

// generation takes generation n through the stages that it lacks, and adds it to result.
func (l *Loop) generation(ctx context.Context, n int, result *Result) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if l.records[n] == nil {
		l.records[n] = &record{Generation: Generation{Number: n, Games: l.o.step(n).games}, Seed: l.seed}
		if err := l.save(n); err != nil {
			return err
		}
	}
	store.Sweep(l.path(n, ""))
	r := l.records[n]
	candidate, err := l.storedCandidate(n)
	if err != nil {
		return err
	}
	if l.needsGames(n) {
		if err := l.play(ctx, n, result.Best); err != nil {
			return err
		}
	}
	if candidate == nil {
		if candidate, err = l.fit(ctx, n, result); err != nil {
			return err
		}
	}
	if r.Match == nil {
		if err := l.match(ctx, n, candidate, result.Best); err != nil {
			return err
		}
	}
	if r.Promoted {
		result.Best = candidate
	}
	if candidate.Model() == tuning.Network {
		result.network = candidate
	}
	if engine := l.matchEngine(n); !slices.Contains(result.Engines, engine) {
		result.Engines = append(result.Engines, engine)
	}
	result.Generations = append(result.Generations, r.Generation)
	return nil
}

// matchEngine returns the signature of the engine that played generation n's
// match. If the games are gone it falls back on the engine that last wrote the
// record, which may be a later one.
func (l *Loop) matchEngine(n int) string {
	if spec, found, _ := dataset.RecordedSpec(l.path(n, matchName)); found {
		return spec.Engine
	}
	return l.records[n].Settings[engineSetting]
}

func (l *Loop) save(n int) error {
	r := l.records[n]
	r.Settings = l.settings(n, r.Fit != nil)
	if err := os.MkdirAll(l.path(n, ""), 0o777); err != nil {
		return store.Explain(l.path(n, ""), err)
	}
	return recordFormat.Save(l.path(n, ""), r)
}

// needsGames reports whether generation n's self-play must run: either a fit still
// to come learns from its games, or they are stored and must be checked for damage.
func (l *Loop) needsGames(n int) bool {
	for later := n; later <= max(n, l.o.Generations); later++ {
		if later-l.o.step(later).window < n && (l.records[later] == nil || l.records[later].Fit == nil) {
			return true
		}
	}
	return exists(l.path(n, dataName))
}

func (l *Loop) play(ctx context.Context, n int, best *eval.Weights) error {
	o, s := l.o.Selfplay, l.o.step(n)
	o.Out, o.Games, o.Nodes, o.Weights, o.Host = l.path(n, dataName), s.games, s.nodes, best, l.host(n)
	o.Seed, o.Upgrade = new(selfplay.DeriveSeed(l.seed, "selfplay", n)), true
	_, err := selfplay.Run(ctx, o)
	return err
}

func (l *Loop) readCandidate(n int) (*eval.Weights, error) {
	data, err := os.ReadFile(l.path(n, candidateName))
	if err != nil {
		return nil, err
	}
	return eval.Parse(generationName(n)+"/"+candidateName, data)
}

// storedCandidate returns the weights that generation n has fitted, or nil if
// they must be fitted, for the first time or again.
func (l *Loop) storedCandidate(n int) (*eval.Weights, error) {
	r := l.records[n]
	if r.Fit == nil {
		return nil, nil
	}
	if w, err := l.readCandidate(n); err == nil && w.Hash() == r.Fit.Hash {
		return w, nil
	}
	l.o.Selfplay.Warnf("%s is missing or changed, so it is fitted again", l.path(n, candidateName))
	r.Fit, r.Match, r.Promoted = nil, nil, false
	return nil, keepAside(l.path(n, candidateName))
}

func (l *Loop) fit(ctx context.Context, n int, soFar *Result) (*eval.Weights, error) {
	o := tuning.Options{
		Settings: l.o.step(n).tune, Start: soFar.Best, Seed: selfplay.DeriveSeed(l.seed, "fit", n),
		Root: l.o.Out, Out: l.path(n, candidateName), Force: true, Workers: l.o.Selfplay.Workers, Reporter: l.host(n).Reporter,
		SmallStep: l.o.Auto,
	}
	o.OnWarning = func(text string) {
		if text != soFar.Best.Warning(l.o.Selfplay.Rules) {
			text = fmt.Sprintf("generation %d: %s", n, text)
		}
		l.o.Selfplay.Warn(text)
	}
	if o.Model == tuning.Network {
		// A network that lost its match has still learnt most of what the next needs.
		o.Start = soFar.network
	}
	for from := n - l.o.step(n).window + 1; from <= n; from++ {
		o.Data = append(o.Data, l.path(from, dataName))
	}
	fit, err := tuning.Fit(ctx, o)
	if err != nil {
		return nil, fmt.Errorf("generation %d: %w", n, err)
	}
	fit.Weights, l.records[n].Fit = nil, fit
	if err := l.save(n); err != nil {
		return nil, err
	}
	return l.readCandidate(n)
}

// matchOptions returns a match of a against b, with neither folder nor seed.
func (l *Loop) matchOptions(host work.Host, a, b *eval.Weights) match.Options {
	o, play := l.o.Match, &l.o.Selfplay
	o.A = selfplay.Player{Weights: a, Params: play.Params, Limits: o.A.Limits}
	o.B = selfplay.Player{Weights: b, Params: play.Params, Limits: o.B.Limits}
	o.Host, o.Upgrade = host, true
	return o
}

// match plays generation n's candidate against the best weights, or on the automatic
// schedule against the fixed opponent.
func (l *Loop) match(ctx context.Context, n int, candidate, against *eval.Weights) (err error) {
	r := l.records[n]
	if l.o.Auto && l.o.Unmeasured {
		r.Match, r.Promoted = &match.Stats{}, true
		return l.save(n)
	}
	if l.o.Auto {
		r.Opponent = opponent
		if against, err = eval.Load(opponent); err != nil {
			return err
		}
	}
	o := l.matchOptions(l.host(n), candidate, against)
	o.Out, o.Seed, o.Pairs = l.path(n, matchName), new(selfplay.DeriveSeed(l.seed, "match", n)), l.o.step(n).pairs
	result, err := match.Run(ctx, o)
	if err != nil {
		return err
	}
	r.Match, r.Promoted = &result.Stats, l.o.Auto || wins(result.Stats)
	return l.save(n)
}

func wins(s match.Stats) bool {
	if s.SPRT != nil {
		return s.Verdict == match.Accepted
	}
	return s.Score > 0.5
}
