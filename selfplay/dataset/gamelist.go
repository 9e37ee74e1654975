package dataset

import (
	"context"
	"io"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

// A listReader reads a list of games, once.
type listReader struct {
	name  string
	rules *rules.Rules // nil until a line states them, or a game needs them
	bad   func(error)  // is told of each line that should be a game and is not
	games int
}

// read numbers the good games from 0, and gives each to visit to keep.
func (l *listReader) read(ctx context.Context, list io.Reader, visit func(*Game) error) error {
	return input.Lines(l.name, list, func(number int, line string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if number == 1 && strings.Contains(line, "\x00") {
			return input.Errorf("%s is not text; data import reads a game a line, and tune takes Arrow tables as they are", l.name)
		}
		if names, found := statedRules(line); found {
			return l.adopt(number, names)
		}
		words := splitWords(line)
		if len(words) == 0 || isHeading(words) {
			return nil
		}
		if l.rules == nil {
			l.rules = new(rules.Standard)
		}
		g, err := parseGame(words, *l.rules)
		if err != nil {
			l.bad(l.errorAt(number, err))
			return nil
		}
		g.Index = l.games
		l.games++
		return visit(&g)
	})
}

// adopt takes the rules from a "# rules:" line. Lists that were joined may have several, which must agree.
func (l *listReader) adopt(number int, names string) error {
	stated, err := rules.ParseRules(names)
	if err != nil {
		return l.errorAt(number, err)
	}
	if l.rules != nil && *l.rules != stated {
		return input.Errorf("%s, line %d: the rules are %s from here on, but --rules or earlier lines made them %s; "+
			"a dataset has one set of rules, so leave out --rules, or split the file", l.name, number, stated, *l.rules)
	}
	l.rules = &stated
	return nil
}

func (l *listReader) errorAt(number int, err error) error {
	return input.Errorf("%s, line %d: %w", l.name, number, err)
}
