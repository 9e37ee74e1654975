package report

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
)

func TestALoneFirstMoveIsNamed(t *testing.T) {
	var only analysis.FirstMove
	only.Name = "P-7f"
	got := bestMoves(&analysis.Summary{
		Conditions: analysis.Conditions{Opening: "sampled"}, Games: 20, FirstMoves: analysis.FirstMoves{Moves: []analysis.FirstMove{only}, Ranked: 1},
	})
	if !strings.Contains(got, "Every game had the first move P-7f") || !strings.Contains(got, "--margin") {
		t.Errorf("got %q", got)
	}
}
