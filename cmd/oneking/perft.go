package main

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/rules"
)

func init() { register(perftCommand) }

const maxPerftDepth = 64

type perftResult struct {
	Depth   int               `json:"depth"`
	Rules   string            `json:"rules"`
	Nodes   uint64            `json:"nodes"`
	Seconds float64           `json:"seconds"`
	Divide  map[string]uint64 `json:"divide,omitzero"`
}

func perftCommand(a *app) *cobra.Command {
	var divide bool
	cmd := &cobra.Command{
		Use:   "perft DEPTH [POSITION]",
		Short: "Count the legal move sequences of a length",
		Long:  "Count the legal move sequences of a length, on one thread, with no hash table.\nRepetition is ignored.",
		Example: `  oneking perft 5
  oneking perft 3 startpos moves 7g7f --divide --rules ko`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			depth, err := strconv.Atoi(args[0])
			if err != nil || depth < 0 || depth > maxPerftDepth {
				return input.Errorf("the depth is %s: give a whole number from 0 to %d", input.Quote(args[0]), maxPerftDepth)
			}
			position := "startpos"
			if len(args) > 1 {
				position = strings.Join(args[1:], " ")
			}
			game, err := rules.ParseGame(position, a.settings.Rules())
			if err != nil {
				return err
			}
			result, err := a.perft(cmd.Context(), game.Position(), depth)
			if err != nil {
				return err
			}
			if !divide {
				result.Divide = nil
			}
			return a.printPerft(result)
		},
	}
	cmd.Flags().BoolVar(&divide, "divide", false, "also give the count after each first move")
	a.bind(cmd, "rules")
	return cmd
}

func (a *app) perft(ctx context.Context, p *rules.Position, depth int) (perftResult, error) {
	result := perftResult{Depth: depth, Rules: p.Rules().String(), Divide: map[string]uint64{}}
	if depth == 0 {
		result.Nodes = 1
		return result, nil
	}
	began, moves := time.Now(), p.LegalMoves()
	for i, m := range moves {
		a.progress(progress.Step{Label: "perft", Unit: "first moves", Done: i, Total: len(moves)})
		var next rules.Position
		p.Play(m, &next)
		// Perft cannot be cancelled. After a signal its goroutine runs on until the process exits.
		counted := make(chan uint64, 1)
		go func() { counted <- rules.Perft(&next, depth-1) }()
		select {
		case <-ctx.Done():
			return result, ctx.Err()
		case n := <-counted:
			result.Divide[m.String()] = n
			result.Nodes += n
		}
	}
	result.Seconds = time.Since(began).Seconds()
	return result, nil
}

func (a *app) printPerft(result perftResult) error {
	if a.json {
		return a.printJSON(result)
	}
	for _, move := range slices.Sorted(maps.Keys(result.Divide)) {
		a.printf("%s: %d\n", move, result.Divide[move])
	}
	a.printf("nodes: %d\nseconds: %.3f\n", result.Nodes, result.Seconds)
	if result.Seconds >= 0.01 { // a shorter time says nothing of speed
		a.printf("nodes a second: %.0f\n", float64(result.Nodes)/result.Seconds)
	}
	return nil
}
