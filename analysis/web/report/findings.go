package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// finding is a headline, and the figures that support it.
type finding struct{ Headline, Detail string }

// findingLines begins a summary for a terminal.
func findingLines(description string, all []finding) []string {
	lines := []string{description}
	for _, a := range all {
		lines = append(lines, a.Headline, "  "+a.Detail)
	}
	return lines
}

// findings are a report's first answers. History is that of the training, if there was any.
func findings(s *analysis.Summary, history training) []finding {
	all := []finding{advantage(s), draws(s), endings(s)}
	if !speaksOfTheGame(s) {
		all[0].Detail += " That is no verdict on the game, which takes replicas (`oneking study`) or the built-in theory."
	}
	if len(history) > 0 {
		all = slices.Insert(all, 1, history.gain())
	}
	return all
}

func speaksOfTheGame(s *analysis.Summary) bool {
	return s.Evidence == analysis.OfBuiltinTheory || s.Evidence == analysis.OfReplicas
}

func advantage(s *analysis.Summary) finding {
	lead := ""
	if !elo.vague(s.SenteElo) {
		lead = ", which in Elo is " + elo.estimate(s.SenteElo) + ","
	}
	a := finding{Detail: fmt.Sprintf("Sente scores %s%s over %s.", percent.estimate(s.SenteScore), lead, prose.Plural(s.Games, "game"))}
	question, after := "moving first helps", startMoves(s)
	if after != "" {
		question = "either side is better off after " + after
	} else if s.Starts > 1 {
		question = "either side is better off"
	}
	side, decided := "Gote", s.SenteScore.Excludes(0.5)
	if s.SenteScore.Value > 0.5 {
		side = "Sente"
	}
	switch {
	case s.TooLittle && !s.AnyWon():
		a.Headline = "Nobody won a game, so these games cannot show whether " + question + "."
	case s.TooLittle && s.Games < analysis.MinGames:
		a.Headline = "There are too few games to tell whether " + question + "."
	case s.TooLittle && s.FromTheory():
		a.Headline = "These games follow too few lines to tell whether " + question + "."
	case s.TooLittle:
		a.Headline = "Too few of these games differ to tell whether " + question + "."
	case !decided && (after != "" || s.Starts > 1):
		a.Headline = "These games cannot tell whether " + question + "."
	case !decided:
		a.Headline = "These games cannot tell the first-move advantage from none."
	case !speaksOfTheGame(s) && after != "":
		a.Headline = "In these games, " + side + " does better after " + after + "."
	case !speaksOfTheGame(s):
		a.Headline = "In these games, " + side + " does better."
	case after != "":
		a.Headline = side + " has the advantage after " + after + "."
	case strings.EqualFold(side, s.FirstMoves.Mover):
		a.Headline = side + ", who moves first, has the advantage."
	default:
		a.Headline = side + ", who moves second, has the advantage."
	}
	return a
}

// startMoves writes the moves that the start gives to every game. It is "" if there are none.
func startMoves(s *analysis.Summary) string {
	const most = 6
	if plies := s.FirstMoves.Ply; plies > most {
		return "the start's " + prose.Plural(plies, "ply")
	}
	return prose.Line(s.Start, s.Rules)
}

// moveNoun is what the moves from the start are called.
func moveNoun(f analysis.FirstMoves) string {
	if f.Ply > 0 {
		return "next move"
	}
	return "first move"
}

func draws(s *analysis.Summary) finding {
	a := finding{Headline: fmt.Sprintf("%s of the games are drawn.", percent.value(s.DrawRate.Value))}
	if s.Draws == 0 {
		a.Headline = "No game was drawn."
	}
	var kinds []string
	for _, e := range s.Endings {
		if e.Draws > 0 {
			kinds = append(kinds, fmt.Sprintf("%s by %s", prose.Count(e.Draws), strings.Replace(words(e.Termination), "agreed", "agreement", 1)))
		}
	}
	switch {
	case len(kinds) > 0:
		a.Detail = "The draw rate is " + percent.estimate(s.DrawRate) + ": " + prose.List(kinds) + "."
	case s.DrawRate.Vague():
		a.Detail = "There is no draw in " + gamesAndLines(s) + "."
	default:
		a.Detail = "The draw rate is " + percent.estimate(s.DrawRate) + "."
	}
	if s.Unfinished > 0 {
		a.Detail += fmt.Sprintf(" Apart from that, %s %s: %s.",
			prose.Plural(s.Unfinished, "game"), s.WhyUnfinished(), percent.estimate(s.UnfinishedRate))
	}
	return a
}

func endings(s *analysis.Summary) finding {
	shares := make([]string, len(s.Endings))
	for i, e := range s.Endings {
		shares[i] = endingName(s.Conditions, e.Termination) + " " + percent.value(e.Rate.Value)
	}
	a := finding{
		fmt.Sprintf("The commonest ending is %s.", words(s.Endings[0].Termination)),
		fmt.Sprintf("Endings: %s. The median game lasts %s.", prose.List(shares), prose.Plural(int(math.Round(s.Length.Median.Value)), "ply")),
	}
	if s.Endings[0].Termination == "max_plies" {
		a.Headline = prose.Plural(s.Unfinished, "game") + " " + s.WhyUnfinished() + "."
	}
	return a
}

