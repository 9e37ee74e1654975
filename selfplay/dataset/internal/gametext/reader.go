package gametext

import (
	"context"
	"io"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

// A Reader reads one list of games.
type Reader struct {
	// Name stands for the list in errors.
	Name string
	// Rules are the games' rules. If nil, Read sets them from a "# rules:" line, or to
	// the standard rules at the first game.
	Rules *rules.Rules
	// BadLine is called for each line that is not a valid game. Reading then goes on.
	BadLine func(error)
}

// Read calls visit for each valid game, numbered from 0. Visit may keep the game.
func (l *Reader) Read(ctx context.Context, list io.Reader, visit func(index int, g Game) error) error {
	games := 0
	return input.Lines(l.Name, list, func(number int, line string) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if number == 1 && strings.Contains(line, "\x00") {
			return input.Errorf("%s is not text; data import reads a game a line, and tune takes Arrow tables as they are", l.Name)
		}
		if names, found := statedRules(line); found {
			return l.setRules(number, names)
		}
		words := splitWords(line)
		if len(words) == 0 || isHeading(words) {
			return nil
		}
		if l.Rules == nil {
			l.Rules = new(rules.Standard)
		}
		g, err := parseGame(words, *l.Rules)
		if err != nil {
			l.BadLine(l.errorAt(number, err))
			return nil
		}
		games++
		return visit(games-1, g)
	})
}

// setRules applies a "# rules:" line. Concatenated lists may have several, which must agree.
func (l *Reader) setRules(number int, names string) error {
	stated, err := rules.ParseRules(names)
	if err != nil {
		return l.errorAt(number, err)
	}
	if l.Rules != nil && *l.Rules != stated {
		return input.Errorf("%s, line %d: the rules are %s from here on, but --rules or earlier lines made them %s; "+
			"a dataset has one set of rules, so leave out --rules, or split the file", l.Name, number, stated, *l.Rules)
	}
	l.Rules = &stated
	return nil
}

func (l *Reader) errorAt(number int, err error) error {
	return input.Errorf("%s, line %d: %w", l.Name, number, err)
}
