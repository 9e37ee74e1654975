package record

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// An Entry is one game of a list.
type Entry struct {
	// Line is where it begins, from 1.
	Line int
	// Game is its main line.
	Game *rules.Game
	// Ending is zero if the game is unfinished.
	Ending rules.Ending
	// Record is the whole tree, or nil for a game with no tag, comment or variation.
	Record *Record
}

// A Reader reads one list of games or positions: a POSITION a line, the rows of a
// spreadsheet under their headings, records that each begin with a tag, or what `oneking show` prints.
type Reader struct {
	// Name stands for the list in errors.
	Name string
	// Rules are the games' rules, and any that the list states must agree. If nil, Read
	// sets them to the first that it states, or to the standard ones at the first game.
	Rules *rules.Rules
	// IgnoreRules plays every game under Rules, whatever the list states.
	IgnoreRules bool
	// BadGame is called with the error of each game that cannot be read. Reading goes on
	// if it returns nil. Without it, the first such error ends the reading.
	BadGame func(error) error

	fallback  rules.Rules
	visit     func(Entry) error
	separator rune
	table     *csvTable
	block     block
	begun     bool    // a game or a heading has been seen
	titles    []error // the faults of the lines before that, dropped if a heading shows them to be titles
	last      lastGame
}

// maxTitles is how far a heading, or the first move of another format, is looked for.
const maxTitles = 100

// Read calls visit for each valid game, which visit may keep. A file in another format
// gets one error, which names the format. The list may have any encoding that
// input.Text takes.
func (l *Reader) Read(ctx context.Context, list io.Reader, visit func(Entry) error) error {
	l.visit = visit
	buffered := bufio.NewReader(list)
	if _, err := buffered.Peek(1); err != nil && err != io.EOF {
		return err
	}
	start, _ := buffered.Peek(buffered.Buffered()) // no more, since a pipe may wait for an answer
	if err := refuseBinary(l.Name, string(start)); err != nil {
		return err
	}
	err := input.Lines(l.Name, buffered, func(number int, line string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return l.line(number, line)
	})
	if err != nil {
		return err
	}
	if err := l.endBlock(); err != nil {
		return err
	}
	return l.begin()
}

func (l *Reader) line(number int, line string) error {
	if l.block.endsBefore(line) {
		if err := l.endBlock(); err != nil {
			return err
		}
	}
	if l.block.kind == noBlock {
		if names, found := statedRules(line); found {
			return l.setRules(number, names)
		}
		switch {
		case l.skips(line):
			return nil
		case l.table == nil && startsWithTag(line):
			l.block = block{kind: recordBlock, first: number}
		case l.table == nil && shownStart.MatchString(line):
			l.block = block{kind: shownBlock, first: number}
		case l.table == nil && startsWithComment(line):
			l.block = block{kind: commentBlock, first: number}
		case l.table != nil && l.table.inQuotes(line):
			l.block = block{kind: rowBlock, first: number}
		default:
			return l.row(number, line)
		}
	}
	if l.block.add(line); l.block.text.Len() > MaxBytes {
		return l.errorAt(l.block.first, fmt.Errorf("the game that begins here is larger than the limit of %d MiB", MaxBytes>>20))
	}
	if l.block.isComplete() {
		return l.endBlock()
	}
	return nil
}

// skips reports whether a line is blank or a comment. In a table, only "#" begins a comment.
func (l *Reader) skips(line string) bool {
	rest := strings.TrimLeftFunc(line, movetext.IsSeparator)
	switch {
	case rest == "":
		return true
	case rest[0] == '#' || strings.HasPrefix(rest, "＃"):
		return !l.isTableLine(line)
	case l.table != nil || rest == line && line[0] != '%':
		return false
	}
	return len(movetext.Words(line)) == 0 && (strings.HasPrefix(line, "; ") || parseHeading(line, l.separator) == nil)
}

// isTableLine reports whether a line that looks like a comment belongs to a table whose
// first column is ignored: the heading "#", or a cell such as "#12" or "#N/A".
func (l *Reader) isTableLine(line string) bool {
	rest, found := strings.CutPrefix(line, "#")
	switch {
	case !found || rest == "" || rest[0] == ' ':
		return false
	case l.table != nil:
		return l.table.isRowWithLabel(line)
	}
	return !l.begun && strings.ContainsAny(rest[:1], "\t,;|") && parseHeading(line, l.separator) != nil && !isPlainHeading(movetext.Words(rest))
}

func (l *Reader) endBlock() error {
	b, text := l.block, l.block.text.String()
	l.block = block{}
	switch {
	case b.kind == recordBlock, b.kind == commentBlock && (b.hasMoves || b.inComment):
		return l.game(b.first, text, true)
	case b.kind == shownBlock:
		return l.shown(b.first, text)
	case b.kind == rowBlock && b.quotes%2 != 0:
		return l.errorAt(b.first, errors.New("the quoted cell that begins here has no end"))
	case b.kind == rowBlock:
		return l.row(b.first, text)
	}
	return nil
}

// row reads a plain line, a heading, or a row of the table.
func (l *Reader) row(number int, text string) error {
	if separator := statedSeparator(text); separator != 0 {
		l.separator = separator
		return nil
	}
	if isHeading, err := l.heading(number, text); isHeading {
		return err
	}
	if l.table != nil {
		line, names, err := l.table.game(text)
		if err != nil {
			return l.bad(number, err)
		}
		if text = line; names != "" {
			if err := l.setRules(number, names); err != nil {
				return err
			}
		}
	}
	return l.game(number, text, hasBrackets(text))
}

