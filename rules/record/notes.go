package record

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// Notes holds all that is said of a move. Every field but Review is the author's.
type Notes struct {
	// Mark is "", "!", "?", "!!", "??", "!?" or "?!".
	Mark string `json:"mark,omitempty"`
	// Glyphs are PGN's other annotations, such as 14 for $14.
	Glyphs []int `json:"glyphs,omitempty"`
	// Before stands in front of the move, and Comment behind it. After follows the
	// variations of a line's last move.
	Before  string `json:"before,omitempty"`
	Comment string `json:"comment,omitempty"`
	After   string `json:"after,omitempty"`

	Review Review `json:"review,omitzero"`
}

// A Review is what a review has added at a move. The next review replaces exactly this.
type Review struct {
	// Mark counts only if the author has given none.
	Mark    string `json:"mark,omitempty"`
	Comment string `json:"comment,omitempty"`
	// The better line starts in place of the move. The record had its first moves
	// already, which are Shared. The review put the rest, Added, into the tree.
	Shared Line `json:"shared,omitempty"`
	Added  Line `json:"added,omitempty"`
}

// A Line is a sequence of moves. As text, they are in USI form with spaces between them.
type Line []rules.Move

func (l Line) String() string {
	words := make([]string, len(l))
	for i, m := range l {
		words[i] = m.String()
	}
	return strings.Join(words, " ")
}

// MarshalText writes what String returns.
func (l Line) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// UnmarshalText reads what String returns.
func (l *Line) UnmarshalText(text []byte) error {
	*l = nil
	for _, word := range strings.Fields(string(text)) {
		m, err := rules.ParseMove(word)
		if err != nil {
			return err
		}
		*l = append(*l, m)
	}
	return nil
}

// marks is indexed by PGN's numbers for them, $1 to $6.
var marks = []string{"", "!", "?", "!!", "??", "!?", "?!"}

// IsZero reports whether nothing is said.
func (n Notes) IsZero() bool {
	return n.Mark+n.Before+n.Comment+n.After == "" && len(n.Glyphs) == 0 && n.Review.IsZero()
}

// ShownMark returns the author's mark, or else the review's.
func (n Notes) ShownMark() string { return cmp.Or(n.Mark, n.Review.Mark) }

// IsZero reports whether nothing was added.
func (r Review) IsZero() bool { return r.Mark+r.Comment == "" && len(r.Added) == 0 }

// In a record's text, a review has a comment of its own. It ends with a command in PGN's
// style, which names the mark and the moves that the review added:
//
//	{Review: Mistake. P-1d was best. [%review ? 1c1d | 2f2e]}
//
// The moves before the bar are Shared. Without any, the bar is left out.
const reviewPrefix = "Review:"

var reviewComment = regexp.MustCompile(`(?s)^(.*)` + reviewPrefix + `(.*)\[%review\b\s*([!?]*)(?:([^|\]]*)\|)?([^|\]]*)\](.*)$`)

// reviewText returns the review's comment, or "" if it needs none.
func (n Notes) reviewText() string {
	r := n.Review
	if n.Mark != "" {
		r.Mark = ""
	}
	if r.IsZero() {
		return ""
	}
	shared := r.Shared.String()
	if shared != "" {
		shared += " |"
	}
	return joinText(reviewPrefix, r.Comment, "[%review", r.Mark, shared, r.Added.String()) + "]"
}

// splitReview moves what reviewText wrote from the author's fields to Review. A mark
// other than the one that the command names is the author's.
func (n *Notes) splitReview() {
	parts := reviewComment.FindStringSubmatch(n.Comment)
	if parts == nil {
		return
	}
	var shared, added Line
	if shared.UnmarshalText([]byte(parts[4])) != nil || added.UnmarshalText([]byte(parts[5])) != nil {
		return
	}
	n.Comment, n.Review.Comment = joinText(parts[1], parts[6]), strings.TrimSpace(parts[2])
	if added != nil {
		n.Review.Shared, n.Review.Added = shared, added
	}
	if n.Mark == parts[3] {
		n.Mark, n.Review.Mark = "", n.Mark
	}
}

// joinText joins the texts that are not blank, with a space between them.
func joinText(texts ...string) string {
	var parts []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, " ")
}
