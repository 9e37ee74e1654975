package analysis

import (
	"cmp"
	"slices"

	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// countResults fills in who won and how, given s.Games and s.EffectiveGames.
func (s *Summary) countResults(est estimator) {
	endings := map[rules.Termination]*Ending{}
	for i := range est.games {
		g := &est.games[i]
		e := endings[g.Termination]
		if e == nil {
			e = &Ending{Termination: g.Termination.String()}
			endings[g.Termination] = e
		}
		e.Games++
		e.Forced += oneIf(est.facts[i].forcedEnd)
		switch {
		case g.Result == rules.SenteWins:
			e.SenteWins++
		case g.Result == rules.GoteWins:
			e.GoteWins++
		case g.Termination != rules.MaxPlies:
			e.Draws++
		}
	}
	s.Terminations = map[string]int{}
	for termination, e := range endings {
		e.Rate = est.rateOf(func(g *dataset.Game) bool { return g.Termination == termination })
		e.DrawRate = est.rateOf(func(g *dataset.Game) bool { return g.Termination == termination && isDraw(g) })
		s.Endings, s.Terminations[e.Termination] = append(s.Endings, *e), e.Games
		s.SenteWins, s.GoteWins, s.Draws = s.SenteWins+e.SenteWins, s.GoteWins+e.GoteWins, s.Draws+e.Draws
	}
	slices.SortFunc(s.Endings, func(x, y Ending) int {
		return cmp.Or(cmp.Compare(y.Games, x.Games), cmp.Compare(x.Termination, y.Termination))
	})
	s.Unfinished = s.Games - s.SenteWins - s.GoteWins - s.Draws
	s.SenteScore = stats.Score(s.SenteWins, s.Draws+s.Unfinished, s.GoteWins, s.EffectiveGames)
	s.SenteElo = s.SenteScore.Map(stats.Elo)
	s.SenteWinRate = est.rateOf(func(g *dataset.Game) bool { return g.Result == rules.SenteWins })
	s.GoteWinRate = est.rateOf(func(g *dataset.Game) bool { return g.Result == rules.GoteWins })
	s.DrawRate = est.rateOf(isDraw)
	s.UnfinishedRate = est.rateOf(func(g *dataset.Game) bool { return g.Termination == rules.MaxPlies })
}

// AnyWon reports whether either side won a game.
func (s *Summary) AnyWon() bool { return s.SenteWins+s.GoteWins > 0 }

// Rate estimates the rate of an event that occurred in count of the games. A count
// does not show how lines differ, so for games from a theory the interval is the
// widest that they could give: that of EffectiveLines games.
func (s *Summary) Rate(count int) stats.Estimate {
	return stats.Rate(count, s.Games, cmp.Or(s.EffectiveLines, s.EffectiveGames))
}

// Ending returns the games that ended in one way, of which there may be none.
func (s *Summary) Ending(termination string) Ending {
	if at := slices.IndexFunc(s.Endings, func(e Ending) bool { return e.Termination == termination }); at >= 0 {
		return s.Endings[at]
	}
	return Ending{Termination: termination, Rate: s.Rate(0), DrawRate: s.Rate(0)}
}

// fillPlayFigures fills in the figures that come from replaying the games.
func (s *Summary) fillPlayFigures(est estimator) {
	mean, share := est.mean, est.share
	s.Length = lengths(est.games)
	s.Length.Mean, s.Length.Median = mean(length), est.medianLength(s.Length.Counts)
	s.Play = Play{
		Branching: mean(branching), Checks: share(checks), KingMoves: share(kingMoves), Drops: share(drops), Captures: share(captures),
		CrossChecks: Chain{Mean: mean(crossChecks)}, CheckRuns: Chain{Mean: mean(checkRuns)},
	}
	var mates [squares]int
	for id, f := range est.facts {
		mates[f.king] += oneIf(est.games[id].Termination == rules.Checkmate)
		s.Play.CrossChecks.keepLongest(id, f.crossChecks)
		s.Play.CheckRuns.keepLongest(id, f.checkRuns)
	}
	s.Drama, s.DramaByChance = est.drama(byScore), est.drama(byChance)
	s.ScoredGames = est.ratios[chanceDrama+leadChanges].Games()
	for i := range squares {
		sq := rules.NewSquare(9-i%9, 1+i/9)
		s.King = append(s.King, KingSquare{sq.String(), share(kingTime + int(sq)), mates[sq], est.rate(kingMated + int(sq))})
	}
}

func (c *Chain) keepLongest(id, longest int) {
	if longest > c.Longest {
		c.Longest, c.Game = longest, id
	}
}

func lengths(games []dataset.Game) Length {
	l := Length{Shortest: len(games[0].Moves)}
	for i := range games {
		l.Shortest, l.Longest = min(l.Shortest, len(games[i].Moves)), max(l.Longest, len(games[i].Moves))
	}
	l.Counts = make([]int, l.Longest+1)
	for i := range games {
		l.Counts[len(games[i].Moves)]++
	}
	return l
}

// pickSamples chooses the games to show, once s has its tree.
func (s *Summary) pickSamples(games []dataset.Game) {
	ids := make([]int, len(games))
	for id := range ids {
		ids[id] = id
	}
	slices.SortStableFunc(ids, func(x, y int) int { return len(games[x].Moves) - len(games[y].Moves) })
	add := func(kind string, id int) { s.Samples = append(s.Samples, Sample{kind, s.Tree.Game(id)}) }
	add("shortest", ids[0])
	add("typical", ids[len(ids)/2])
	for _, e := range s.Endings {
		ended := slices.DeleteFunc(slices.Clone(ids), func(id int) bool { return games[id].Termination.String() != e.Termination })
		add(e.Termination, ended[len(ended)/2])
	}
	if chain := s.Play.CrossChecks; chain.Longest > 1 {
		add("longest_chain", chain.Game)
	}
}
