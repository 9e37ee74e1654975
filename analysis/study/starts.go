package study

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	usualStart     = "startpos"
	maxNameLength  = 60
	maxPliesInName = 4
)

// start is a canonical POSITION with its name for people.
type start struct{ name, position string }

// starts reads o.Starts under some rules, without duplicates.
func (o *Options) starts(r rules.Rules) (list []start, err error) {
	texts := o.Starts
	if len(texts) == 0 {
		texts = []string{usualStart}
	}
	for _, text := range texts {
		s, err := parseStart(text, r)
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(list, func(o start) bool { return o.position == s.position }) {
			continue
		}
		if slices.ContainsFunc(list, func(o start) bool { return o.name == s.name }) {
			return nil, input.Errorf("two different starts have the name %s: give each its own", input.Quote(s.name))
		}
		list = append(list, s)
	}
	return list, nil
}

// parseStart reads POSITION or NAME=POSITION.
func parseStart(text string, r rules.Rules) (start, error) {
	name, position, named := strings.Cut(text, "=")
	// In Western notation, "=" also follows a move that declines to promote.
	if !named || slices.Contains(strings.Fields(name), "moves") && isPosition(text, r) {
		name, position, named = "", text, false
	}
	name = strings.Join(strings.Fields(name), " ")
	label := input.Quote(cmp.Or(name, position))
	game, err := rules.ParseGame(position, r)
	switch {
	case named && (name == "" || strings.TrimSpace(position) == ""):
		return start{}, input.Errorf("the start %s lacks a name or a position: write NAME=POSITION", input.Quote(text))
	case utf8.RuneCountInString(name) > maxNameLength:
		return start{}, input.Errorf("the start %s has a name of more than %d characters: shorten it", label, maxNameLength)
	case err != nil:
		return start{}, input.Errorf("the start %s, under the rules %s: %w", label, r, err)
	case game.Result() != rules.Ongoing:
		return start{}, input.Errorf("the start %s, under the rules %s: the game is already over there, by %v", label, r, game.Termination())
	case named:
		return start{name, game.String()}, nil
	}
	return start{defaultName(game, r), game.String()}, nil
}

func isPosition(text string, r rules.Rules) bool {
	_, err := rules.ParseGame(text, r)
	return err == nil
}

// defaultName describes a start that was given no name. The usual start needs none.
func defaultName(game *rules.Game, r rules.Rules) string {
	position := game.String()
	if position == usualStart {
		return ""
	}
	if strings.HasPrefix(position, usualStart) && game.Plies() <= maxPliesInName {
		return "after " + prose.Line(position, r)
	}
	for _, s := range slices.Concat(kingSquares(r), handicaps(r)) {
		if s.position == position {
			return s.name
		}
	}
	return "position " + shortHash(position)
}

func shortHash(position string) string {
	sum := sha256.Sum256([]byte(position))
	return fmt.Sprintf("%x", sum[:4])
}

// suffix tells the folders of one start from those of the others.
func (s start) suffix() string {
	if s.position == usualStart {
		return ""
	}
	return "-from-" + shortHash(s.position)
}
