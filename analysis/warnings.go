package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	// lowVariety is the share of distinct games under which a report warns.
	lowVariety = 0.9
	// fewLines is the effective number of a theory's lines under which a report warns.
	fewLines = 20
	// sharedTheoryPlies is how many plies games from a theory must share for a report to
	// warn. Good play may well begin in one way, and the description names any shared line.
	sharedTheoryPlies = 4
)

// warnings lists what makes games unfit to measure balance, however many there are.
func (c Conditions) warnings() []string {
	var list []string
	switch c.Kind {
	case dataset.KindMatch:
		if c.FromTheory() {
			list = append(list, "These games are a match: the players differ. For balance, use self-play.")
		} else {
			list = append(list, "These games are a match: the players differ, and each opening is played twice, which the intervals do not allow for. For balance, use self-play.")
		}
	case dataset.KindImport:
		list = append(list, "These games were imported. The players' strength and openings are unknown, and the figures describe these games only.")
	}
	if strings.HasPrefix(c.Opening, "random") {
		list = append(list, "The games open with random moves, which suit training and distort balance. For balance and openings, play with --opening theory.")
	}
	return append(list, c.WeightsWarnings()...)
}

// WeightsWarnings returns a warning for each player whose weights were trained under
// other rules than the games'. They are among a summary's Warnings.
func (c Conditions) WeightsWarnings() []string {
	var list []string
	for _, w := range c.Weights {
		// Older datasets do not record OtherRules, so their built-in weights are known by name.
		if w.OtherRules || c.Rules != rules.Standard && slices.Contains([]string{"linear", "nnue"}, w.Name) {
			list = append(list, fmt.Sprintf("The weights %s were trained under other rules than %s, and may misjudge them.", w.Name, c.Rules))
		}
	}
	return slices.Compact(list)
}

// warnings lists what makes these games weak evidence: a shared line, few lines,
// copies, unfinished games and mixed starts.
func (s *Summary) warnings() []string {
	var list []string
	if shared := s.SharedLine; shared != nil && (!s.FromTheory() || len(shared.Moves) >= sharedTheoryPlies) {
		advice := "An engine makes the same opening mistake in every game: play with --opening theory."
		if s.FromTheory() {
			advice = "They hold only if the theory is right about it: deepen it with `oneking theory grow --line`, or widen --margin."
		}
		// Without a count, a study can say this once for all its cells.
		list = append(list, fmt.Sprintf("Most of the games share their first %s, %s, although the engine chose them. So the figures are about that line. %s",
			prose.Plural(len(shared.Moves), "ply"), s.sharedMoves(), advice))
	}
	switch {
	case s.FromTheory() && s.EffectiveLines < fewLines && s.EffectiveLines < float64(s.Games)/2:
		list = append(list, fmt.Sprintf("The games follow only %s of the theory%s, so more games would narrow the intervals little: grow the theory, or widen --margin.",
			prose.Plural(s.Lines, "line"), s.unequalLines()))
	case s.FromTheory():
		// Counting lines allows for copies too.
	case float64(s.DistinctGames) < lowVariety*float64(s.Games) || s.EffectiveGames < float64(s.Games)/2:
		advice := ": sample further into the game, or with a wider margin"
		if s.Kind == dataset.KindImport {
			advice = ""
		}
		list = append(list, fmt.Sprintf("The %s hold only %s. Copies are no new evidence, so the intervals are those of %s%s.",
			prose.Plural(s.Games, "game"), prose.Plural(s.DistinctGames, "distinct one"), prose.Plural(int(s.EffectiveGames+0.5), "game"), advice))
	}
	if s.UnfinishedRate.Value >= 0.05 {
		list = append(list, fmt.Sprintf("%s%% of the games %s. They count half a point each, which draws the score towards 50%%, and they cut the lengths short.",
			prose.Decimal(100*s.UnfinishedRate.Value, 1), s.WhyUnfinished()))
	}
	if s.Starts > 1 {
		list = append(list, "The games start from different positions, so the score describes that mix of them. The first moves are those of the commonest start.")
	}
	return list
}

// WhyUnfinished completes a sentence that begins with the unfinished games.
func (c Conditions) WhyUnfinished() string {
	if c.Kind == dataset.KindImport {
		return "came without a result"
	}
	return "stopped at the ply limit"
}

func (s *Summary) unequalLines() string {
	if effective := int(s.EffectiveLines + 0.5); effective < s.Lines {
		return fmt.Sprintf(", played so unequally that they are worth %d", effective)
	}
	return ""
}
