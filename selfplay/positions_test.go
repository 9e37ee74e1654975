package selfplay

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

func TestARepertoireIsSampledAsAWhole(t *testing.T) {
	var repertoire strings.Builder
	must(0, must(must(theory.Builtin()).Exporter("lines.txt", theory.ExportOptions{}))(&repertoire))
	job := quickMatch(func(s *Setup, players []Player) {
		s.Opening, s.MaxPlies = Opening{Policy: writeFile(t, repertoire.String())}, 0
	})
	beginnings := map[string]bool{}
	for pair := range 100 {
		moves := must(job.pairOpening(t.Context(), pair)).Moves()
		beginnings[fmt.Sprint(moves[:min(12, len(moves))])] = true
	}
	if len(beginnings) < 50 {
		t.Errorf("100 pairs have only %d different first 12 plies", len(beginnings))
	}
}

func TestOnlyAGroupedListIsShuffled(t *testing.T) {
	var sorted, mixed []string
	for i := range 16 {
		sorted = append(sorted, fmt.Sprintf("startpos moves %[1]dg%[1]df 1c1d 9g9f %[2]dc%[2]dd", 1+i/4, 6+i%4))
	}
	for i := range sorted {
		mixed = append(mixed, sorted[i%4*4+i/4])
	}
	order := func(list []string, recorded string) []string {
		opening := Opening{Policy: writeFile(t, strings.Join(list, "\n"))}.Resume(recorded)
		return quickMatch(func(s *Setup, players []Player) { s.Opening = opening }).source.starts
	}
	if got := order(sorted, ""); slices.Equal(got, sorted) || !slices.Equal(slices.Sorted(slices.Values(got)), sorted) {
		t.Errorf("a sorted list is played as %q", got)
	}
	if !slices.Equal(order(mixed, ""), mixed) {
		t.Error("a mixed list was shuffled")
	}

	// A dataset that was begun in the list's own order goes on in it.
	o := quick(t, 1)
	o.Opening, o.MaxPlies = Opening{Policy: writeFile(t, strings.Join(sorted, "\n")), Plies: None, InOrder: true}, 6
	played(t, o)
	o.Games, o.Opening.InOrder = 4, false
	_, games := played(t, o)
	if i := slices.IndexFunc(games, func(g dataset.Game) bool { return g.Moves[0].String() != "1g1f" }); i >= 0 {
		t.Errorf("game %d begins %v", i, games[i].Moves)
	}
}
