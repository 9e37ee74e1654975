// Package replay plays through stored games, and gives their positions, scores
// and hashes to the packages of analysis.
package replay

import (
	"context"
	"strings"

	"github.com/onekingshogi/oneking/internal/cores"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Walk calls visit with each position of g in turn, from the start to the one
// after the given number of plies, or to the last. The position is valid only
// during the call. A stored move that is illegal is an error.
func Walk(g *dataset.Game, r rules.Rules, plies int, visit func(ply int, p *rules.Position)) error {
	p, err := Start(g, r)
	if err != nil {
		return err
	}
	plies = min(plies, len(g.Moves))
	for ply, m := range g.Moves[:plies] {
		if !p.IsLegal(m) {
			return input.Errorf("game %d: %s at ply %d is illegal under the rules %s: check the dataset with `oneking data verify`", g.Index, m, ply+1, r)
		}
		visit(ply, &p)
		p.Play(m, &p)
	}
	visit(plies, &p)
	return nil
}

// Start returns the position that g starts from.
func Start(g *dataset.Game, r rules.Rules) (rules.Position, error) {
	if g.Start == rules.StartSFEN {
		return rules.Start(r), nil
	}
	p, err := rules.ParseSFEN(g.Start, r)
	if err != nil {
		return p, input.Errorf("game %d: %w", g.Index, err)
	}
	return p, nil
}

// PositionText returns the POSITION text of g after the given number of plies.
func PositionText(g *dataset.Game, plies int) string {
	text := "startpos"
	if g.Start != rules.StartSFEN {
		text = "sfen " + g.Start
	}
	if plies == 0 {
		return text
	}
	return text + " moves " + strings.Join(USIMoves(g.Moves[:plies]), " ")
}

// USIMoves returns moves as USI text.
func USIMoves(moves []rules.Move) []string {
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.String()
	}
	return names
}

// Score returns the search score at a ply for the side to move, and whether there is one.
func Score(g *dataset.Game, ply int) (int, bool) {
	if ply >= len(g.Scores) || g.Scores[ply] == dataset.NoScore {
		return 0, false
	}
	return int(g.Scores[ply]), true
}

// Hash is a running hash of moves. Games with equal hashes count as copies.
type Hash uint64

// Add returns the hash after one more value.
func (h Hash) Add(value uint64) Hash {
	x := (uint64(h) ^ (value + 1)) * 0x9e3779b97f4a7c15
	return Hash(x ^ x>>29)
}

// Continuation hashes g's moves from a ply on, and its result.
func Continuation(g *dataset.Game, ply int) Hash {
	h := Hash(0).Add(uint64(g.Result))
	for _, m := range g.Moves[ply:] {
		h = h.Add(uint64(m))
	}
	return h
}

// Each is cores.Each for short calls, of which a goroutine makes a chunk at a time.
func Each(ctx context.Context, workers, n, chunk int, do func(i int) error) error {
	return cores.Each(ctx, workers, (n+chunk-1)/chunk, func(c int) (err error) {
		for i := c * chunk; i < min(n, (c+1)*chunk) && err == nil; i++ {
			err = do(i)
		}
		return err
	})
}
