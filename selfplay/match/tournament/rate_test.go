package tournament

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/match"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// counted returns an encounter with so many pairs of each result, each from its own opening.
func counted(a, b int, counts match.Counts) encounter {
	e := encounter{a: a, b: b}
	for halfPoints, n := range counts {
		for range n {
			e.pairs = append(e.pairs, match.Pair{Line: uint64(len(e.pairs)), HalfPoints: halfPoints})
		}
	}
	return e
}

func near(got *float64, want, tolerance float64) bool {
	return got != nil && math.Abs(*got-want) <= tolerance
}

func TestTwoPlayersGetTheFiguresOfAMatch(t *testing.T) {
	counts := match.Counts{400, 30, 1010, 20, 740}
	got, want := rate(2, []encounter{counted(1, 0, counts)})[1].elo, must(match.Summarize(counts, nil)).Elo
	if !near(got.Value, *want.Value, 0.01) || !near(got.Low, *want.Low, 0.2) || !near(got.High, *want.High, 0.2) {
		t.Errorf("got %v, want %v", got, want)
	}
	sweep := match.Counts{4: 100}
	got, want = rate(2, []encounter{counted(1, 0, sweep)})[1].elo, must(match.Summarize(sweep, nil)).Elo
	if got.Value != nil || got.High != nil || !near(got.Low, *want.Low, 0.1) {
		t.Errorf("a sweep gives %v, want %v", got, want)
	}
}

func TestRatingsAreJoint(t *testing.T) {
	// Odds of 3 to 1, twice over, are 9 to 1.
	threeToOne := match.Counts{2: 50, 4: 50}
	chain := rate(3, []encounter{counted(1, 0, threeToOne), counted(2, 1, threeToOne)})
	if !near(chain[2].elo.Value, 400*math.Log10(9), 0.01) {
		t.Errorf("the end of a chain has %v", chain[2].elo)
	}
	// A sweep of one pairing leaves a finite rating if other games limit it.
	closed := rate(3, []encounter{counted(1, 0, threeToOne), counted(2, 1, threeToOne), counted(2, 0, match.Counts{4: 100})})
	if got := closed[2].elo; got.Value == nil || *got.Value <= *chain[2].elo.Value || got.High == nil {
		t.Errorf("with a sweep too it has %v", got)
	}
}

func TestMissingRatingsAreExplained(t *testing.T) {
	r := Result{Players: []Standing{{Name: "first"}, {Name: "sweeper"}, {Name: "swept"}, {Name: "absent"}}}
	r.setRatings(rate(4, []encounter{counted(1, 0, match.Counts{4: 20}), counted(1, 2, match.Counts{4: 20})}))
	want := []string{
		"A clean sweep lies between sweeper and first, so its rating has only a bound.",
		"Only clean sweeps connect swept with first, and they do not say which is stronger: let them play each other.",
		"No games connect absent with first, so it has no rating.",
	}
	if !slices.Equal(r.Notes, want) || r.Players[1].Rank != 1 || r.Players[3].Rank != 0 {
		t.Errorf("got %+v", r)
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
func (d design) play(rng *rand.Rand) (encounters []encounter) {
	quirks := make([]float64, d.lines)
	for i := range quirks {
		quirks[i] = d.quirk * (2*rng.Float64() - 1)
	}
	o := Options{Players: make([]Entrant, len(d.elo)), Gauntlet: d.gauntlet}
	for _, p := range o.pairings() {
		e := encounter{a: p.a, b: p.b}
		for pair := range d.pairs {
			line, chance := pair%d.lines, (expectedScore((d.elo[p.a]-d.elo[p.b])/eloPerLogit)-d.decided/2)/(1-d.decided)
			chance += quirks[line] * float64(bit(p.a == 1)-bit(p.b == 1))
			first, second := bit(rng.Float64() < chance), bit(rng.Float64() < chance)
			if kind := rng.Float64(); kind < d.decided {
				first, second = 0, 1
			} else if kind < d.decided+d.sameWinner {
				second = first
			}
			e.pairs = append(e.pairs, match.Pair{Line: uint64(line), HalfPoints: 2 * (first + second)})
		}
		encounters = append(encounters, e)
	}
	return encounters
}

func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func TestIntervalsCover(t *testing.T) {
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
			for i, r := range rate(len(c.elo), c.play(rng))[1:] {
				covered += bit((r.elo.Low == nil || *r.elo.Low <= c.elo[i+1]) && (r.elo.High == nil || c.elo[i+1] <= *r.elo.High))
			}
		}
		share := float64(covered) / float64(tournaments*(len(c.elo)-1))
		if t.Logf("%s: %.1f%%", name, 100*share); share < 0.93 || share > c.most {
			t.Errorf("%s: %.1f%% of the intervals hold the true rating", name, 100*share)
		}
	}
}
