package report

import (
	"fmt"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

// measure is one figure of a summary, with a line on how to read it.
type measure struct {
	Name        string
	unit        unit
	Estimate    stats.Estimate
	Explanation string
	// Missing says why the estimate is unknown, if more games like these would not help.
	Missing string
}

// Figure writes the measure.
func (m measure) Figure() figure {
	if !m.Estimate.Known() && m.Missing != "" {
		return figure{unknown, m.Missing}
	}
	return m.unit.figure(m.Estimate)
}

// measures lists the figures that both pages show in a table.
func measures(s *analysis.Summary) []measure {
	const noMoves = "no moves"
	noLeads, noWins := "no engine scores", "no won game"
	if s.ScoredGames == 0 && s.AnyWon() {
		noWins = noLeads
	} else if s.AnyWon() {
		noWins = "no won game with scores"
	}
	play, drama, lead, ahead := s.Play, s.DramaByChance, 100*analysis.LeadChance, 100*analysis.ClearChance
	return []measure{
		{"Mean length", tenths, s.Length.Mean, "In plies, a ply being one player's move. Unfinished games count as far as they went.", ""},
		{"Median length", whole, s.Length.Median, "Half of the games are no longer than this.", ""},
		{"Branching factor", tenths, play.Branching, "Legal moves in a position, on average. Positions in check have few.", noMoves},
		{"Checks", percent, play.Checks, "The share of moves that give check. The more, the more of the game is forced.", noMoves},
		{"King moves", percent, play.KingMoves, "The share of moves made with the King.", noMoves},
		{"Drops", percent, play.Drops, "The share of moves that put a piece from the hand on the board.", noMoves},
		{"Captures", percent, play.Captures, "The share of moves that take a piece. The King's captures count too.", noMoves},
		{"Longest exchange of checks", tenths, play.CrossChecks.Mean, "The most plies in a row that all give check, in an average game.", ""},
		{"Longest run of checks", tenths, play.CheckRuns.Mean, "The most moves in a row with which one player checks, in an average game.", ""},
		{"Lead changes", hundredths, drama.LeadChanges,
			fmt.Sprintf("How often in a game the winning chance passes from %.0f%% for one player to %.0[1]f%% for the other.", lead), noLeads},
		{"Comebacks", percent, drama.Comebacks,
			fmt.Sprintf("The share of wins by a player whose winning chance had fallen to %.0f%%. A weak engine's misjudgements count too.", 100-ahead), noWins},
		{"Decided at ply", tenths, drama.DecidedPly,
			fmt.Sprintf("From this ply on, on average, the winner's chance stays at %.0f%% or more.", ahead), noWins},
		{"Played before that", percent, drama.DecidedShare, "The share of a won game that is still open. Low means long, foregone endings.", noWins},
	}
}

// ruleNotes says which rules in force are the inventor's and which are readings.
func ruleNotes(inForce rules.Rules) []string {
	notes := []string{
		"Daniil Frolov invented the game in 2014. His rules are the neutral King on 5e, which a player may move only while in check; " +
			"shogi's moves, promotions and drops; no mate by a pawn drop; and that a player with no legal move loses.",
		"The rest is our reading, named standard. The fourth occurrence of a position is a draw, unless one player checked throughout, who loses. " +
			"If both did, the one who completes the repetition loses. The King may step straight back, a capture or a block may answer a check, " +
			"what the King takes goes to the mover's hand, and there is no impasse.",
	}
	for _, rule := range inForce.List() {
		kind := "a change to the inventor's game"
		if rule.Reading {
			kind = "another reading of ours"
		}
		notes = append(notes, fmt.Sprintf("The rule %s overrides that, and is %s. %s", rule.Name, kind, rule.Description))
	}
	return notes
}

func varietyMeasures(s *analysis.Summary) []measure {
	var list []measure
	for _, ply := range []int{1, 2, 4, 8} {
		m := measure{Name: "Effective lines after " + prose.Plural(ply, "ply"), unit: tenths, Estimate: stats.Unknown()}
		if ply <= len(s.Variety) {
			m.Estimate = s.Variety[ply-1].EffectiveLines
		} else {
			m.Missing = "no game is so long"
		}
		list = append(list, m)
	}
	list[0].Explanation = "How many equally likely lines would be as varied as those played."
	return list
}

// whyNoValue says why a piece that so many games show in surplus has no value.
func whyNoValue(s *analysis.Summary, surplus int) string {
	switch {
	case !s.AnyWon():
		return "no won game"
	case surplus < stats.MinFeatureGames:
		return "in surplus in only " + prose.Plural(surplus, "game")
	case s.FromTheory():
		return "too few lines"
	}
	return "the regression has no solution"
}

func pieceMeasures(s *analysis.Summary) []measure {
	var board, hand []measure
	for _, v := range s.PieceValues {
		board = append(board, measure{Name: words(v.Piece), unit: elo, Estimate: v.Board, Missing: whyNoValue(s, v.BoardGames)})
		hand = append(hand, measure{Name: words(v.Piece) + " in hand", unit: elo, Estimate: v.Hand, Missing: whyNoValue(s, v.HandGames)})
	}
	board[0].Explanation = "The winning chance that goes with one more of the piece than the opponent has."
	return append(board, hand...)
}
