package atlas

import (
	"cmp"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// A move that gives away PlayableLoss, about ten points of winning chance, is a mistake.
// Good play branches among the moves that give away less than BranchLoss.
const (
	PlayableLoss = 800
	BranchLoss   = 400
)

// These bound an atlas's size, and so its time and its page, whatever the theory.
const (
	maxFirstMoves = 60 // the usual start has 29
	maxPlayable   = 6
	maxReplies    = 5 // to each playable first move
	maxForks      = 3 // moves from one branch point
	maxBranches   = 40
)

// choose lists the openings of a theory, each before those that continue it.
func choose(t *theory.Theory) []Opening {
	c := chooser{theory: t, start: t.Start(), seen: map[uint64]bool{}}
	c.descend(c.start, 0, 0)
	var costs []int
	for _, o := range c.list {
		if o.Ply > 2 {
			costs = append(costs, o.cost)
		}
	}
	if slices.Sort(costs); len(costs) <= maxBranches {
		return c.list
	}
	return slices.DeleteFunc(c.list, func(o Opening) bool { return o.Ply > 2 && o.cost >= costs[maxBranches] })
}

type chooser struct {
	theory *theory.Theory
	start  *rules.Game
	seen   map[uint64]bool // so that a transposition is listed once
	list   []Opening
}

// descend lists the openings that continue a game. The players have given away so much
// on the way, and the last opening listed on it has the cost floor.
func (c *chooser) descend(game *rules.Game, given, floor int) {
	ply := game.Plies() - c.start.Plies() + 1
	entry, found := c.theory.Probe(game)
	if !found || ply > openings.NamedPlies {
		return
	}
	loss := func(m theory.Move) int { return entry.Value - m.Value }
	best := func(n, lossLimit int) []theory.Move {
		return slices.DeleteFunc(slices.Clone(entry.Moves[:min(n, len(entry.Moves))]), func(m theory.Move) bool { return loss(m) >= lossLimit })
	}
	listed, followed := best(maxForks, BranchLoss), best(maxForks, BranchLoss)
	switch ply {
	case 1:
		listed, followed = entry.Moves[:min(maxFirstMoves, len(entry.Moves))], best(maxPlayable, PlayableLoss)
	case 2:
		listed, followed = best(maxReplies, PlayableLoss), best(maxReplies, BranchLoss)
	}
	for i, m := range listed {
		next := game.Clone()
		if next.Play(m.Move) != nil || c.seen[next.Position().Key()] { // ko may bar the move
			continue
		}
		c.seen[next.Position().Key()] = true
		cost := floor
		// Where good play does not branch, its move would only repeat the opening before it.
		if ply <= 2 || len(listed) > 1 {
			// The best move costs what the second does, so that neither is kept alone.
			if cost = given + loss(m); ply > 2 {
				cost = max(floor, cost, given+loss(listed[1]))
			}
			c.list = append(c.list, c.opening(next, m, cost))
		}
		if i < len(followed) {
			c.descend(next, given+loss(m), cost)
		}
	}
}

// opening describes a game whose last move is m, as far as the theory can.
func (c *chooser) opening(game *rules.Game, m theory.Move, cost int) Opening {
	moves := game.Moves()[c.start.Plies():]
	o := Opening{
		Line: game.String(), Moves: prose.Moves(c.start.String(), game.Start().Rules(), replay.USIMoves(moves)...), Ply: len(moves),
		Range: analysis.RangeForSente(m.Value, m.Low, m.High, game.Position().Side().Other()), Support: m.Support, Checked: m.Checked,
		MainLine: replay.USIMoves(m.Line[1:]), Game: game, cost: cost,
	}
	if game.Plies() <= openings.NamedPlies {
		o.Name = openings.Name(game)
	}
	o.Name = cmp.Or(o.Name, o.Moves)
	return o
}
