package pipeline

import (
	"context"
	"fmt"
	"strconv"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// useTheory has the balance games follow the run's theory.
func (b *balance) useTheory(o *options) {
	b.growth = &theory.Options{
		Out: o.path("theory"), Rules: b.Rules, Start: b.Start, Host: o.Loop.Selfplay.Host,
		Positions: o.Theory.Positions, Nodes: o.Theory.Nodes,
	}
	b.Opening = selfplay.Opening{Policy: b.growth.Out, Margin: o.Theory.Margin}
}

// expectTheory turns the spec of games without an opening into that of games from the
// theory. What only the grown theory can tell is taken from the stored games.
func (b *balance) expectTheory(spec *dataset.Spec, stored dataset.Spec) {
	spec.Opening = selfplay.Theory
	spec.Settings["margin"] = strconv.Itoa(b.Opening.Margin)
	if spec.Settings["theory-nodes"] = stored.Settings["theory-nodes"]; b.growth != nil {
		spec.Settings["theory-nodes"] = strconv.FormatInt(b.growth.Nodes, 10)
	}
	for _, name := range []string{"theory", "theory-positions", "theory-lines"} {
		spec.Settings[name] = stored.Settings[name]
	}
}

// grow completes the theory, after setting aside one by other weights or at other nodes.
func (b *balance) grow(ctx context.Context, best *eval.Weights) (*theory.Theory, error) {
	stored, found, err := theory.RecordedSpec(b.growth.Out)
	if err != nil {
		return nil, err
	}
	if found && (stored.WeightsHash != best.Hash() || stored.Nodes != b.growth.Nodes) {
		aside, err := store.SetAside(b.growth.Out, fmt.Sprintf("%.12s", stored.WeightsHash))
		if err != nil {
			return nil, err
		}
		b.Warnf("the earlier theory is now in %s", aside)
	}
	if !found || stored.Params != "" || stored.WeightsHash != best.Hash() || stored.Nodes != b.growth.Nodes {
		b.growth.Params = b.Params // a release grew its theory without them, and that goes on so
	}
	b.growth.Weights = best
	t, _, err := theory.Grow(ctx, *b.growth)
	return t, err
}