// bestMoves says which moves from the start stand out in the games, if they can tell.
func bestMoves(s *analysis.Summary) string {
	f := s.FirstMoves
	noun := moveNoun(f)
	var best []string
	for _, m := range pick(f, f.Best) {
		best = append(best, m.Name)
	}
	switch {
	case len(f.Moves) == 1 && s.Starts > 1:
		return fmt.Sprintf("The games have %d different starts. From the commonest, the only %s played was %s.", s.Starts, noun, f.Moves[0].Name)
	case len(f.Moves) == 1 && f.Moves[0].Games < s.Games:
		return fmt.Sprintf("The only %s played was %s.", noun, f.Moves[0].Name)
	case len(f.Moves) == 1 && s.Games > 1:
		return fmt.Sprintf("Every game had the %s %s.%s", noun, f.Moves[0].Name, adviceOnOneMove(s))
	case !s.AnyWon():
		return fmt.Sprintf("Nobody won a game, so the %ss are not ranked.", noun)
	case s.Evidence == analysis.OfReplicas:
		return fmt.Sprintf("Each replica chose its own %ss, so their scores compare the replicas as much as the moves.", noun)
	case f.Ranked < 2 && s.FromTheory():
		return fmt.Sprintf("Fewer than two %ss have lines and games enough, so the games rank none.", noun)
	case f.Ranked < 2:
		return fmt.Sprintf("Fewer than two %ss have ten different games each, so none is ranked.", noun)
	case !f.Differ:
		return fmt.Sprintf("The %d %ss with enough games cannot be told apart: their scores differ no more than chance would make them.", f.Ranked, noun)
	case len(best) == 1:
		return fmt.Sprintf("%s scores best, by more than chance allows among %d %ss.", best[0], f.Ranked, noun)
	case len(best) > 6:
		return fmt.Sprintf("The %ss differ, but the games cannot tell which of %d is best.", noun, len(best))
	}
	return fmt.Sprintf("The %ss differ, but the games cannot tell which of %s is best.", noun, prose.List(best))
}

func adviceOnOneMove(s *analysis.Summary) string {
	start, err := rules.ParseGame(s.FirstMoves.Line, s.Rules)
	switch {
	case err == nil && start.Position().CountMoves() == 1:
		return " It is the only legal one."
	case s.FromTheory() && strconv.Itoa(s.Lines) != s.Settings["theory-lines"]:
		return " Some of the theory's lines were not played."
	case s.FromTheory():
		return " By the theory, the others give away more than the margin."
	case s.Sampled():
		return " To compare others, play with a wider --margin, or list them in an --opening file."
	}
	return ""
}

// theoryVerdict says what the theory makes of the start.
func theoryVerdict(s *analysis.Summary) string {
	t := s.Theory
	if len(t.Moves) == 0 {
		return ""
	}
	line := t.Moves[0].Line
	return fmt.Sprintf("By the theory, Sente's value is %s, a winning chance of %s, and the main line begins %s.",
		rangeText(analysis.Range{Value: t.SenteValue, Low: t.SenteLow, High: t.SenteHigh}), prose.Chance(t.SenteValue), prose.Moves(s.Start, s.Rules, line[:min(6, len(line))]...))
}

// valueText writes a theory's value with the winning chance that it stands for.
func valueText(value int) string {
	if max(value, -value) >= eval.MaxScore {
		return "“" + engineScore(value) + "”"
	}
	return fmt.Sprintf("%s (a winning chance of %s)", engineScore(value), prose.Chance(value))
}

// rangeFigure writes a theory's value with its range. A win or a loss has none.
func rangeFigure(r analysis.Range) figure {
	if max(r.Value, -r.Value) >= eval.MaxScore {
		return figure{Value: engineScore(r.Value)}
	}
	return figure{engineScore(r.Value), engineScore(r.Low) + " to " + engineScore(r.High)}
}

// rangeText is rangeFigure for a sentence.
func rangeText(r analysis.Range) string {
	if f := rangeFigure(r); f.Interval != "" {
		return f.Value + " (" + f.Interval + ")"
	}
	return valueText(r.Value)
}

// conditionsLine states the conditions behind the figures in one line.
func conditionsLine(s *analysis.Summary) string {
	parts := []string{"Rules " + s.Rules.String()}
	if s.Kind == dataset.KindImport {
		parts = append(parts, "imported games")
	} else {
		parts = append(parts, strength(s.Conditions), "weights "+s.WeightNames(" against "), "openings "+s.Opening)
	}
	if s.Start != "" && s.Start != "startpos" {
		parts = append(parts, "from "+s.Start)
	}
	distinct := float64(s.DistinctGames) / float64(s.Games)
	return fmt.Sprintf("%s; %s, %s distinct.", strings.Join(parts, "; "), gamesAndLines(s), percent.value(distinct))
}

func gamesAndLines(s *analysis.Summary) string {
	if s.FromTheory() {
		return prose.Plural(s.Games, "game") + " on " + prose.Plural(s.Lines, "line")
	}
	return prose.Plural(s.Games, "game")
}

func strength(c analysis.Conditions) string {
	if c.Nodes == 0 {
		return "no fixed number of nodes"
	}
	return prose.Plural(c.Nodes, "node") + " a move"
}

// BalanceText returns the findings and their conditions as a few lines for a terminal, with
// the gain from training if there is a history. The summary's warnings are not among them.
func BalanceText(s *analysis.Summary, history []Generation) string {
	lines := findingLines(s.Describes, findings(s, history))
	if s.Theory != nil {
		lines = append(lines, theoryVerdict(s))
	}
	return terminalText(append(lines, bestMoves(s), conditionsLine(s)+" Intervals are 95%."))
}
