package proof

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// Verified is a claim whose proof has been checked.
type Verified struct {
	Claim
	// Line is the first of the longest variations.
	Line       []rules.Move
	Variations int
	Moves      int
	// Commented says that the text has a comment, which Write never adds.
	Commented bool
}

// Verify replays a proof. If it is no proof of its claim, the error names the place,
// with name for r.
func Verify(ctx context.Context, name string, r io.Reader) (*Verified, error) {
	var c checker
	last := 0
	err := input.Lines(name, r, func(number int, line string) error {
		switch words := strings.Fields(line); {
		case len(words) == 0:
		case strings.HasPrefix(words[0], "#"):
			c.Commented = true
		default:
			last = number
			if err := c.read(words); err != nil {
				return input.Errorf("%s:%d: %w", name, number, err)
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	if err := c.end(); err != nil {
		return nil, input.Errorf("%s ends after line %d: %w", name, last, err)
	}
	return &c.Verified, nil
}

var headings = []string{format, "rules", "position", "winner", "moves", "plies"}

type checker struct {
	Verified
	rules rules.Rules
	// headings counts the lines of the claim that have been read.
	headings int
	// path holds the claim's position, and that after each move of the last variation.
	path []node
}

type node struct {
	game *rules.Game
	// untried holds the loser's moves that the proof has yet to answer.
	untried []rules.Move
}

func (c *checker) read(words []string) error {
	if c.headings == len(headings) {
		return c.variation(words)
	}
	heading := headings[c.headings]
	switch c.headings++; {
	case words[0] == heading:
		return c.heading(heading, strings.Join(words[1:], " "))
	case heading == format:
		return fmt.Errorf("this is no proof: it does not start with %q", format)
	}
	return fmt.Errorf("expected %q, and found %s", heading, input.Quote(words[0]))
}

func (c *checker) heading(name, text string) (err error) {
	switch {
	case name == format && text == version:
	case name == format:
		return fmt.Errorf("the proof has version %s, and this program reads version %s", input.Quote(text), version)
	case name == "rules":
		c.rules, err = rules.ParseRules(text)
	case name == "position":
		c.Game, err = rules.ParseGame(text, c.rules)
	case name == "winner" && text == rules.Sente.String():
		c.Winner = rules.Sente
	case name == "winner" && text == rules.Gote.String():
		c.Winner = rules.Gote
	case name == "moves" && (text == "checks" || text == "any"):
		c.ChecksOnly = text == "checks"
	case name == "plies":
		if c.Plies, err = strconv.Atoi(text); err != nil {
			return fmt.Errorf("%s is no number of plies", input.Quote(text))
		}
		c.enter(c.Game)
	default:
		return fmt.Errorf("%q cannot be %s", name, input.Quote(text))
	}
	return err
}

func (c *checker) enter(g *rules.Game) {
	n := node{game: g}
	if g.Result() == rules.Ongoing && g.Position().Side() != c.Winner {
		n.untried = g.Position().LegalMoves()
	}
	c.path = append(c.path, n)
}

// backUp shortens the path to so many positions. Every defence must have been answered in those it leaves.
func (c *checker) backUp(length int) error {
	for ; len(c.path) > length; c.path = c.path[:len(c.path)-1] {
		if n := c.path[len(c.path)-1]; len(n.untried) > 0 {
			return fmt.Errorf("the defence %s is not answered %s", n.untried[0], c.place(n.game))
		}
	}
	return nil
}

func (c *checker) variation(words []string) error {
	ply, err := strconv.Atoi(words[0])
	if err != nil || ply < 1 || ply > len(c.path) || len(words) == 1 {
		return fmt.Errorf("expected a ply from 1 to %d and then moves, and found %s", len(c.path), input.Quote(strings.Join(words, " ")))
	}
	if err := c.backUp(ply); err != nil {
		return err
	}
	if from := c.path[ply-1].game; c.Variations > 0 && from.Position().Side() == c.Winner {
		return fmt.Errorf("the winner has a second move %s", c.place(from))
	}
	for _, word := range words[1:] {
		if err := c.play(word); err != nil {
			return err
		}
	}
	c.Variations++
	g := c.path[len(c.path)-1].game
	if len(c.path)-1 > len(c.Line) {
		c.Line = g.Moves()[c.Game.Plies():]
	}
	return c.won(g)
}

func (c *checker) play(word string) error {
	m, err := rules.ParseMove(word)
	if err != nil {
		return err
	}
	n := &c.path[len(c.path)-1]
	next := n.game.Clone()
	if err := next.Play(m); err != nil {
		return err
	}
	if n.game.Position().Side() != c.Winner {
		i := slices.Index(n.untried, m)
		if i < 0 {
			return fmt.Errorf("the defence %s is given twice %s", m, c.place(n.game))
		}
		n.untried = slices.Delete(n.untried, i, i+1)
	} else if c.ChecksOnly && !next.Position().InCheck() {
		return fmt.Errorf("%s gives no check %s", m, c.place(n.game))
	}
	if len(c.path) > c.Plies {
		return fmt.Errorf("the variation is longer than the %d plies claimed", c.Plies)
	}
	if c.Moves++; c.Moves > MaxMoves {
		return fmt.Errorf("a proof may have at most %d moves", MaxMoves)
	}
	c.enter(next)
	return nil
}

func (c *checker) won(g *rules.Game) error {
	switch g.Result() {
	case rules.Win(c.Winner):
		return nil
	case rules.Ongoing:
		return fmt.Errorf("the game is not over %s", c.place(g))
	}
	return fmt.Errorf("%s has not won %s: the game ends by %s (result: %s)", c.Winner, c.place(g), g.Termination(), g.Result())
}

func (c *checker) end() error {
	if c.headings < len(headings) {
		return errors.New("it lacks the line " + strconv.Quote(headings[c.headings]))
	}
	if err := c.won(c.path[len(c.path)-1].game); err != nil {
		return err
	}
	if err := c.backUp(0); err != nil {
		return err
	}
	if len(c.Line) != c.Plies {
		return fmt.Errorf("it claims %d plies, and its longest variation has %d", c.Plies, len(c.Line))
	}
	return nil
}

// place names a position of the tree by the moves that lead to it.
func (c *checker) place(g *rules.Game) string {
	moves := g.Moves()[c.Game.Plies():]
	if len(moves) == 0 {
		return "at the start"
	}
	return "after " + strings.Trim(fmt.Sprint(moves), "[]")
}
