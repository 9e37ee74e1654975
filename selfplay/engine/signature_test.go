package engine

import (
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// digestGame plays as self-play does, with a sampled opening and then best moves,
// and writes all that each search returns.
func digestGame(t *testing.T, digest io.Writer, seed uint64, r rules.Rules, nodes int64) {
	const sampledPlies, maxPlies = 12, 160
	e, err := New(Options{Weights: weights(t, "material"), HashKB: HashFor(nodes)})
	if err != nil {
		t.Fatal(err)
	}
	random := rand.NewPCG(seed, 0)
	for g := rules.NewGame(rules.Start(r)); g.Result() == rules.Ongoing && g.Plies() < maxPlies; {
		limits := Limits{Nodes: nodes}
		if g.Plies() < sampledPlies {
			limits.Lines, limits.Margin = 8, 400
		}
		result := e.Search(t.Context(), g, limits)
		fmt.Fprintln(digest, result.Lines, result.Depth, result.Nodes)
		if err := g.Play(result.Lines[random.Uint64()%uint64(len(result.Lines))].Moves[0]); err != nil {
			t.Fatal(err)
		}
	}
}

// The weights are those that never change, so that new built-in ones leave the signature alone.
func TestSignature(t *testing.T) {
	digest := crc32.NewIEEE()
	for i, r := range []rules.Rules{
		rules.Standard, rules.MutualDraw, rules.Ko, rules.KingOnly | rules.NoHand,
		rules.FirstChecker | rules.FreeKing, rules.NoCounter | rules.NoTake | rules.NoDropCheck,
	} {
		for _, nodes := range []int64{100, 400, 2000} {
			digestGame(t, digest, uint64(i)+uint64(nodes), r, nodes)
		}
	}
	digestGame(t, digest, 0, rules.Standard, 10_000)
	deep := newEngine(t, "material").Search(t.Context(), game(t, rules.Standard, "startpos moves 7g7f 5e6d"), Limits{Nodes: 500_000})
	fmt.Fprintln(digest, deep.Lines, deep.Depth)

	if got := digest.Sum32() >> 1; got != Signature {
		t.Errorf("the games' digest is %d, not %d: if the engine is meant to play differently, make that the Signature", got, Signature)
	}
}
