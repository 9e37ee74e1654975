package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/study"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
)

// replicate has replicas of the best weights play the balance games, as the one cell of a study.
func (o *options) replicate(ctx context.Context, seed uint64, best *eval.Weights, read analysis.Options) (*analysis.Summary, error) {
	play, t, refit := o.Loop.Selfplay, o.Theory, study.ReplicaRefit(best, o.RefitGames)
	refit.Start = play.Start
	// The name has all that a run may change and a study may not, so earlier replicas stay where they are.
	name := fmt.Sprintf("%.12s-%d-%dx%d-%d", best.Hash(), refit.Games, t.Positions, t.Nodes, t.Margin)
	s, err := study.Measure(ctx, study.Options{
		Out: filepath.Join(o.path("studies"), name), Rules: []rules.Rules{play.Rules}, Starts: []string{cmp.Or(play.Start, "startpos")},
		Nodes: []int64{o.BalanceNodes}, Games: o.BalanceGames, Replicas: o.Replicas, Weights: best, Params: play.Params, Refit: refit,
		Seed: new(selfplay.DeriveSeed(seed, "replicas")), Opening: selfplay.Opening{Policy: selfplay.Theory, Margin: t.Margin}, MaxPlies: play.MaxPlies,
		TheoryPositions: t.Positions, TheoryNodes: t.Nodes, Host: play.Host,
	}, read)
	if err != nil {
		return nil, err
	}
	for i, source := range s.Datasets {
		s.Datasets[i].Path = filepath.Join(o.path("studies"), name, source.Path)
	}
	return s, nil
}
