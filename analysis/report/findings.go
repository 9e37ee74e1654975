package report

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// finding is a headline, and the figures that support it.
type finding struct{ Headline, Detail string }

func findings(s *analysis.Summary) []finding {
	return []finding{advantage(s), draws(s), endings(s)}
}

// favoured names the side that the games show to be better off, or is "".
func favoured(s *analysis.Summary) string {
	switch {
	case s.TooLittle || !s.SenteScore.Excludes(0.5):
		return ""
	case s.SenteScore.Value > 0.5:
		return "Sente"
	}
	return "Gote"
}

func advantage(s *analysis.Summary) finding {
	a := finding{Detail: fmt.Sprintf("Sente scores %s, which in Elo is %s, over %s.",
		percent.estimate(s.SenteScore), elo.estimate(s.SenteElo), plural(s.Games, "game"))}
	switch side := favoured(s); {
	case s.TooLittle && s.SenteWins+s.GoteWins == 0:
		a.Headline = "Nobody won a game, which is too little to tell whether moving first helps."
	case s.TooLittle:
		a.Headline = "These games are too little to tell whether moving first helps."
	case side == "":
		a.Headline = "These games cannot tell the first-move advantage from none."
	case strings.EqualFold(side, s.FirstMoves.Mover):
		a.Headline = side + ", who moves first, has the advantage."
	default:
		a.Headline = side + ", who moves second, has the advantage."
	}
	return a
}

func draws(s *analysis.Summary) finding {
	a := finding{Headline: fmt.Sprintf("%s of the games are drawn.", percent.number(s.DrawRate.Value))}
	if s.Draws == 0 {
		a.Headline = "No game was drawn."
	}
	var kinds []string
	for _, e := range s.Endings {
		if e.Draws > 0 {
			kinds = append(kinds, fmt.Sprintf("%s by %s", count(e.Draws), strings.Replace(words(e.Termination), "agreed", "agreement", 1)))
		}
	}
	if a.Detail = "The draw rate is " + percent.estimate(s.DrawRate); len(kinds) > 0 {
		a.Detail += ": " + andList(kinds)
	}
	a.Detail += "."
	if s.Unfinished > 0 {
		a.Detail += fmt.Sprintf(" Apart from that, %s stopped unfinished at the ply limit: %s.",
			plural(s.Unfinished, "game"), percent.estimate(s.UnfinishedRate))
	}
	return a
}

func endings(s *analysis.Summary) finding {
	shares := make([]string, len(s.Endings))
	for i, e := range s.Endings {
		shares[i] = words(e.Termination) + " " + percent.number(e.Rate.Value)
	}
	return finding{
		fmt.Sprintf("The commonest ending is %s.", words(s.Endings[0].Termination)),
		fmt.Sprintf("Endings: %s. The median game lasts %s.", andList(shares), plural(int(s.Length.Median.Value), "ply")),
	}
}

// bestMoves says which first moves stand out, if the games can tell.
func bestMoves(f analysis.FirstMoves) string {
	switch {
	case f.Ranked == 1 && len(f.Moves) == 1:
		return fmt.Sprintf("Every game opened with %s. To compare first moves, play with a wider --margin, or list them in an --opening file.", f.Moves[0].Move)
	case f.Ranked < 2:
		return "Fewer than two first moves have ten different games each, so none is ranked."
	case !f.Differ:
		return fmt.Sprintf("The %d first moves with enough games cannot be told apart: their scores differ no more than chance would make them.", f.Ranked)
	case len(f.Best) == 1:
		return fmt.Sprintf("%s scores best, by more than chance allows among %d first moves.", f.Best[0], f.Ranked)
	case len(f.Best) > 6:
		return fmt.Sprintf("The first moves differ, but the games cannot tell which of %d is best.", len(f.Best))
	}
	return fmt.Sprintf("The first moves differ, but the games cannot tell which of %s is best.", andList(f.Best))
}

// conditionsLine states the conditions behind the figures in one line.
func conditionsLine(s *analysis.Summary) string {
	parts := []string{"Rules " + s.Rules.String()}
	if s.Kind == dataset.KindImport {
		parts = append(parts, "imported games")
	} else {
		parts = append(parts, strength(s.Conditions), "weights "+weightNames(s.Conditions), "openings "+s.Opening)
	}
	if s.Start != "" && s.Start != "startpos" {
		parts = append(parts, "from "+s.Start)
	}
	distinct := float64(s.DistinctGames) / float64(s.Games)
	return fmt.Sprintf("%s; %s, %s distinct.", strings.Join(parts, "; "), plural(s.Games, "game"), percent.number(distinct))
}

func strength(c analysis.Conditions) string {
	if c.Nodes == 0 {
		return "no fixed number of nodes"
	}
	return plural(int(c.Nodes), "node") + " a move"
}

func weightNames(c analysis.Conditions) string {
	names := make([]string, len(c.Weights))
	for i, w := range c.Weights {
		names[i] = w.Name
	}
	return strings.Join(names, " against ")
}

// Text returns the findings and their conditions as a few lines for a terminal. The
// summary's warnings are not among them.
func Text(s *analysis.Summary) string {
	var lines []string
	for _, a := range findings(s) {
		lines = append(lines, a.Headline, "  "+a.Detail)
	}
	return terminalText(append(lines, bestMoves(s.FirstMoves), conditionsLine(s)+" Intervals are 95%."))
}

// terminalText joins lines for a terminal: with ASCII minus signs, and without the
// control characters that a name from a file might hold.
func terminalText(lines []string) string {
	var out strings.Builder
	for _, line := range lines {
		out.WriteString(strings.Map(func(r rune) rune {
			switch {
			case r == '−':
				return '-'
			case r < ' ' || r >= 0x7f && r < 0xa0:
				return '?'
			}
			return r
		}, line) + "\n")
	}
	return out.String()
}
