package analysis

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// Replica is one independent repeat of a cell: weights that were fitted to games of their own
// under its rules, a theory that they grew, and their games on its lines.
type Replica struct {
	Number  int             `json:"number"` // from 1
	Weights dataset.Weights `json:"weights"`
	Engine  string          `json:"engine"`
	Games   int             `json:"games"`
	Lines   int             `json:"lines,omitempty"`
	// SenteScore's interval covers only this replica's games.
	SenteScore stats.Estimate `json:"sente_score"`
	// TheoryValue is the start's value for Sente, and MainLine the best play from there.
	// Both are nil if the games follow no theory.
	TheoryValue *int     `json:"theory_value"`
	MainLine    []string `json:"main_line"`
	// Western is MainLine as players write it.
	Western []string `json:"western"`
	// Figures has those of the cell's figures that this replica knows.
	Figures map[Figure]float64 `json:"figures"`

	games   *Collection
	summary *Summary
	theory  *theory.Theory
	depth   stats.Counts
}

// NewReplica measures one replica's games. Depth is its match of twice the nodes against
// the cell's, or no pairs.
func NewReplica(ctx context.Context, number int, games *Collection, depth stats.Counts, o Options) (Replica, error) {
	s, err := games.Summarize(ctx, o)
	if err != nil {
		return Replica{}, err
	}
	s.Tree = nil
	r := Replica{
		Number: number, Weights: s.Weights[0], Engine: s.Engine, Games: s.Games, Lines: s.Lines, SenteScore: s.SenteScore,
		Figures: map[Figure]float64{}, games: games, summary: s, theory: o.Theory, depth: depth,
	}
	for name, e := range gameFigures(s) {
		if e.Known() {
			r.Figures[name] = e.Value
		}
	}
	if depth.Total() > 0 {
		r.Figures[Depth] = depth.SmoothedElo()
	}
	if s.Theory == nil || len(s.Theory.Moves) == 0 {
		return r, nil
	}
	r.TheoryValue, r.MainLine = &s.Theory.SenteValue, s.Theory.Moves[0].Line
	r.Western = strings.Fields(prose.Moves(s.Start, s.Rules, r.MainLine...))
	start, err := rules.ParseGame(s.Start, s.Rules)
	if err == nil {
		lines := o.Theory.LinesFrom(start, PlayableMargin)
		r.Figures[PlayableMoves], r.Figures[PlayableOpenings] = beginnings(lines, 1), beginnings(lines, OpeningPlies)
	}
	return r, err
}

// Pool measures the games of a cell's replicas together. With two or more, the unit of every
// interval is the replica, except in FirstMoves and Tree. The cell lacks its names.
func Pool(ctx context.Context, replicas []Replica, o Options) (Cell, error) {
	all := pooledGames(replicas)
	if o.Theory = nil; all.Settings["theory"] != "" {
		o.Theory = replicas[0].theory
	}
	s, err := all.Summarize(ctx, o)
	if err != nil {
		return Cell{}, err
	}
	gamesAlone := *s
	gamesAlone.Tree = nil
	c := Cell{Refitted: true, Summary: s, gamesAlone: &gamesAlone}
	var values []int
	for _, r := range replicas {
		if r.TheoryValue != nil {
			values = append(values, *r.TheoryValue)
		}
	}
	if values != nil {
		c.TheoryValue = new(MeanValue(values))
	}
	if len(replicas) > 1 {
		s.widen(replicas)
		s.judge(replicas)
		s.Describes = s.describeReplicas(prose.Plural(len(replicas), "replica")) + commonBeginning([]Cell{c})
	}
	c.figuresAlone, c.Figures = pooledFigures(c.gamesAlone, replicas), map[Figure]stats.Estimate{}
	s.Replicas = slices.Clone(replicas)
	for name, e := range c.figuresAlone {
		if len(replicas) > 1 && e.Known() {
			e = e.Across(s.byReplica(name)).Within(name.bounds())
		}
		c.Figures[name] = e
	}
	for i := range s.Replicas { // a study keeps its cells, and need not keep their games
		r := &s.Replicas[i]
		r.games, r.summary, r.theory = nil, nil, nil
	}
	return c, nil
}

// pooledGames joins the replicas' games, under the conditions that they share.
func pooledGames(replicas []Replica) *Collection {
	all := &Collection{Conditions: replicas[0].games.Conditions}
	all.Datasets, all.Settings = nil, maps.Clone(all.Settings)
	var engines []string
	hash := sha256.New()
	for _, r := range replicas {
		all.Games, all.Datasets = append(all.Games, r.games.Games...), append(all.Datasets, r.games.Datasets...)
		if r.games.Settings["theory"] != all.Settings["theory"] {
			delete(all.Settings, "theory")
			delete(all.Settings, "theory-lines")
		}
		if !slices.Contains(engines, r.Engine) {
			engines = append(engines, r.Engine)
		}
		hash.Write([]byte(r.Weights.Hash))
	}
	all.Engine = strings.Join(engines, ", ")
	if slices.ContainsFunc(replicas, func(r Replica) bool { return r.Weights != replicas[0].Weights }) {
		all.Weights = []dataset.Weights{{Name: "of " + prose.Plural(len(replicas), "replica"), Hash: fmt.Sprintf("%x", hash.Sum(nil))}}
	}
	return all
}

