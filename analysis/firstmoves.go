package analysis

import (
	"cmp"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// minRanked is how many independent games a move needs to be ranked.
	minRanked  = 10
	maxFairest = 5
)

// FirstMoves ranks the moves from the start position.
type FirstMoves struct {
	Line string `json:"line"` // the position, as POSITION text
	// Ply counts the moves that the start gives to every game.
	Ply   int         `json:"ply"`
	Mover string      `json:"mover"` // "sente" or "gote", whom the scores are for
	Moves []FirstMove `json:"moves"` // the most played first
	// Ranked counts the moves with games enough to compare: ten that differ.
	Ranked int `json:"ranked"`
	// Differ says whether their scores are further apart than chance would put them.
	Differ bool `json:"differ"`
	// Best lists the ranked moves that no other clearly beats, the highest shrunk
	// score first. The games show one best move only if it is alone here.
	Best []string `json:"best"`
	// Fairest lists up to five ranked moves whose true score is likely nearest
	// to a half: candidates for a pie rule.
	Fairest []string `json:"fairest"`
}

// FirstMove is one move's record.
type FirstMove struct {
	openings.Edge
	// Name is the move as players write it, such as P-7f.
	Name string `json:"name"`
	// Shrunk is Score shrunk towards the mean of all first moves. Moves with few
	// games shrink most, so rank by this. It is unknown if the move is not ranked.
	Shrunk stats.Estimate `json:"shrunk"`
}

func firstMoves(tree *openings.Tree, start string) FirstMoves {
	node, given := tree.Root(), 0
	// A start with moves of its own lies further down the tree.
	if g, err := rules.ParseGame(start, tree.Rules()); err == nil && g.Plies() > 0 {
		if after := tree.Find(g.Position().Key()); after.Games > 0 {
			node, given = after, g.Plies()
		}
	}
	f := FirstMoves{Line: node.Line, Ply: given, Moves: make([]FirstMove, len(node.Moves)), Best: []string{}, Fairest: []string{}}
	if p, err := rules.ParseSFEN(node.SFEN, tree.Rules()); err == nil {
		f.Mover = p.Side().String()
	}
	var ranked []*FirstMove
	for i, e := range node.Moves {
		f.Moves[i] = FirstMove{Edge: e, Name: prose.Moves(node.Line, tree.Rules(), e.Move), Shrunk: stats.Unknown()}
		if e.Effective >= minRanked {
			ranked = append(ranked, &f.Moves[i])
		}
	}
	if f.Ranked = len(ranked); f.Ranked >= 2 {
		f.rank(ranked)
	}
	return f
}

func (f *FirstMoves) rank(moves []*FirstMove) {
	groups := scoreGroups(moves)
	for i, shrunk := range stats.Shrink(groups) {
		moves[i].Shrunk = shrunk
	}
	f.Differ = stats.Differ(groups)
	best := slices.Clone(moves)
	if f.Differ {
		best = best[:0]
		for _, i := range stats.Contenders(groups) {
			best = append(best, moves[i])
		}
	}
	f.Best = namesBy(best, func(e stats.Estimate) float64 { return -e.Value })
	// Rank by the root mean square distance from 50%, so that an uncertain move ranks lower.
	f.Fairest = namesBy(moves, func(e stats.Estimate) float64 { return math.Hypot(e.Value-0.5, e.Margin()/2) })
	f.Fairest = f.Fairest[:min(maxFairest, len(f.Fairest))]
}

// scoreGroups uses the variance pooled over all the moves, so
// that a short run of equal results does not pass for certainty.
func scoreGroups(moves []*FirstMove) []stats.Group {
	// One win and one loss are added, to keep the variance above zero.
	games, sum, squares := 2.0, 1.0, 1.0
	for _, m := range moves {
		halves := float64(m.Draws + m.Unfinished)
		games, sum, squares = games+float64(m.Games), sum+float64(m.Wins)+halves/2, squares+float64(m.Wins)+halves/4
	}
	variance := squares/games - sum*sum/(games*games)
	groups := make([]stats.Group, len(moves))
	for i, m := range moves {
		groups[i] = stats.Group{Score: m.Score.Value, Variance: variance / m.Effective}
	}
	return groups
}

func namesBy(moves []*FirstMove, cost func(shrunk stats.Estimate) float64) []string {
	slices.SortStableFunc(moves, func(x, y *FirstMove) int { return cmp.Compare(cost(x.Shrunk), cost(y.Shrunk)) })
	names := make([]string, len(moves))
	for i, m := range moves {
		names[i] = m.Move
	}
	return names
}
