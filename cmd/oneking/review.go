package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/analysis/review"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/internal/words"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

func init() { register(reviewCommand) }

func reviewCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "review FILE | POSITION | -",
		Short: "Find where a game went wrong",
		Long: `Mark a game's inaccuracies, mistakes and blunders by the winning chance that they lost, give the
better lines, and note where the game left the theory and each forced win that was missed.

The game may be unfinished. With --out, it writes an annotated record and a page that works offline.
The record keeps its author's marks, comments and variations, and loses an earlier review's.`,
		Example: `  oneking review game.txt --out review
  oneking review startpos moves 7g7f 5e6d 6d6e 3c3d --nodes 1M --json`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rec, err := a.readRecord(args)
			if err != nil {
				return err
			}
			return a.review(cmd, rec)
		},
	}
	a.bind(cmd, "review.*", "rules", "weights", "params", "theory.dir=theory", "workers", "workers=threads")
	cmd.Flags().Lookup("threads").Usage = "another name for --workers"
	a.distributable(cmd)
	return cmd
}

// readRecord reads the game that the arguments give: a file, standard input or a POSITION.
func (a *app) readRecord(args []string) (rec *record.Record, err error) {
	text, wanted := strings.Join(args, " "), a.settings.Rules()
	_, missing := os.Stat(text)
	switch {
	case text == "-":
		var data []byte
		if data, err = io.ReadAll(io.LimitReader(a.stdin, record.MaxBytes+1)); err == nil {
			rec, err = record.Parse("standard input", data, wanted)
		}
	case missing == nil:
		rec, err = record.Load(text, wanted)
	default:
		if rec, err = record.Parse("the game", []byte(text), wanted); err != nil && len(strings.Fields(text)) == 1 {
			err = input.Errorf("there is no file %s, and it is no game either: %w", input.Quote(text), err)
		}
	}
	if err == nil && a.settings.Given("rules") && rec.Start.Rules() != wanted {
		err = input.Errorf("the game states the rules %s, and the rules given are %s", rec.Start.Rules(), wanted)
	}
	return rec, err
}

func (a *app) review(cmd *cobra.Command, rec *record.Record) (err error) {
	game, err := rec.Game()
	if err != nil {
		return err
	}
	dir, options, err := a.settings.Review()
	if err != nil {
		return err
	}
	if options.Weights, err = a.loadWeights(a.settings.Weights(), rec.Start.Rules()); err != nil {
		return err
	}
	var folder *store.Folder
	if dir != "" {
		if folder, err = review.Claim(dir); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, folder.Unlock()) }()
	}
	if options.Host, err = a.host(cmd); err != nil {
		return err
	}
	r, err := review.Game(cmd.Context(), game, options)
	if err != nil {
		return err
	}
	if folder != nil {
		r.Annotate(rec)
		if err := r.Write(folder, rec); err != nil {
			return err
		}
	}
	if a.json {
		return a.printJSON(r)
	}
	a.printReview(game, r)
	if folder != nil {
		a.printf("\nRecord: %s\nPage: %s\n", filepath.Join(dir, review.RecordName), filepath.Join(dir, review.PageName))
	}
	return nil
}

func (a *app) printReview(game *rules.Game, r *review.Review) {
	a.printf("%s; rules %s, weights %s, %s a position\n", words.Count(len(r.Moves), "ply"), r.Rules, r.Weights, words.Count(r.Nodes, "node"))
	if r.TheoryWeights != "" && r.TheoryWeights != r.Weights {
		a.printf("The theory that judges the opening has the weights %s.\n", r.TheoryWeights)
	}
	if r.Opening != "" {
		a.printf("Opening (our name): %s\n", r.Opening)
	}
	a.printf("\n")
	p := *game.Start()
	for i, m := range r.Moves {
		if m.Comment != "" {
			a.printf("%4d. %-5s %-10s %s\n", m.Ply+1, m.Side, p.Western(game.Moves()[i])+m.Mark.Symbol(), m.Comment)
		}
		if line := m.Variation(); len(line) > 1 {
			a.printf("%22s %s\n", "", strings.Join(westernMoves(p, line), " "))
		}
		p.Play(game.Moves()[i], &p)
	}
	a.printf("\n%5s  %12s  %8s  %8s  %11s  %s\n", "", "inaccuracies", "mistakes", "blunders", "missed wins", "points lost a move")
	for _, p := range r.Players {
		a.printf("%-5s  %12d  %8d  %8d  %11d  %18.1f\n", p.Side, p.Inaccuracies, p.Mistakes, p.Blunders, p.MissedWins, 100*p.MeanLoss)
	}
}
