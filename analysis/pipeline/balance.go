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
	b.Seed, b.Upgrade = new(selfplay.DeriveSeed(seed, "balance")), true
	b.Progress = func(p selfplay.Progress) { o.progress("balance", p.Games, p.Total) }
	return b
}

// check refuses stored balance games that differ in more than their weights and
// their engine. It runs before the training, so that the refusal wastes no time.
func (b *balance) check() error {
	job, err := selfplay.NewJob(selfplay.Setup{
		Rules: b.Rules, Seed: *b.Seed, Start: b.Start, Opening: b.Opening, MaxPlies: b.MaxPlies,
		Players: []selfplay.Player{{Weights: b.Weights, Params: b.Params, Limits: selfplay.Limits{Nodes: b.Nodes}}},
	})
	if err != nil {
		return err
	}
	there, found, err := dataset.RecordedSpec(b.Out)
	if err != nil || !found {
		return err
	}
	now := job.Spec()
	now.Weights, now.Engine = there.Weights, there.Engine
	if differences := there.Differences(now); len(differences) > 0 {
		return input.Errorf("%s was made with other settings: %s; give the earlier ones, or move that folder away",
			b.Out, strings.Join(differences, "; "))
	}
	for _, w := range there.Weights {
		b.playedBy = w.Hash
	}
	return nil
}

// play completes the balance games, after setting aside any by earlier best weights.
func (b *balance) play(ctx context.Context, best *eval.Weights) error {
	if b.playedBy != "" && b.playedBy != best.Hash() {
		aside, err := store.SetAside(b.Out, fmt.Sprintf("%.12s", b.playedBy))
		if err != nil {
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
