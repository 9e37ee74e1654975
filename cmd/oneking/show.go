package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

func init() { register(showCommand) }

func showCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show POSITION | -",
		Short: "Show a position, its legal moves and its result",
		Long: `Show a position, its legal moves and its result.

A POSITION is startpos or an SFEN, and then, if you like, "moves" and USI moves.
With -, positions come from standard input, one a line. Blank lines and lines
that start with # are skipped, and the first bad line ends the command.`,
		Example: `  oneking show startpos moves 7g7f 5e5d
  oneking show --rules ko --json - < positions.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if slices.Equal(args, []string{"-"}) {
				return a.showLines()
			}
			return a.show(strings.Join(args, " "))
		},
	}
	a.bind(cmd, "rules")
	return cmd
}

func (a *app) showLines() error {
	const name = "standard input"
	return input.Lines(name, a.stdin, func(number int, line string) error {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			return nil
		}
		if err := a.show(line); err != nil {
			return fmt.Errorf("%s, line %d: %w", name, number, err)
		}
		if !a.json {
			a.printf("\n")
		}
		return a.stdout.failure()
	})
}

type shownPosition struct {
	SFEN        string   `json:"sfen"`
	Rules       string   `json:"rules"`
	Side        string   `json:"side"`
	Check       bool     `json:"check"`
	Moves       []string `json:"moves"`
	Result      *string  `json:"result"`
	Termination *string  `json:"termination"`
}

func (a *app) show(position string) error {
	game, err := rules.ParseGame(position, a.settings.Rules())
	if err != nil {
		return err
	}
	p := game.Position()
	shown := shownPosition{SFEN: p.SFEN(), Rules: p.Rules().String(), Side: p.Side().String(), Check: p.InCheck(), Moves: []string{}}
	if game.Result() == rules.Ongoing {
		for _, m := range sortedMoves(p) {
			shown.Moves = append(shown.Moves, m.String())
		}
	} else {
		shown.Result, shown.Termination = new(game.Result().String()), new(game.Termination().String())
	}
	if a.json {
		return a.printJSON(shown)
	}
	a.printf("%s\nsfen: %s\nrules: %s\n%s\n", diagram(p), shown.SFEN, shown.Rules, shown.state())
	return nil
}

func (s shownPosition) state() string {
	switch {
	case s.Result != nil && *s.Result == rules.Draw.String():
		return fmt.Sprintf("result: draw (%s)", *s.Termination)
	case s.Result != nil:
		return fmt.Sprintf("result: %s wins (%s)", *s.Result, *s.Termination)
	}
	text := "to move: " + s.Side
	if s.Check {
		text += ", in check"
	}
	text += fmt.Sprintf("\nlegal moves: %d", len(s.Moves))
	for row := range slices.Chunk(s.Moves, 12) {
		text += "\n  " + strings.Join(row, " ")
	}
	return text
}

func sortedMoves(p *rules.Position) []rules.Move {
	moves := p.LegalMoves()
	slices.SortFunc(moves, func(a, b rules.Move) int { return strings.Compare(a.String(), b.String()) })
	return moves
}
