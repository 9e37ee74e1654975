package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/store"
)

// balance is the batch of games that the report is about.
type balance struct {
	selfplay.Options
	playedBy string // the hash of the weights whose games the folder holds, if any
}

func (o *Options) balance(seed uint64) *balance {
	b := &balance{Options: o.Loop.Selfplay}
	b.Out, b.Games, b.Nodes = o.path("balance"), o.BalanceGames, cmp.Or(o.BalanceNodes, b.Nodes)
	b.Opening = selfplay.Opening{Policy: selfplay.Sampled, Margin: b.Opening.Margin}
	b.Seed = new(selfplay.DeriveSeed(seed, "balance"))
	b.Progress = func(p selfplay.Progress) { o.progress("balance", p.Games, p.Total) }
	return b
}

// check refuses, before any training, earlier games that differ in more than their weights.
func (b *balance) check() error {
	job, err := selfplay.NewJob(selfplay.Setup{
		Rules: b.Rules, Seed: *b.Seed, Start: b.Start, Opening: b.Opening, MaxPlies: b.MaxPlies,
		Players: []selfplay.Player{{Weights: b.Weights, Limits: selfplay.Limits{Nodes: b.Nodes}}},
	})
	if err != nil {
		return err
	}
	there, found, err := dataset.RecordedSpec(b.Out)
	if err != nil || !found {
		return err
	}
	now := job.Spec()
	now.Weights = there.Weights
	if differences := there.Differences(now); len(differences) > 0 {
		return input.Errorf("%s was made with other settings: %s; give the earlier ones, or move that folder away",
			b.Out, strings.Join(differences, "; "))
	}
	for _, w := range there.Weights {
		b.playedBy = w.Hash
	}
	return nil
}

// play first sets aside the games of weights that are no longer the best.
func (b *balance) play(ctx context.Context, best *eval.Weights) error {
	if b.playedBy != "" && b.playedBy != best.Hash() {
		aside := fmt.Sprintf("%s-%.12s", b.Out, b.playedBy)
		if err := store.Rename(b.Out, aside); err != nil {
			return err
		}
		if b.Note != nil {
			b.Note("the balance games of the earlier best weights are now in " + aside)
		}
	}
	b.Weights = best
	_, err := selfplay.Run(ctx, b.Options)
	return err
}
