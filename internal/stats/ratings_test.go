package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// counted returns an encounter with so many pairs of each result, each from its own opening.
func counted(a, b int, counts Counts) Encounter {
	e := Encounter{A: a, B: b}
	for halfPoints, n := range counts {
		for range n {
			e.Pairs = append(e.Pairs, Pair{Line: uint64(len(e.Pairs)), HalfPoints: halfPoints})
		}
	}
	return e
}

func near(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance }

func TestTwoPlayersGetTheFiguresOfAMatch(t *testing.T) {
	counts := Counts{400, 30, 1010, 20, 740}
	got, want := Ratings(2, []Encounter{counted(1, 0, counts)})[1].Elo, summarize(t, counts, nil).Elo
	if !near(got.Value, want.Value, 0.01) || !near(got.Low, want.Low, 0.2) || !near(got.High, want.High, 0.2) {
		t.Errorf("got %v, want %v", got, want)
	}
	sweep := Counts{4: 100}
	got, want = Ratings(2, []Encounter{counted(1, 0, sweep)})[1].Elo, summarize(t, sweep, nil).Elo
	if got.Known() || got.Bounded() || !near(got.Low, want.Low, 0.1) {
		t.Errorf("a sweep gives %v, want %v", got, want)
	}
}

func TestRatingsAreJoint(t *testing.T) {
	// Odds of 3 to 1, twice over, are 9 to 1.
	threeToOne := Counts{2: 50, 4: 50}
	chain := Ratings(3, []Encounter{counted(1, 0, threeToOne), counted(2, 1, threeToOne)})
	if !near(chain[2].Elo.Value, 400*math.Log10(9), 0.01) {
		t.Errorf("the end of a chain has %v", chain[2].Elo)
	}
	// A sweep of one pairing leaves a finite rating if other games limit it.
	closed := Ratings(3, []Encounter{counted(1, 0, threeToOne), counted(2, 1, threeToOne), counted(2, 0, Counts{4: 100})})
	if got := closed[2].Elo; !got.Known() || got.Value <= chain[2].Elo.Value || !got.Bounded() {
		t.Errorf("with a sweep too it has %v", got)
	}
}

// design is a way to simulate tournaments.
type design struct {
	elo      []float64
	gauntlet bool
	// pairs are played in each pairing, on so many lines in turn.
	pairs, lines int
	// decided is the share of pairs whose games both go to the same colour, and
	// sameWinner the share whose games both go to the same player.
	decided, sameWinner float64
	// quirk is the most that a line adds to player 1's chance of winning, or takes from it.
	quirk float64
}

// play keeps each pairing's expected score at what the ratings say.
func (d design) play(rng *rand.Rand) (encounters []Encounter) {
	quirks := make([]float64, d.lines)
	for i := range quirks {
		quirks[i] = d.quirk * (2*rng.Float64() - 1)
	}
	for b := range len(d.elo) {
		for a := range b {
			if d.gauntlet && a > 0 {
				break
			}
			e := Encounter{A: a, B: b}
			for pair := range d.pairs {
				line, chance := pair%d.lines, (sigmoid((d.elo[a]-d.elo[b])/EloPerLogit)-d.decided/2)/(1-d.decided)
				chance += quirks[line] * float64(bit(a == 1)-bit(b == 1))
				first, second := bit(rng.Float64() < chance), bit(rng.Float64() < chance)
				if kind := rng.Float64(); kind < d.decided {
					first, second = 0, 1
				} else if kind < d.decided+d.sameWinner {
					second = first
				}
				e.Pairs = append(e.Pairs, Pair{Line: uint64(line), HalfPoints: 2 * (first + second)})
			}
			encounters = append(encounters, e)
		}
	}
	return encounters
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestRatingIntervalsCover(t *testing.T) {
	const tournaments = 500
	for name, c := range map[string]struct {
		design
		most float64
	}{
		"independent games":       {design{elo: []float64{0, 50, -100, 200}, pairs: 50, lines: 50}, 0.98},
		"a gauntlet":              {design{elo: []float64{0, 50, -100, 200}, gauntlet: true, pairs: 50, lines: 50}, 0.98},
		"openings that decide":    {design{elo: []float64{0, 30, -60}, pairs: 100, lines: 100, decided: 0.6}, 0.98},
		"pairs with one winner":   {design{elo: []float64{0, 50, -100}, pairs: 50, lines: 50, sameWinner: 0.8}, 0.98},
		"lines that suit one":     {design{elo: []float64{0, 30, -30}, pairs: 200, lines: 20, quirk: 0.35}, 0.98},
		"few pairs, often sweeps": {design{elo: []float64{0, 300, -500}, pairs: 10, lines: 10}, 1},
	} {
		rng, covered := rand.New(rand.NewPCG(1, 1)), 0
		for range tournaments {
			for i, r := range Ratings(len(c.elo), c.play(rng))[1:] {
				covered += bit(!r.Elo.Excludes(c.elo[i+1]))
			}
		}
		share := float64(covered) / float64(tournaments*(len(c.elo)-1))
		if t.Logf("%s: %.1f%%", name, 100*share); share < 0.93 || share > c.most {
			t.Errorf("%s: %.1f%% of the intervals hold the true rating", name, 100*share)
		}
	}
}
