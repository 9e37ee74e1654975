package report

import (
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/analysis"
)

func TestALoneFirstMoveIsNamed(t *testing.T) {
	var only analysis.FirstMove
	only.Move = "7g7f"
	got := bestMoves(analysis.FirstMoves{Moves: []analysis.FirstMove{only}, Ranked: 1})
	if !strings.Contains(got, "Every game opened with 7g7f") || !strings.Contains(got, "--margin") {
		t.Errorf("got %q", got)
	}
}
