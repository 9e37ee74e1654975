package loop

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/match"
)

// maxGainPairs bounds the last match, since a run with an SPRT may allow 20,000 pairs.
const maxGainPairs = 1000

// measureGain plays the best weights against the start, unless they are the start. The
// matches that chose them cannot measure them, since luck helps a candidate to be kept.
func (l *Loop) measureGain(ctx context.Context, best *eval.Weights) (*match.Stats, error) {
	start := l.o.Selfplay.Weights
	if best.Hash() == start.Hash() || l.o.Auto && l.o.Unmeasured {
		return nil, nil
	}
	o := l.matchOptions(l.o.Selfplay.Within("measuring the gain"), best, start)
	o.Out = filepath.Join(l.o.Out, "gain", fmt.Sprintf("%.12s", best.Hash()))
	o.Seed, o.Pairs, o.SPRT = new(selfplay.DeriveSeed(l.seed, "gain")), min(o.Pairs, maxGainPairs), nil
	o.Opening, o.Vary = selfplay.Opening{}, false // a list of openings would repeat the promotion's very games
	result, err := match.Run(ctx, o)
	return &result.Stats, err
}