// hasBrackets reports whether text has a comment in braces, or a variation.
func hasBrackets(text string) bool {
	return strings.ContainsAny(text, "{(｛（") && strings.ContainsAny(strings.Join(movetext.Words(text), ""), "{(")
}

// heading reports whether text is a heading, and if so begins its table.
func (l *Reader) heading(number int, text string) (bool, error) {
	if len(text) > maxHeading || strings.HasPrefix(text, "startpos") {
		return false, nil
	}
	words := movetext.Words(text)
	if slices.ContainsFunc(words, isGameWord) {
		return false, nil
	}
	t := parseHeading(text, l.separator)
	if t == nil && !isPlainHeading(words) {
		return false, nil
	}
	l.table, l.titles, l.begun = t, nil, true
	if t != nil {
		return true, l.errorAt(number, t.check())
	}
	return true, nil
}

const maxHeading = 16 << 10

// isGameWord reports whether word can only be part of a game, and of no title or heading.
func isGameWord(word string) bool {
	return strings.EqualFold(word, "startpos") || movetext.IsBoard(word) || movetext.IsMove(word)
}

// game reads one game, with the record's parser if asRecord.
func (l *Reader) game(number int, text string, asRecord bool) error {
	e, err := l.parseGame(number, text, asRecord)
	if errors.Is(err, errOneSetOfRules) {
		return l.errorAt(number, err)
	}
	if err != nil && !utf8.ValidString(text) {
		err = errNotUTF8
	}
	if err != nil && !l.begun {
		if err := refuseOtherFormat(l.Name, text); err != nil {
			return err
		}
		if len(l.titles) < maxTitles && !slices.ContainsFunc(movetext.Words(text), isGameWord) {
			l.titles = append(l.titles, l.errorAt(number, err))
			return nil
		}
	}
	if l.table == nil && l.continuesLast(text) {
		err = fmt.Errorf("this seems to go on with the game of line %d; put each game on one line without a number, or begin it with a tag such as [Rules \"standard\"]", l.last.line)
	}
	if err != nil {
		return l.bad(number, err)
	}
	if err := l.begin(); err != nil {
		return err
	}
	if l.Rules == nil {
		l.Rules = new(e.Game.Start().Rules())
	}
	l.last = lastGame{number, e.Game.Plies(), e.Ending.Result == rules.Ongoing}
	return l.visit(e)
}

// lastGame describes the latest valid game.
type lastGame struct {
	line, plies int
	unfinished  bool
}

// continuesLast reports whether text begins with the next move number of an unfinished game,
// counted in plies or in pairs of them. Read alone, it might pass for a game of its own.
func (l *Reader) continuesLast(text string) bool {
	if !l.last.unfinished || l.last.plies == 0 {
		return false
	}
	numbers := moveNumbers(text)
	return len(numbers) > 0 && numbers[0] > 1 && (numbers[0] == l.last.plies+1 || numbers[0] == l.last.plies/2+1)
}

func (l *Reader) parseGame(number int, text string, asRecord bool) (e Entry, err error) {
	e.Line = number
	r := l.fallback
	if l.Rules != nil {
		r = *l.Rules
	}
	if !asRecord {
		e.Game, e.Ending, err = rules.ParseGameAndEnding(text, r)
		return e, err
	}
	p := newParser(text, number, r)
	p.chooseRules = l.chooseRules
	if err := p.parse(); err != nil {
		return e, err
	}
	e.Record, e.Ending = &p.record, p.record.Ending
	e.Game, err = e.Record.Game()
	return e, err
}

// begin reports the lines that were held back, since no heading followed them.
func (l *Reader) begin() error {
	titles := l.titles
	l.begun, l.titles = true, nil
	if i := slices.IndexFunc(titles, func(err error) bool { return errors.Is(err, errNotUTF8) }); i >= 0 && len(titles) > 1 {
		return titles[i] // most likely the whole file is in another format
	}
	for _, err := range titles {
		if err := l.report(err); err != nil {
			return err
		}
	}
	return nil
}

func (l *Reader) bad(number int, cause error) error {
	if err := l.begin(); err != nil {
		return err
	}
	return l.report(l.errorAt(number, cause))
}

func (l *Reader) report(err error) error {
	if l.BadGame == nil {
		return err
	}
	return l.BadGame(err)
}

func (l *Reader) errorAt(number int, err error) error {
	if err == nil {
		return nil
	}
	return input.Errorf("%s, %w", l.Name, at(number, err))
}

// setRules applies a "# rules:" line. Lists that were joined may have several, which must agree.
func (l *Reader) setRules(number int, names string) error {
	if l.IgnoreRules {
		return nil
	}
	stated, err := rules.ParseRules(names)
	if err == nil {
		_, err = l.chooseRules(stated)
	}
	return l.errorAt(number, err)
}

func (l *Reader) chooseRules(stated rules.Rules) (rules.Rules, error) {
	if l.Rules == nil {
		l.Rules = &stated
	}
	if *l.Rules != stated && !l.IgnoreRules {
		return 0, fmt.Errorf("the rules are %s from here on, but --rules or earlier lines made them %s; %w", stated, *l.Rules, errOneSetOfRules)
	}
	return *l.Rules, nil
}

// errOneSetOfRules ends the reading, since it is no fault of one game.
var errOneSetOfRules = errors.New("a list has one set of rules, so leave out --rules, or split the file")
