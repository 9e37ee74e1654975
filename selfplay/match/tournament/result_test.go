package tournament

import (
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/internal/stats"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestMissingRatingsAreExplained(t *testing.T) {
	var sweep []stats.Pair
	for line := range uint64(20) {
		sweep = append(sweep, stats.Pair{Line: line, HalfPoints: 4})
	}
	r := Result{Players: []Standing{{Name: "first"}, {Name: "sweeper"}, {Name: "swept"}, {Name: "absent"}}}
	r.setRatings(stats.Ratings(4, []stats.Encounter{{A: 1, B: 0, Pairs: sweep}, {A: 1, B: 2, Pairs: sweep}}))
	want := []string{
		"A clean sweep lies between sweeper and first, so its rating has only a bound.",
		"Only clean sweeps connect swept with first, and they do not say which is stronger: let them play each other.",
		"No games connect absent with first, so it has no rating.",
	}
	if !slices.Equal(r.Notes, want) || r.Players[1].Rank != 1 || r.Players[3].Rank != 0 {
		t.Errorf("got %+v", r)
	}
}
