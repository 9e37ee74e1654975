package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

const (
	// commentPrefix starts what a review adds to a comment, so that a later review can replace it.
	commentPrefix = "Review: "
	// variationPlies is how much of a better line is shown, unless it is a proved win.
	variationPlies = 10
)

// describe returns the comment on a move that was played in p.
func (m *Move) describe(p *rules.Position) string {
	var sentences []string
	if m.Mark != "" {
		sentences = append(sentences, fmt.Sprintf("%s: the winning chance falls from %.0f%% to %.0f%%.",
			strings.ToUpper(string(m.Mark[:1]))+string(m.Mark[1:]), 100*winningChance(m.Score), 100*winningChance(m.PlayedScore)))
	}
	switch best := p.Western(m.line[0]); {
	case m.MissedWin == 1:
		sentences = append(sentences, best+" won at once.")
	case m.MissedWin > 1:
		sentences = append(sentences, fmt.Sprintf("%s won by force in %d plies.", best, m.MissedWin))
	case m.Mark != "":
		sentences = append(sentences, best+" was best.")
	}
	return strings.Join(sentences, " ")
}

// noteTheory finds the move that left the theory, and comments on it.
func (r *Review) noteTheory(plies []*ply) {
	for i, p := range slices.Backward(plies) {
		if len(p.known) == 0 {
			continue
		}
		if p.played != rules.NoMove {
			note := "The theory ends with this move."
			if main := p.known[0].Move; main != p.played && r.Moves[i].Mark != "" {
				note = "This leaves the theory."
			} else if main != p.played {
				note = fmt.Sprintf("This leaves the theory, which plays %s.", p.game.Position().Western(main))
			}
			r.LeftTheory, r.Moves[i].Comment = &i, strings.TrimSpace(r.Moves[i].Comment+" "+note)
		}
		return
	}
}

// Variation returns the line to show beside the move, or nil if it needs none.
func (m *Move) Variation() []rules.Move {
	switch {
	case m.MissedWin > 0:
		return m.line
	case m.Mark != "":
		return m.line[:min(len(m.line), variationPlies)]
	}
	return nil
}

// Annotate adds the marks, comments and better lines to the record of the reviewed game.
// The record keeps its own marks, comments and variations.
func (r *Review) Annotate(rec *record.Record) {
	parent := &rec.Root
	for i, node := range rec.MainLine() {
		m := &r.Moves[i]
		own, _, reviewed := strings.Cut(node.Comment, commentPrefix)
		if node.Mark == "" || reviewed && node.Mark == reviewedSymbol(node.Comment) {
			node.Mark = m.Mark.Symbol()
		}
		if node.Comment = strings.TrimSpace(own); m.Comment != "" {
			node.Comment = strings.TrimSpace(node.Comment + " " + commentPrefix + m.Comment)
		}
		parent.Add(m.Variation()...)
		parent = node
	}
}

// reviewedSymbol returns the symbol that an earlier review gave along with a comment.
func reviewedSymbol(comment string) string {
	_, text, _ := strings.Cut(comment, commentPrefix)
	word, _, _ := strings.Cut(text, ":")
	return Mark(strings.ToLower(word)).Symbol()
}
