package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/diagram"
	"github.com/onekingshogi/oneking/rules/record"
)

func init() { register(showCommand) }

const maxCaption = 1000

func showCommand(a *app) *cobra.Command {
	var svg bool
	var arrows []string
	var look diagram.Options
	cmd := &cobra.Command{
		Use:   "show POSITION | -",
		Short: "Show a position, its legal moves and its result",
		Long: `Show a position, its legal moves and its result, or with --svg print a picture of it.

A POSITION is startpos or an SFEN, and then any moves, in USI (7g7f) or Western notation (P-7f).
Of a record, the end of the main line is shown.
With -, positions come from standard input, one a line, or as a CSV, records or this command's
output. Blank lines and lines that start with # are skipped, and the first bad line ends the command.`,
		Example: `  oneking show startpos moves 7g7f 5e5d
  oneking show P-7f K-5d --svg > position.svg
  oneking show startpos --svg --arrow P-2f,3c3d --caption "Two ways to begin" > start.svg
  oneking show --rules ko --json - < positions.txt`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			list := slices.Equal(args, []string{"-"})
			switch {
			case svg && (a.json || list):
				return input.Errorf("--svg draws one POSITION, so it goes with neither --json nor -")
			case !svg && (look.Flipped || look.Kanji || arrows != nil || look.Caption != ""):
				return input.Errorf("--flip, --kanji, --arrow and --caption change the picture: add --svg")
			case utf8.RuneCountInString(look.Caption) > maxCaption:
				return input.Errorf("--caption has %d characters, and the limit is %d", utf8.RuneCountInString(look.Caption), maxCaption)
			case list:
				return a.showList(cmd.Context())
			}
			game, err := a.parseShown(strings.Join(args, " "))
			if err != nil {
				return err
			}
			if !svg {
				return a.show(game)
			}
			if game.Plies() > 0 {
				look.LastMove = game.Moves()[game.Plies()-1]
			}
			if look.Arrows, err = readArrows(game.Position(), arrows); err != nil {
				return err
			}
			a.printf("%s", diagram.SVG(game.Position(), look))
			return nil
		},
	}
	cmd.Flags().BoolVar(&svg, "svg", false, "print a picture of the position, in SVG")
	cmd.Flags().BoolVar(&look.Flipped, "flip", false, "draw the picture from Gote's side")
	cmd.Flags().BoolVar(&look.Kanji, "kanji", false, "draw the picture's pieces in kanji")
	cmd.Flags().StringArrayVar(&arrows, "arrow", nil, "draw these `MOVES` as arrows: legal ones, or in USI form from any square to another")
	cmd.Flags().StringVar(&look.Caption, "caption", "", "write this `TEXT` below the picture")
	a.bind(cmd, "rules")
	return cmd
}

// readArrows reads lists of moves, parted by commas or spaces. One in USI form need not be
// legal, so that an arrow can show a threat or a reply.
func readArrows(p *rules.Position, lists []string) (arrows []rules.Move, err error) {
	for _, word := range strings.Fields(strings.ReplaceAll(input.Normalize(strings.Join(lists, " ")), ",", " ")) {
		m, err := rules.ParseMove(word)
		if err != nil || m.IsDrop() || m.From() == m.To() {
			if m, err = p.ReadMove(word); err != nil {
				return nil, input.Errorf("--arrow: %w. An arrow that is no legal move goes from one square to another, as in 3c3d", err)
			}
		}
		arrows = append(arrows, m)
	}
	return arrows, nil
}

// parseShown reads a POSITION, or a record's main line.
func (a *app) parseShown(text string) (*rules.Game, error) {
	if !strings.ContainsAny(text, "[{(") {
		return rules.ParseGame(text, a.settings.Rules())
	}
	rec, err := record.Parse("the game", []byte(text), a.settings.Rules())
	if err != nil {
		return nil, err
	}
	g, err := rec.Game()
	if err != nil || !a.settings.Given("rules") {
		return g, err
	}
	return rules.ParseGame(g.String(), a.settings.Rules())
}

// showList shows the games of standard input. Rules that are given override those that it states.
func (a *app) showList(ctx context.Context) error {
	reader := record.Reader{Name: "standard input", Rules: a.settings.GivenRules(), IgnoreRules: a.settings.Given("rules")}
	return reader.Read(ctx, a.stdin, func(e record.Entry) error {
		if err := a.show(e.Game); err != nil {
			return err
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

func (a *app) show(game *rules.Game) error {
	p := game.Position()
	shown := shownPosition{SFEN: p.SFEN(), Rules: p.Rules().String(), Side: p.Side().String(), Check: p.InCheck(), Moves: []string{}}
	if game.Result() == rules.Ongoing {
		shown.Moves = usiMoves(p.LegalMoves())
		slices.Sort(shown.Moves)
	} else {
		shown.Result, shown.Termination = new(game.Result().String()), new(game.Termination().String())
	}
	if a.json {
		return a.printJSON(shown)
	}
	a.printf("%s\nsfen: %s\nrules: %s\n", diagram.Text(p), shown.SFEN, shown.Rules)
	if game.NeedsMoves() { // so that record.Parse reads back the same game
		a.printf("game: %s\n", game)
	}
	a.printf("%s\n", shown.state())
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
