package record

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	lineWidth = 80
	maxIndent = 20 // levels; deeper variations are indented no further
)

var (
	tagName       = regexp.MustCompile(`^[A-Za-z][\w-]*$`)
	escapeTag     = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\r\n", " ", "\r", " ", "\n", " ")
	escapeComment = strings.NewReplacer(`\`, `\\`, `}`, `\}`, "\r\n", "\n", "\r", "\n")
	resultTexts   = [...]string{rules.Ongoing: "*", rules.SenteWins: "1-0", rules.GoteWins: "0-1", rules.Draw: "1/2-1/2"}
)

// Encode returns the record as text that Parse reads. Moves are in Western notation, and
// numbered by ply from 1. It fails on an illegal move, an ending that the main line
// contradicts, or a record beyond the limits.
func (r *Record) Encode() ([]byte, error) {
	w := &writer{game: rules.NewGame(r.Start)}
	for _, tag := range r.Tags {
		if !tagName.MatchString(tag.Name) || isReserved(tag.Name) {
			return nil, input.Errorf("%s cannot be a tag's name", input.Quote(tag.Name))
		}
	}
	if w.comment(r.Root.Before); w.column > 0 {
		w.breakLine()
	}
	for _, tag := range r.header() {
		w.text = fmt.Appendf(w.text, "[%s \"%s\"]\n", tag.Name, escapeTag.Replace(strings.ToValidUTF8(tag.Value, "\uFFFD")))
	}
	w.breakLine()
	w.glyphs(r.Root.Glyphs)
	if w.comment(joinText(r.Root.Comment, r.Root.After)); w.column > 0 {
		w.breakLine()
	}
	if err := w.line(&r.Root); err != nil {
		return nil, input.Errorf("cannot write the record: %w", err)
	}
	if err := w.ending(r.Ending); err != nil {
		return nil, input.Errorf("cannot write the record: %w", err)
	}
	if w.breakLine(); len(w.text) > MaxBytes {
		return nil, input.Errorf("cannot write the record: it is larger than the limit of %d MiB", MaxBytes>>20)
	}
	return w.text, nil
}

type writer struct {
	text         []byte
	column       int
	depth, moves int
	wantBreak    bool // a variation begins, or has just ended
	game         *rules.Game
}

func (w *writer) breakLine() { w.text, w.column, w.wantBreak = append(w.text, '\n'), 0, false }

// put adds text that is not to be wrapped.
func (w *writer) put(text string) {
	first, _, _ := strings.Cut(text, "\n")
	if w.column > 0 && (w.wantBreak || w.column+1+utf8.RuneCountInString(first) > lineWidth) {
		w.breakLine()
	}
	if w.wantBreak = false; w.column == 0 {
		text = strings.Repeat("  ", min(w.depth, maxIndent)) + text
	} else {
		text = " " + text
	}
	w.text = append(w.text, text...)
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		w.column, text = 0, text[i+1:]
	}
	w.column += utf8.RuneCountInString(text)
}

// braced returns text as a comment, or "" if it is blank.
func braced(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "{" + escapeComment.Replace(strings.ToValidUTF8(text, "\uFFFD")) + "}"
}

func (w *writer) comment(text string) {
	if text = braced(text); text != "" {
		w.put(text)
	}
}

func (w *writer) glyphs(glyphs []int) {
	for _, glyph := range glyphs {
		w.put(fmt.Sprintf("$%d", glyph))
	}
}

// move plays n's move, and writes it after the prefix.
func (w *writer) move(prefix string, n *Node) error {
	if w.moves++; w.moves > maxMoves {
		return fmt.Errorf("it has more than the limit of %d moves", maxMoves)
	}
	if !slices.Contains(marks, n.ShownMark()) {
		return fmt.Errorf("%s is no mark", input.Quote(n.ShownMark()))
	}
	if slices.ContainsFunc(n.Glyphs, func(glyph int) bool { return glyph < 0 }) {
		return errors.New("a glyph's number is negative")
	}
	before := *w.game.Position()
	if err := w.game.Play(n.Move); err != nil {
		return err
	}
	number, move := fmt.Sprintf("%d.", w.game.Plies()), before.Western(n.Move)+n.ShownMark()
	if w.wantBreak { // after a bracket
		w.put(prefix + joinText(braced(n.Before), number, move))
	} else { // in front of the number, the comment would be the last move's
		w.put(joinText(number, braced(n.Before), move))
	}
	w.glyphs(n.Glyphs)
	w.comment(n.Comment)
	w.comment(n.reviewText())
	return nil
}

// line writes all that follows n, and leaves the game at the end of that line.
func (w *writer) line(n *Node) error {
	for ; len(n.Children) > 0; n = n.Children[0] {
		before, main := w.game.Save(), n.Children[0]
		if err := w.move("", main); err != nil {
			return err
		}
		for _, other := range n.Children[1:] {
			w.game.Rewind(before)
			if err := w.variation(other); err != nil {
				return err
			}
			w.game.Rewind(before)
			if err := w.game.Play(main.Move); err != nil {
				return err
			}
		}
		w.comment(main.After)
	}
	return nil
}

// variation writes a line in brackets, starting on a line of its own.
func (w *writer) variation(first *Node) error {
	if w.depth++; w.depth > maxNesting {
		return fmt.Errorf("its variations are nested deeper than the limit of %d", maxNesting)
	}
	w.wantBreak = true
	if err := w.move("(", first); err != nil {
		return err
	}
	w.comment(first.After)
	if err := w.line(first); err != nil {
		return err
	}
	w.text, w.column, w.depth, w.wantBreak = append(w.text, ')'), w.column+1, w.depth-1, true
	return nil
}

func (w *writer) ending(e rules.Ending) error {
	if e == (rules.Ending{}) {
		e = rules.Ending{Result: w.game.Result(), Termination: w.game.Termination()}
	} else if err := w.game.CheckEnding(e); err != nil {
		return err
	}
	if e.Result == rules.Ongoing {
		w.put(resultTexts[e.Result])
	} else {
		w.put(resultTexts[e.Result] + " " + e.Termination.String())
	}
	return nil
}

// header returns the tags to write. A tag of another program that would change the game
// when read, by giving another start or moves of its own, is renamed.
func (r *Record) header() []Tag {
	tags := []Tag{{"Rules", r.Start.Rules().String()}}
	if sfen := r.Start.SFEN(); sfen != rules.StartSFEN || slices.ContainsFunc(r.Tags, Tag.needsStart) {
		tags = append(tags, Tag{"Start", sfen})
	}
	for _, tag := range r.Tags {
		if tag.givesStart() {
			if g, err := rules.ParseGame(tag.Value, r.Start.Rules()); err != nil || g.Plies() > 0 || g.Start().Key() != r.Start.Key() {
				tag.Name = "Original" + tag.Name
			}
		}
		tags = append(tags, tag)
	}
	return tags
}
