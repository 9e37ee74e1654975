package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

// shortLine writes the beginning of some moves from a POSITION. A page's board has the rest.
func shortLine(position string, r rules.Rules, moves []string) string {
	const most = 24
	if len(moves) > most {
		return prose.Moves(position, r, moves[:most]...) + " …"
	}
	return prose.Moves(position, r, moves...)
}

// lineAfter adds a move to a POSITION.
func lineAfter(position, move string) string {
	if !strings.Contains(position, " moves ") {
		position += " moves"
	}
	return position + " " + move
}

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
		rows[i] = trapRow{
			Trap: t, Before: prose.Line(t.Line, s.Rules), Name: prose.Moves(t.Line, s.Rules, t.Move),
			After: shortLine(lineAfter(t.Line, t.Move), s.Rules, t.Refutation), Sample: len(s.Samples) + i,
		}
		if t.Theory != nil {
			rows[i].BestName = prose.Moves(t.Line, s.Rules, t.Theory.Best)
		}
	}
	return rows
}

// Range is the value of a theory's trap.
func (t trapRow) Range() analysis.Range {
	return analysis.Range{Value: t.Theory.Value, Low: t.Theory.Low, High: t.Theory.High}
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
