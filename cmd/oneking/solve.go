package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/proof"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

func init() { register(solveCommand) }

func solveCommand(a *app) *cobra.Command {
	var proofFile store.File
	var verifyFile string
	cmd := &cobra.Command{
		Use:   "solve POSITION | --verify FILE",
		Short: "Prove a forced win, or check a proof",
		Long: `Prove a forced win for either player, with the game's history and under the rules in force.

The result is for the side to move: win, loss, no_win, or unknown if a limit came first.
After Ctrl-C it prints what it has proved. --verify checks a proof with the rules alone.`,
		Example: `  oneking solve "8K/9/7G1/9/9/9/9/9/9 b G 1" --checks-only --proof mate.proof
  oneking solve --verify mate.proof
  oneking solve startpos moves 7g7f --budget 1m`,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch verifies := cmd.Flags().Changed("verify"); {
			case verifies && (len(args) > 0 || proofFile.Path != ""):
				return input.Errorf("--verify takes the position from its file, so it goes with neither a POSITION nor --proof")
			case verifies:
				return a.verifyProof(cmd.Context(), verifyFile)
			case len(args) == 0:
				return input.Errorf("solve needs a POSITION, or --verify FILE")
			}
			game, err := rules.ParseGame(strings.Join(args, " "), a.settings.Rules())
			if err != nil {
				return err
			}
			return a.solve(cmd.Context(), game, proofFile)
		},
	}
	cmd.Flags().StringVar(&proofFile.Path, "proof", "", "write the whole tree of a win or a loss to this `FILE`")
	cmd.Flags().BoolVar(&proofFile.Force, "force", false, "let --proof replace a file that is not an unedited proof")
	cmd.Flags().StringVar(&verifyFile, "verify", "", "check the proof in this `FILE`")
	a.bind(cmd, "rules", "solve.*")
	return cmd
}

// verdict is what solving and verifying both report.
type verdict struct {
	Position   string         `json:"position"`
	Rules      rules.Rules    `json:"rules"`
	ChecksOnly bool           `json:"checks_only"`
	Result     solver.Outcome `json:"result"`
	Plies      int            `json:"plies"`
	Line       []string       `json:"line"`
	// Termination is how the line ends.
	Termination string `json:"termination,omitempty"`

	side    rules.Color
	western string
}

func newVerdict(game *rules.Game, checksOnly bool, result solver.Outcome, line []rules.Move) verdict {
	p := game.Position()
	v := verdict{Position: game.String(), Rules: p.Rules(), ChecksOnly: checksOnly, Result: result, Plies: len(line), Line: usiMoves(line), side: p.Side()}
	v.western = strings.Join(westernMoves(*p, line), " ")
	end := game.Clone()
	for _, m := range line {
		_ = end.Play(m) // a proof's moves are legal
	}
	if end.Result() != rules.Ongoing {
		v.Termination = end.Termination().String()
	}
	return v
}

func (v verdict) decided() bool { return v.Result == solver.Win || v.Result == solver.Loss }

// text describes a win or a loss.
func (v verdict) text() string {
	winner := v.side
	if v.Result == solver.Loss {
		winner = winner.Other()
	}
	if v.Plies == 0 {
		return fmt.Sprintf("%s: %s has won by %s\n", v.Result, winner, v.Termination)
	}
	return fmt.Sprintf("%s: %s wins%s in %s\n%s\nusi: %s\nthe line ends by %s\n",
		v.Result, winner, v.means(), words.Count(v.Plies, "ply"), v.western, strings.Join(v.Line, " "), v.Termination)
}

func (v verdict) means() string {
	if v.ChecksOnly {
		return " by checks"
	}
	return ""
}

type solution struct {
	verdict
	Shortest bool  `json:"shortest"`
	Nodes    int64 `json:"nodes"`
	// Within is the --plies that a no_win is limited to.
	Within int    `json:"within,omitempty"`
	Proof  string `json:"proof,omitempty"`
}

func (a *app) solve(ctx context.Context, game *rules.Game, proofFile store.File) error {
	if proofFile.Path != "" {
		proofFile.Ours = func() bool { return isUneditedProof(ctx, proofFile.Path) }
		if err := proofFile.Check(); err != nil {
			return cmp.Or(ctx.Err(), err)
		}
	}
	limits, memoryMB := a.settings.Solve()
	s, err := solver.New(memoryMB)
	if err != nil {
		return err
	}
	limits.OnProgress = func(nodes int64) {
		a.progress(progress.Step{Label: "solve", Unit: "nodes", Done: int(nodes), Total: int(limits.Nodes)})
	}
	r := s.Solve(ctx, game, limits)
	found := solution{verdict: newVerdict(game, limits.ChecksOnly, r.Outcome, r.Line), Shortest: r.Shortest, Nodes: r.Nodes, Within: limits.Plies}

	var proofErr error // the result is printed all the same
	if proofFile.Path != "" && !found.decided() {
		a.warn("%s is not written: only a win or a loss has a proof", proofFile.Path)
	} else if proofFile.Path != "" {
		// What was proved before Ctrl-C is written too.
		proofFile.Ours = func() bool { return isUneditedProof(context.WithoutCancel(ctx), proofFile.Path) }
		if proofErr = proofFile.Write(r.WriteProof); proofErr == nil {
			found.Proof = proofFile.Path
		}
	}
	if a.json {
		err = a.printJSON(found)
	} else {
		a.printSolution(found)
	}
	return cmp.Or(err, proofErr, ctx.Err())
}

func (a *app) printSolution(s solution) {
	within := ""
	if s.Within > 0 {
		within = " within " + words.Count(s.Within, "ply")
	}
	switch {
	case s.Result == solver.NoWin:
		a.printf("no_win: %s has no forced win%s%s\n", s.side, s.means(), within)
	case s.Result == solver.Unknown:
		a.printf("unknown: nothing is proved yet; more --nodes, --budget or --memory may settle it\n")
	case s.Shortest:
		a.printf("%sno win%s is shorter\n", s.text(), s.means())
	default:
		a.printf("%sa shorter win may exist\n", s.text())
	}
	a.printf("rules %s, %s\n", s.Rules, words.Count(s.Nodes, "node"))
	if s.Proof != "" {
		a.printf("the proof is in %s\n", s.Proof)
	}
}

func readProof(ctx context.Context, path string) (*proof.Verified, error) {
	file, err := input.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return proof.Verify(ctx, path, file)
}

// isUneditedProof reports whether a file holds a valid proof and nothing else.
func isUneditedProof(ctx context.Context, path string) bool {
	v, err := readProof(ctx, path)
	return err == nil && !v.Commented
}

func (a *app) verifyProof(ctx context.Context, path string) error {
	v, err := readProof(ctx, path)
	if err != nil {
		return err
	}
	if stated := v.Game.Position().Rules(); a.settings.Given("rules") && stated != a.settings.Rules() {
		return input.Errorf("%s is a proof under the rules %s, and not under %s", path, stated, a.settings.Rules())
	}
	result := solver.Win
	if v.Winner != v.Game.Position().Side() {
		result = solver.Loss
	}
	claim := newVerdict(v.Game, v.ChecksOnly, result, v.Line)
	if a.json {
		return a.printJSON(struct {
			verdict
			Variations int `json:"variations"`
			Moves      int `json:"moves"`
		}{claim, v.Variations, v.Moves})
	}
	a.printf("%s is a valid proof (variations: %d, moves: %d)\n%s, rules %s\n%s", path, v.Variations, v.Moves, claim.Position, claim.Rules, claim.text())
	return nil
}
