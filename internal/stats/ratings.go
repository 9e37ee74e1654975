package stats

import "math"

const (
	// normalDrop is the fall in log-likelihood at the ends of a 95% interval.
	normalDrop = z * z / 2
	// worstDispersion is that of pairs whose two games always have the same winner.
	worstDispersion = 2
	// priorPairs of the worst dispersion join every player's pairs, so that a few level
	// pairs do not pass for certainty.
	priorPairs = 2
)

// Pair is the result of one pair of games.
type Pair struct {
	// Line is the same for pairs that share an opening's quirks.
	Line uint64
	// HalfPoints is A's score, from 0 to 4.
	HalfPoints int
}

// Encounter is the pairs of games between the players A and B, from A's side.
type Encounter struct {
	A, B  int
	Pairs []Pair
}

// Rating is what the games say of one player against player 0.
type Rating struct {
	Elo Estimate
	// Strength orders the players, even where their Elo is infinite. It is in logits.
	Strength float64
	// Connected says that a chain of games leads to player 0.
	Connected bool
}

// Ratings fits the ratings of all players at once. An interval is that of the profile
// likelihood, widened or narrowed by the dispersion that the pairs show.
func Ratings(players int, encounters []Encounter) []Rating {
	m := bradleyTerry{players: players}
	for _, e := range encounters {
		points := 0.0
		for _, p := range e.Pairs {
			points += float64(p.HalfPoints) / 2
		}
		m.edges = append(m.edges, edge{e.A, e.B, points, 2*float64(len(e.Pairs)) - points})
	}
	fitted := make([]float64, players)
	m.maximize(fitted, 0)
	// A rating has an upper limit only if player 0 took points from that player, or from one who did, and so on.
	hasHigh := m.reach(func(own, _ float64) bool { return own > 0 })
	hasLow := m.reach(func(_, opponents float64) bool { return opponents > 0 })
	connected := m.reach(func(own, opponents float64) bool { return own+opponents > 0 })

	ratings := []Rating{{Connected: true}}
	for i := 1; i < players; i++ {
		r := Rating{Estimate{math.NaN(), math.Inf(-1), math.Inf(1)}, fitted[i], connected[i]}
		drop := sweepDrop(encounters, i)
		if hasLow[i] && hasHigh[i] {
			r.Elo.Value, drop = EloPerLogit*fitted[i], normalDrop*dispersion(m, fitted, encounters, i)
		}
		if hasLow[i] {
			r.Elo.Low = EloPerLogit * m.profileLimit(fitted, i, -1, drop)
		}
		if hasHigh[i] {
			r.Elo.High = EloPerLogit * m.profileLimit(fitted, i, 1, drop)
		}
		ratings = append(ratings, r)
	}
	return ratings
}

// dispersion returns the variance of a player's rating, as a multiple of what the
// model says of independent games without draws. It is the sandwich estimate, summed by
// opening: a pair's influence on the rating is its surplus of points, times the share of
// that surplus which passes to the rating.
func dispersion(m bradleyTerry, fitted []float64, encounters []Encounter, player int) float64 {
	const resolution = 1e5 // of an influence, since Lines takes integers
	unit := make([]float64, m.players)
	unit[player] = 1
	covariance := m.solve(fitted, unit, 0)
	var byOpening Lines
	var squares, ownPairs float64
	for _, e := range encounters {
		share := (covariance[e.A] - covariance[e.B]) / covariance[player]
		expected := 2 * sigmoid(fitted[e.A]-fitted[e.B])
		if math.Abs(share) < 1/resolution {
			continue
		}
		for _, p := range e.Pairs {
			influence := share * (float64(p.HalfPoints)/2 - expected)
			squares += influence * influence
			byOpening.Add(p.Line, int(math.Round(resolution*influence)), 1)
		}
		if e.A == player || e.B == player {
			ownPairs += float64(len(e.Pairs))
		}
	}
	ofPairs := (ownPairs*squares*covariance[player] + priorPairs*worstDispersion) / (ownPairs + priorPairs)
	return ofPairs / byOpening.Efficiency()
}

// sweepDrop returns the fall in log-likelihood that bounds an infinite rating. A sweep
// shows no dispersion, so it assumes that the opening decides all of a pairing's games
// from it. Between two players the bound is then the exact one that a match gives.
func sweepDrop(encounters []Encounter, player int) float64 {
	pairsPerLine := 1.0
	for _, e := range encounters {
		if e.A != player && e.B != player {
			continue
		}
		var lines Lines
		for _, p := range e.Pairs {
			lines.Add(p.Line, 0, 1)
		}
		pairsPerLine = max(pairsPerLine, float64(len(e.Pairs))/lines.EffectiveLines())
	}
	return -math.Log(0.025) * worstDispersion * pairsPerLine
}
