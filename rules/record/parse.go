package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// A parser reads the text of one record.
type parser struct {
	scanner scanner
	record  Record
	// chooseRules is given the rules that the text states, and returns those to play by.
	chooseRules func(stated rules.Rules) (rules.Rules, error)
	rules       rules.Rules
	// before, if not nil, is the game that the text's moves continue.
	before *rules.Game

	starts  []token          // the tags that give the start position
	known   map[string]token // the tags that the format itself defines, by lower-case name
	game    *rules.Game      // at the last move read; nil until the start position is known
	lines   []line           // the main line, and then the open variations
	pending []token          // the words since the last move: numbers, a start position or an ending
	moves   int

	comments map[*Node][]string // joined at the end
	waiting  []string           // the comments that stand before the next move
}

// A line is the main line or a variation, as far as it has been read.
type line struct {
	opened       int   // the line number of its "("
	parent, last *Node // parent is nil until the line has a move
	beforeLast   rules.Savepoint
	outerPending []token // the pending words of the line that it interrupts
	branched     bool    // a variation has followed the last move
}

// maxPending is ample for the words of a start position or an ending.
const maxPending = 32

// A lineError is a fault at a line of the text.
type lineError struct {
	line  int
	cause error
}

func (e *lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }
func (e *lineError) Unwrap() error { return e.cause }

// at gives err a line number, unless it is nil or has one.
func at(line int, err error) error {
	if err == nil || errors.As(err, new(*lineError)) {
		return err
	}
	return &lineError{line, err}
}

// newParser reads text, whose first line has the number firstLine. The rules are r unless
// the text states others.
func newParser(text string, firstLine int, r rules.Rules) *parser {
	p := &parser{scanner: newScanner(text, firstLine), rules: r, known: map[string]token{}, comments: map[*Node][]string{}}
	p.chooseRules = func(stated rules.Rules) (rules.Rules, error) { return stated, nil }
	p.lines = []line{{last: &p.record.Root}}
	return p
}

// parse fills in p.record. Its error has a line number.
func (p *parser) parse() error {
	for {
		t, err := p.scanner.next()
		if err == nil {
			err = p.take(t)
		}
		if err != nil || t.kind == endToken {
			return at(t.line, err)
		}
	}
}

func (p *parser) current() *line { return &p.lines[len(p.lines)-1] }

func (p *parser) take(t token) error {
	switch t.kind {
	case tagToken:
		return p.tag(t)
	case rulesToken:
		return p.setRules(t.text)
	case commentToken:
		p.comment(t.text)
		return nil
	case openToken:
		return p.openVariation(t)
	case closeToken:
		return p.closeVariation()
	case endToken:
		return p.finish()
	}
	for _, t.text = range movetext.Words(t.text) {
		if err := p.word(t); err != nil {
			return err
		}
	}
	return nil
}

// comment gives a comment to the last move. After a bracket or a move number, it waits
// for the next move instead.
func (p *parser) comment(text string) {
	l := p.current()
	numbered := len(p.pending) > 0 && movetext.IsMoveNumber(p.pending[len(p.pending)-1].text)
	if numbered || l.branched || l.parent == nil && len(p.lines) > 1 {
		p.waiting = append(p.waiting, text)
	} else {
		p.comments[l.last] = append(p.comments[l.last], text)
	}
}

// endLine gives the comments that no move has followed to the line's last move.
func (p *parser) endLine() {
	if l := p.current(); l.branched && l.parent.Children[0] == l.last {
		l.last.After = joinText(p.waiting...)
	} else {
		p.comments[l.last] = append(p.comments[l.last], p.waiting...)
	}
	p.waiting = nil
}

func (p *parser) word(t token) error {
	if glyph, ok := movetext.Glyph(t.text); ok {
		return p.addGlyph(glyph)
	}
	move, mark := movetext.Cut(t.text)
	if move == "" && mark != "" {
		return p.setMark(mark)
	}
	inSFEN := slices.ContainsFunc(p.pending[max(0, len(p.pending)-2):], func(t token) bool { return movetext.IsBoard(t.text) })
	if (inSFEN || !movetext.IsMove(t.text)) && len(p.pending) < maxPending {
		p.pending = append(p.pending, t)
		return nil
	}
	if p.game == nil {
		if err := p.begin(); err != nil {
			return err
		}
	}
	before := p.game.Save()
	// The pending words go with the move, so that a result among them is refused.
	p.pending = append(p.pending, t)
	plies := p.game.Plies()
	if _, err := p.playPending(); err != nil || p.game.Plies() == plies {
		return cmp.Or(err, errors.New("there are too many words between two moves; put comments in { }"))
	}
	if err := p.add(p.game.Moves()[plies], before); err != nil {
		return err
	}
	return p.setMark(mark)
}