// ownTheories reports whether pooled games follow a theory of each replica's own.
func (s *Summary) ownTheories() bool { return s.FromTheory() && s.Settings["theory"] == "" }

// widen gives the intervals of pooled games the replica as their unit.
func (s *Summary) widen(replicas []Replica) {
	s.Endings, s.Variety, s.PieceValues, s.King = slices.Clone(s.Endings), slices.Clone(s.Variety), slices.Clone(s.PieceValues), slices.Clone(s.King)
	values := map[string][]float64{}
	for _, r := range replicas {
		r.summary.eachEstimate(s, func(key string, e *stats.Estimate, _, _ float64) { values[key] = append(values[key], e.Value) })
	}
	before := s.SenteScore.Margin()
	s.eachEstimate(s, func(key string, e *stats.Estimate, low, high float64) {
		if e.Known() {
			*e = e.Across(values[key]).Within(low, high)
		}
	})
	s.SenteElo = s.SenteScore.Map(stats.Elo)
	s.EffectiveGames *= math.Pow(before/s.SenteScore.Margin(), 2)
	for i, v := range s.Variety {
		s.Variety[i].EffectiveLines = v.Entropy.Map(math.Exp2)
	}
}

// judge says what the replicas' games are evidence of. Only theories that all differ speak of the game.
func (s *Summary) judge(replicas []Replica) {
	if !s.ownTheories() {
		return
	}
	s.Warnings = append([]string{}, s.warnings()...) // without that of one shallow theory
	if n := len(group.By(replicas, func(r Replica) string { return r.games.Settings["theory"] })); n < len(replicas) {
		s.Warnings = append(s.Warnings, fmt.Sprintf(
			"The %d replicas grew only %d different theories, so the intervals are too narrow. Give more --refit-games, in a new study.", len(replicas), n))
		return
	}
	s.Evidence = OfReplicas
}

// eachEstimate visits the estimates that replicas widen, with the range that each can take.
// It visits the endings that pooled has, so one that a replica never saw counts as 0 there.
func (s *Summary) eachEstimate(pooled *Summary, visit func(key string, e *stats.Estimate, low, high float64)) {
	inf := math.Inf(1)
	each := func(key string, low, high float64, list ...*stats.Estimate) {
		for i, e := range list {
			visit(fmt.Sprint(key, " ", i), e, low, high)
		}
	}
	p := &s.Play
	each("shares", 0, 1, &s.SenteScore, &s.SenteWinRate, &s.GoteWinRate, &s.DrawRate, &s.UnfinishedRate, &p.Checks, &p.KingMoves, &p.Drops, &p.Captures,
		&s.Drama.Comebacks, &s.Drama.DecidedShare, &s.DramaByChance.Comebacks, &s.DramaByChance.DecidedShare)
	each("means", 0, inf, &s.Length.Mean, &s.Length.Median, &p.Branching, &p.CrossChecks.Mean, &p.CheckRuns.Mean,
		&s.Drama.LeadChanges, &s.Drama.DecidedPly, &s.DramaByChance.LeadChanges, &s.DramaByChance.DecidedPly)
	for i := range pooled.Endings {
		e := &pooled.Endings[i]
		if s != pooled {
			e = new(s.Ending(e.Termination))
		}
		each(e.Termination, 0, 1, &e.Rate, &e.DrawRate)
	}
	for i := range s.Variety {
		each(fmt.Sprint("variety ", i), 0, inf, &s.Variety[i].Entropy)
	}
	for i, v := range s.PieceValues {
		each(v.Piece, -inf, inf, &s.PieceValues[i].Board, &s.PieceValues[i].Hand)
	}
	for i, k := range s.King {
		each(k.Square, 0, 1, &s.King[i].Time, &s.King[i].MateShare)
	}
}

// MeanValue estimates a position's value from several theories' values of it. It averages
// their winning chances, so that one forced win does not outweigh the rest.
func MeanValue(values []int) stats.Estimate {
	chances := make([]float64, len(values))
	for i, v := range values {
		chances[i] = eval.WinningChance(v)
	}
	return stats.Mean(chances).Within(0, 1).Map(func(p float64) float64 { return math.Round(eval.Scale * math.Log(p/(1-p))) })
}
