package pipeline

import (
	"context"
	"fmt"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// balance is the batch of games that the report is about.
type balance struct {
	selfplay.Options
	growth *theory.Options // nil for sampled openings, or the built-in theory's
	// playedBy and followed are the hashes of the weights and the theory of any stored games.
	playedBy, followed string
}

func (o *options) balance(seed uint64) *balance {
	b := &balance{Options: o.Loop.Selfplay}
	b.Out, b.Games, b.Nodes = o.path("balance"), o.BalanceGames, o.BalanceNodes
	b.Opening = selfplay.Opening{Policy: selfplay.Sampled, Margin: b.Opening.Margin}
	b.Seed, b.Upgrade = new(selfplay.DeriveSeed(seed, "balance")), true
	b.Host = b.Within("balance")
	if o.Theory != nil && o.Theory.Builtin {
		b.Opening = selfplay.Opening{Policy: selfplay.Theory, Margin: o.Theory.Margin}
	} else if o.Theory != nil {
		b.useTheory(o)
	}
	return b
}

// check refuses stored balance games that differ in more than their weights, their engine
// and their theory's growth. It runs before the training, so that the refusal wastes no time.
func (b *balance) check() error {
	planned := b.Options
	if b.growth != nil {
		planned.Opening.Policy, planned.Opening.Plies = selfplay.Sampled, selfplay.None
	}
	job, err := planned.Job()
	if err != nil {
		return err
	}
	there, found, err := dataset.RecordedSpec(b.Out)
	if err != nil || !found {
		return err
	}
	now := job.Spec()
	now.Weights, now.Engine = there.Weights, there.Engine
	if b.growth != nil || now.Opening == selfplay.Theory {
		b.expectTheory(&now, there)
	}
	if err := store.RefuseDifferences(b.Out, there.Differences(now)); err != nil {
		return err
	}
	b.followed = there.Settings["theory"]
	for _, w := range there.Weights {
		b.playedBy = w.Hash
	}
	return nil
}

// play completes the balance games, after setting aside any by earlier best weights or
// from a smaller theory. It returns the theory that they follow, if any.
func (b *balance) play(ctx context.Context, best *eval.Weights) (t *theory.Theory, err error) {
	if b.growth != nil {
		t, err = b.grow(ctx, best)
	} else if b.Opening.Policy == selfplay.Theory {
		t, err = theory.Load(selfplay.Theory)
	}
	switch {
	case err != nil:
	case b.playedBy != "" && b.playedBy != best.Hash():
		err = b.setAside("the earlier best weights", b.playedBy)
	case b.followed != "" && b.followed != t.Hash():
		err = b.setAside("the earlier theory", b.followed)
	}
	if err != nil {
		return nil, err
	}
	b.Weights = best
	_, err = selfplay.Run(ctx, b.Options)
	return t, err
}

func (b *balance) setAside(whose, hash string) error {
	aside, err := store.SetAside(b.Out, fmt.Sprintf("%.12s", hash))
	if err == nil {
		b.Warnf("the balance games of %s are now in %s", whose, aside)
	}
	return err
}
