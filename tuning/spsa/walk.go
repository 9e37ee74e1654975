package spsa

import (
	"math"
	"math/rand/v2"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Spall's exponents for the decay of the gain and of the perturbation, and the
// share of the run by which the gain's decay is delayed.
const (
	alpha     = 0.602
	gamma     = 0.101
	stability = 0.1
)

// pathPoints is how many times a run records its values for the plots.
const pathPoints = 200

// schedule returns, for the pair numbered from 0, the perturbation and the move for each
// net win, both in steps. At the last pair they are 1 and rate: fishtest's c_end and r_end.
func schedule(pair, pairs int, rate float64) (perturbation, move float64) {
	k, n := float64(pair+1), float64(pairs)
	perturbation = math.Pow(n/k, gamma)
	gain := rate * math.Pow((stability*n+n)/(stability*n+k), alpha)
	return perturbation, gain / perturbation
}

// walk is the values of the tuned parameters as results come in.
type walk struct {
	seed   uint64
	pairs  int
	rate   float64
	start  engine.Params
	tuned  []Parameter // with Value, Chance and Path as of the last point recorded
	values []float64
	// done counts the pairs that have moved the values, and variance sums the squares of their moves, in steps.
	done     int
	variance float64
	// recorded holds the counts of pairs at which the paths have a point, and chance their Result.PathChance.
	recorded []int
	chance   []float64
}

func newWalk(seed uint64, pairs int, rate float64, start engine.Params, tuned []Parameter) *walk {
	w := &walk{seed: seed, pairs: pairs, rate: rate, start: start, tuned: tuned}
	for _, p := range tuned {
		w.values = append(w.values, float64(p.Start))
	}
	w.record()
	return w
}

// directions returns 1 or -1 for each parameter, and the source of the pair's other random numbers.
func (w *walk) directions(pair int) ([]float64, *rand.Rand) {
	rng := rand.New(rand.NewPCG(selfplay.DeriveSeed(w.seed, "spsa", pair), w.seed))
	directions := make([]float64, len(w.values))
	for i := range directions {
		directions[i] = float64(2*rng.IntN(2) - 1)
	}
	return directions, rng
}

// players returns the parameters of both sides of a pair, around the present values.
// They are rounded at random, so that a fraction counts on average.
func (w *walk) players(pair int) [2]engine.Params {
	sides := [2]engine.Params{w.start, w.start}
	perturbation, _ := schedule(pair, w.pairs, w.rate)
	directions, rng := w.directions(pair)
	for i, p := range w.tuned {
		offset, rounding := directions[i]*perturbation*p.Step, rng.Float64()
		for side, value := range [2]float64{w.values[i] + offset, w.values[i] - offset} {
			_ = sides[side].Set(p.Name, int(p.clamp(math.Floor(value+rounding)))) // it is within the range
		}
	}
	return sides
}

// update takes the next pair's result: the first side's wins less its losses.
func (w *walk) update(netWins int) {
	_, move := schedule(w.done, w.pairs, w.rate)
	move *= float64(netWins)
	directions, _ := w.directions(w.done)
	for i, p := range w.tuned {
		w.values[i] = p.clamp(w.values[i] + directions[i]*move*p.Step)
	}
	w.variance += move * move
	if w.done++; w.done*pathPoints/w.pairs > (w.done-1)*pathPoints/w.pairs {
		w.record()
	}
}

// record adds the present values to the paths, unless they are there.
func (w *walk) record() {
	if n := len(w.recorded); n > 0 && w.recorded[n-1] == w.done {
		return
	}
	tenths := func(x float64) float64 { return math.Round(10*x) / 10 }
	chance := 1.96 * math.Sqrt(w.variance)
	w.recorded, w.chance = append(w.recorded, w.done), append(w.chance, math.Round(1000*chance)/1000)
	for i := range w.tuned {
		p := &w.tuned[i]
		p.Value, p.Chance = int(math.Round(w.values[i])), tenths(chance*p.Step)
		p.Path = append(p.Path, tenths(w.values[i]))
	}
}

func (p Parameter) clamp(value float64) float64 {
	return max(float64(p.Min), min(float64(p.Max), value))
}