// takePending returns the pending words, and the line of the first that is no move number.
func (p *parser) takePending() (text string, line int) {
	words := make([]string, len(p.pending))
	for i, t := range p.pending {
		if move, _ := movetext.Cut(t.text); line == 0 && (move != "" || i == len(words)-1) {
			line = t.line
		}
		words[i] = t.text
	}
	p.pending = p.pending[:0]
	return strings.Join(words, " "), cmp.Or(line, p.scanner.line)
}

func (p *parser) playPending() (rules.Ending, error) {
	text, line := p.takePending()
	ending, err := p.game.PlayText(text)
	return ending, at(line, err)
}

// add appends a move that has just been played to the current line.
func (p *parser) add(m rules.Move, before rules.Savepoint) error {
	if p.moves++; p.moves > maxMoves {
		return fmt.Errorf("the record has more than the limit of %d moves", maxMoves)
	}
	l := p.current()
	n := &Node{Move: m}
	n.Before, p.waiting = joinText(p.waiting...), nil
	l.last.Children = append(l.last.Children, n)
	l.parent, l.last, l.beforeLast, l.branched = l.last, n, before, false
	return nil
}

// setMark gives the last move a mark, which may be empty.
func (p *parser) setMark(mark string) error {
	if mark == "" {
		return nil
	}
	if glyph := slices.Index(marks, mark); glyph > 0 {
		return p.addGlyph(glyph)
	}
	return fmt.Errorf("%s is no mark; use one of %s", input.Quote(mark), strings.Join(marks[1:], " "))
}

// addGlyph annotates the last move. The first glyph that has a mark becomes the move's mark.
func (p *parser) addGlyph(glyph int) error {
	l, isMark := p.current(), 0 < glyph && glyph < len(marks)
	switch {
	case l.parent == nil && isMark:
		return fmt.Errorf("the mark %s follows no move", marks[glyph])
	case isMark && l.last.Mark == "":
		l.last.Mark = marks[glyph]
	default:
		l.last.Glyphs = append(l.last.Glyphs, glyph)
	}
	return nil
}

func (p *parser) openVariation(t token) error {
	l := p.current()
	if l.parent == nil {
		return errors.New("a ( follows no move; a variation comes after the move that it replaces")
	}
	if len(p.lines) > maxNesting {
		return fmt.Errorf("variations are nested deeper than the limit of %d", maxNesting)
	}
	outer := slices.Clone(p.pending)
	p.game.Rewind(l.beforeLast)
	p.lines, p.pending = append(p.lines, line{opened: t.line, last: l.parent, outerPending: outer}), p.pending[:0]
	return nil
}

func (p *parser) closeVariation() error {
	if len(p.lines) == 1 {
		return errors.New("a ) closes no variation")
	}
	ending, err := p.playPending()
	if err != nil {
		return err
	}
	if ending.Result != p.game.Result() { // only the main line has an Ending
		p.comment(fmt.Sprintf("Result: %s, %s.", ending.Result, ending.Termination))
	}
	closed := *p.current()
	if closed.parent == nil {
		return errors.New("a variation has no move; put comments in { }")
	}
	p.endLine()
	p.lines, p.pending = p.lines[:len(p.lines)-1], closed.outerPending
	p.current().branched = true
	p.game.Rewind(p.current().beforeLast)
	return p.game.Play(p.current().last.Move)
}

// finish reads the ending, which may stand after the moves, in tags, or in both.
func (p *parser) finish() (err error) {
	if len(p.lines) > 1 {
		return at(p.current().opened, errors.New("the variation that begins here has no )"))
	}
	if p.game == nil {
		if len(p.pending) == 0 && !p.scanner.tagged {
			return errNoGame
		}
		if err := p.begin(); err != nil {
			return err
		}
	}
	if p.record.Ending, err = p.playPending(); err != nil {
		return err
	}
	p.endLine()
	for n, texts := range p.comments {
		if n.Comment = joinText(texts...); n != &p.record.Root {
			n.splitReview()
		}
	}
	return p.applyEndingTags()
}

var errNoGame = errors.New("there is no game; write its moves, such as: P-2f P-8d")
