package report

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
	"github.com/onekingshogi/oneking/tuning/diagnose"
	"github.com/onekingshogi/oneking/tuning/spsa"
)

func TestNamesCannotControlTheTerminal(t *testing.T) {
	const name = "a\x1b[2J"
	for _, text := range []string{
		TournamentText(tournament.Result{Players: []tournament.Standing{{Name: name}}, Notes: []string{name}}),
		SPSAText(spsa.Result{Weights: name}),
		DiagnosisText(&diagnose.Result{Weights: dataset.Weights{Name: name}, Data: []string{name}}),
	} {
		if strings.Contains(text, "\x1b") || !strings.Contains(text, "a?[2J") {
			t.Errorf("got %q", text)
		}
	}
}
