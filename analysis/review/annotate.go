package review

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// variationPlies is how much of a better line is shown, unless it is a proved win.
const variationPlies = 10

// sentence matches each sentence that a review writes, and so tells it from a player's words.
const sentence = `(?:(?:Inaccuracy|Mistake|Blunder): the winning chance falls from \d+% to \d+%` +
	`|` + writtenMove + ` (?:was best|won at once|won by force in \d+ plies)` +
	`|The theory ends with this move|This leaves the theory(?:, which plays ` + writtenMove + `)?)\.\s*`

const writtenMove = `\+?[A-Z](?:[1-9][a-i])?[-x*][1-9][a-i][+=]?`

var (
	ownSentence = regexp.MustCompile(sentence)
	// oldComment is a review's comment in a record that has it within the author's. Such
	// a record does not say whose the marks and lines are, so they stay.
	oldComment = regexp.MustCompile(`Review: (?:` + sentence + `)+`)
)

// describe returns the comment on a move to which best, in Western notation, is the alternative.
func (m *Move) describe(best string) string {
	var sentences []string
	if m.Mark != "" {
		sentences = append(sentences, fmt.Sprintf("%s: the winning chance falls from %s to %s.",
			prose.Capital(string(m.Mark)), prose.Chance(m.Score), prose.Chance(m.PlayedScore)))
	}
	switch {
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
		return parseLine(m.Line)
	case m.Mark != "":
		return parseLine(m.Line[:min(len(m.Line), variationPlies)])
	}
	return nil
}

// parseLine reads moves in USI form, up to the first that is none.
func parseLine(words []string) (line []rules.Move) {
	for _, word := range words {
		m, err := rules.ParseMove(word)
		if err != nil {
			break
		}
		line = append(line, m)
	}
	return line
}

// Annotate adds the marks, comments and better lines to the reviewed moves of a record,
// in place of those of an earlier review. The moves may be a variation. Any that the
// record does not have are passed over. What the author wrote stays as it is, and the
// main line never grows. The review may have been read from its JSON.
func (r *Review) Annotate(rec *record.Record) {
	var played []string
	for _, m := range r.Moves {
		played = append(played, m.Move)
	}
	path := follow(&rec.Root, parseLine(played))
	mainLine := rec.MainLine()
	if len(mainLine) == 0 {
		return
	}
	end := mainLine[len(mainLine)-1]
	for i, node := range path[1:] {
		removeReview(path[i], node, end)
		m := &r.Moves[i]
		if node.Review.Comment = m.Comment; node.Mark == "" {
			node.Review.Mark = m.Mark.Symbol()
		}
		line := m.Variation()
		if shared := follow(path[i], line); len(shared) <= len(line) && shared[len(shared)-1] != end {
			node.Review.Shared, node.Review.Added = line[:len(shared)-1], line[len(shared)-1:]
			path[i].Add(line...)
		}
	}
}

// follow returns n, and the nodes of a line from it as far as the tree has them.
func follow(n *record.Node, line []rules.Move) []*record.Node {
	path := []*record.Node{n}
	for _, m := range line {
		if n = n.Child(m); n == nil {
			break
		}
		path = append(path, n)
	}
	return path
}

// removeReview takes back what an earlier review added at n. Its line stays as far as the
// author has built on it: by a note, by another move, or by making it the main line, whose
// last node is end.
func removeReview(parent, n, end *record.Node) {
	old := n.Review
	n.Review = record.Review{}
	n.Comment = strings.TrimSpace(oldComment.ReplaceAllString(n.Comment, ""))
	if typed := strings.TrimSpace(ownSentence.ReplaceAllString(old.Comment, "")); typed != "" {
		n.Comment = strings.TrimSpace(n.Comment + " " + typed)
	}
	path := follow(parent, slices.Concat(old.Shared, old.Added))
	if len(path) <= len(old.Shared)+len(old.Added) {
		return // the author has changed the line
	}
	for i := len(path) - 1; i > len(old.Shared); i-- {
		last := path[i]
		if len(last.Children) > 0 || !last.IsZero() || last == end || path[1] == n {
			return
		}
		path[i-1].Children = slices.DeleteFunc(path[i-1].Children, func(child *record.Node) bool { return child == last })
	}
}
