package tournament

import (
	"math"

	"github.com/onekingshogi/oneking/selfplay/linestats"
	"github.com/onekingshogi/oneking/selfplay/match"
)

const (
	eloPerLogit = 400 / math.Ln10
	// normalDrop is the fall in log-likelihood at the ends of a 95% interval: 1.96²/2.
	normalDrop = 1.920729
	// worstDispersion is that of pairs whose two games always have the same winner.
	worstDispersion = 2
	// priorPairs of the worst dispersion join every player's pairs, so that a few level
	// pairs do not pass for certainty.
	priorPairs = 2
)

// encounter is the pairs of games between two players, from a's side.
type encounter struct {
	a, b  int
	pairs []match.Pair
}

// rating is what the games say of one player against player 0.
type rating struct {
	elo match.Estimate
	// strength orders the players, even where their Elo is infinite.
	strength float64
	// connected says that a chain of games leads to player 0.
	connected bool
}

// rate fits all ratings at once. An interval is that of the profile likelihood,
// widened or narrowed by the dispersion that the pairs show.
func rate(players int, encounters []encounter) []rating {
	m := model{players: players}
	for _, e := range encounters {
		points := 0.0
		for _, p := range e.pairs {
			points += float64(p.HalfPoints) / 2
		}
		m.edges = append(m.edges, edge{e.a, e.b, points, 2*float64(len(e.pairs)) - points})
	}
	fitted := make([]float64, players)
	m.maximize(fitted, 0)
	// A rating has an upper limit only if player 0 took points from that player, or from one who did, and so on.
	hasHigh := m.reach(func(own, _ float64) bool { return own > 0 })
	hasLow := m.reach(func(_, opponents float64) bool { return opponents > 0 })
	connected := m.reach(func(own, opponents float64) bool { return own+opponents > 0 })

	ratings := []rating{{elo: match.Estimate{Value: new(0.0), Low: new(0.0), High: new(0.0)}, connected: true}}
	for i := 1; i < players; i++ {
		r := rating{strength: fitted[i], connected: connected[i]}
		drop := sweepDrop(encounters, i)
		if hasLow[i] && hasHigh[i] {
			r.elo.Value, drop = new(eloPerLogit*fitted[i]), normalDrop*dispersion(m, fitted, encounters, i)
		}
		if hasLow[i] {
			r.elo.Low = new(eloPerLogit * m.profileLimit(fitted, i, -1, drop))
		}
		if hasHigh[i] {
			r.elo.High = new(eloPerLogit * m.profileLimit(fitted, i, 1, drop))
		}
		ratings = append(ratings, r)
	}
	return ratings
}

// dispersion returns the variance of a player's rating, as a multiple of what the
// model says of independent games without draws. It is the sandwich estimate, summed by
// opening: a pair's influence on the rating is its surplus of points, times the share of
// that surplus which passes to the rating.
func dispersion(m model, fitted []float64, encounters []encounter, player int) float64 {
	const resolution = 1e5 // of an influence, since a Sample takes integers
	unit := make([]float64, m.players)
	unit[player] = 1
	covariance := m.solve(fitted, unit, 0)
	var byOpening linestats.Sample
	var squares, ownPairs float64
	for _, e := range encounters {
		share := (covariance[e.a] - covariance[e.b]) / covariance[player]
		expected := 2 * expectedScore(fitted[e.a]-fitted[e.b])
		if math.Abs(share) < 1/resolution {
			continue
		}
		for _, p := range e.pairs {
			influence := share * (float64(p.HalfPoints)/2 - expected)
			squares += influence * influence
			byOpening.Add(p.Line, int(math.Round(resolution*influence)), 1)
		}
		if e.a == player || e.b == player {
			ownPairs += float64(len(e.pairs))
		}
	}
	ofPairs := (ownPairs*squares*covariance[player] + priorPairs*worstDispersion) / (ownPairs + priorPairs)
	return ofPairs / byOpening.Efficiency()
}

// sweepDrop returns the fall in log-likelihood that bounds an infinite rating. A sweep
// shows no dispersion, so it assumes that the opening decides all of a pairing's games
// from it. Between two players the bound is then the exact one that a match gives.
func sweepDrop(encounters []encounter, player int) float64 {
	pairsPerLine := 1.0
	for _, e := range encounters {
		if e.a != player && e.b != player {
			continue
		}
		var lines linestats.Sample
		for _, p := range e.pairs {
			lines.Add(p.Line, 0, 1)
		}
		pairsPerLine = max(pairsPerLine, float64(len(e.pairs))/lines.EffectiveLines())
	}
	return -math.Log(0.025) * worstDispersion * pairsPerLine
}
