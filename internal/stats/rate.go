package stats

import (
	"cmp"
	"math"
	"slices"
)

// Multiplicities sorts ids, and returns how often each different one occurs.
func Multiplicities[ID cmp.Ordered](ids []ID) (counts []int) {
	slices.Sort(ids)
	for i, id := range ids {
		if i == 0 || id != ids[i-1] {
			counts = append(counts, 0)
		}
		counts[len(counts)-1]++
	}
	return counts
}

// Effective counts the different identities among ids, which it sorts, and
// returns how many independent games they are worth: N²/Σm² for identities that
// occur m times each (Kish's formula). That is N when all differ, and 1 for any
// number of copies of one game.
func Effective(ids []uint64) (distinct int, effective float64) {
	counts, squares := Multiplicities(ids), 0
	for _, m := range counts {
		squares += m * m
	}
	n := float64(len(ids))
	return len(counts), n * n / float64(max(1, squares))
}

// Rate estimates a probability from hits in games that are worth effective
// independent ones, with Wilson's interval.
func Rate(hits, games int, effective float64) Estimate {
	if games == 0 {
		return Unknown()
	}
	return wilson(float64(hits)/float64(games), effective)
}

func wilson(p, n float64) Estimate {
	k := z * z / n
	centre := (p + k/2) / (1 + k)
	half := math.Sqrt(k*p*(1-p)+k*k/4) / (1 + k)
	e := Estimate{p, centre - half, centre + half}
	// Rounding must not leave an observed 0 or 1 outside its own interval.
	if p == 0 {
		e.Low = 0
	}
	if p == 1 {
		e.High = 1
	}
	return e
}

// Score estimates the expected score, a draw counting half, from games that are
// worth effective independent ones. The interval is the profile likelihood's
// for three outcomes: it narrows with the draw rate, and is never empty.
func Score(wins, draws, losses int, effective float64) Estimate {
	n := float64(wins + draws + losses)
	if n == 0 {
		return Unknown()
	}
	f := outcomes{float64(wins) / n, float64(draws) / n, float64(losses) / n}
	score := (float64(wins) + float64(draws)/2) / n
	// The usual cut-off covers only 90% when a handful of games were won. This
	// allowance restores 95% there, and vanishes as won games grow in number.
	allowance := 1 + 1/max(1, (f.win+f.loss)*effective)
	floor := f.logLikelihood(f.win, f.draw, f.loss) - allowance*z*z/2/effective
	return Estimate{score, f.intervalEnd(score, 0, floor), f.intervalEnd(score, 1, floor)}
}

// outcomes holds observed frequencies.
type outcomes struct{ win, draw, loss float64 }

// intervalEnd bisects between inside and outside for the score at which the profile
// likelihood falls to floor.
func (f outcomes) intervalEnd(inside, outside, floor float64) float64 {
	for math.Abs(inside-outside) > 1e-9 {
		if middle := (inside + outside) / 2; f.profile(middle) >= floor {
			inside = middle
		} else {
			outside = middle
		}
	}
	return outside
}

// profile is the highest log-likelihood per game of any distribution with the
// given score. Half of its draw rate is the smaller root of a quadratic.
func (f outcomes) profile(score float64) float64 {
	rest := 1 - score
	b := f.draw + f.win*rest + f.loss*score
	c := f.draw * score * rest
	half := 2 * c / (b + math.Sqrt(max(0, b*b-4*c)))
	return f.logLikelihood(score-half, 2*half, rest-half)
}

func (f outcomes) logLikelihood(win, draw, loss float64) float64 {
	term := func(frequency, p float64) float64 {
		if frequency == 0 {
			return 0
		}
		return frequency * math.Log(max(0, p))
	}
	return term(f.win, win) + term(f.draw, draw) + term(f.loss, loss)
}
