package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/openings"
)

// refutationPlies is how much of a refutation a trap's row shows. The board has the rest.
const refutationPlies = 24

// trapRow is a trap with its moves in the board's notation.
type trapRow struct {
	openings.Trap
	Before, Name, After, BestName string
	// Sample is its place among the samples that the board shows.
	Sample int
}

func trapRows(s *analysis.Summary) []trapRow {
	rows := make([]trapRow, len(s.Traps))
	for i, t := range s.Traps {
		moves := slices.Insert(slices.Clone(t.Refutation[:min(refutationPlies, len(t.Refutation))]), 0, t.Move)
		rows[i] = trapRow{Trap: t, Before: prose.Line(t.Line, s.Rules), Sample: len(s.Samples) + i}
		rows[i].Name, rows[i].After, _ = strings.Cut(prose.Moves(t.Line, s.Rules, moves...), " ")
		if len(t.Refutation) > refutationPlies {
			rows[i].After += " …"
		}
		if t.Theory != nil {
			rows[i].BestName = prose.Moves(t.Line, s.Rules, t.Theory.Best)
		}
	}
	return rows
}

// game returns a theory's trap as a game without scores or a result.
func (t trapRow) game() openings.Game {
	start, line, _ := strings.Cut(t.Line, " moves ")
	moves := slices.Concat(strings.Fields(line), []string{t.Move}, t.Refutation)
	return openings.Game{Start: start, Moves: moves, Scores: make([]*int, len(moves))}
}

func (t trapRow) caption() string {
	return fmt.Sprintf("%s? has the value %s for its player, and %s has %s.",
		t.Name, engineScore(t.Theory.Value), t.BestName, engineScore(t.Theory.BestValue))
}
