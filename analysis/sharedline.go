package analysis

import (
	"slices"

	"github.com/onekingshogi/oneking/analysis/internal/group"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	// Most games are two in three, which an even choice between two moves seldom reaches.
	mostGames = 2.0 / 3
	// minSharing is how many games must share a line. Fewer may do so by chance.
	minSharing = 10
)

// SharedLine is the longest opening that two games in three have in common.
type SharedLine struct {
	From  string   `json:"from"` // POSITION text of where the engine began to choose
	Moves []string `json:"moves"`
	Games int      `json:"games"`
}

// sharedLine returns nil unless the engine chose a move of the line from among several.
func (c *Collection) sharedLine(all []gameFacts) *SharedLine {
	if c.Kind != dataset.KindSelfplay && c.Kind != dataset.KindMatch {
		return nil
	}
	sharing, plies := c.longestSharedOpening(all)
	if plies == 0 {
		return nil
	}
	g, given := &c.Games[sharing[0]], c.startPlies()
	if !c.FromTheory() {
		given = g.RandomPlies
	}
	chosen := false
	err := replay.Walk(g, c.Rules, plies-1, func(ply int, p *rules.Position) { chosen = chosen || ply >= given && p.CountMoves() > 1 })
	if err != nil || !chosen {
		return nil
	}
	return &SharedLine{replay.PositionText(g, given), replay.USIMoves(g.Moves[given:plies]), len(sharing)}
}

// longestSharedOpening returns the IDs of the games that share it, and its length.
func (c *Collection) longestSharedOpening(all []gameFacts) (sharing []int, plies int) {
	enough := func(ids []int) bool {
		return len(ids) >= minSharing && float64(len(ids)) >= mostGames*float64(len(all))
	}
	for id := range all {
		sharing = append(sharing, id)
	}
	sharing = largestGroup(sharing, func(id int) uint64 { return all[id].start })
	for ; ; plies++ {
		goingOn := slices.DeleteFunc(slices.Clone(sharing), func(id int) bool { return len(c.Games[id].Moves) == plies })
		next := largestGroup(goingOn, func(id int) uint64 { return uint64(c.Games[id].Moves[plies]) })
		if !enough(next) {
			return sharing, plies
		}
		sharing = next
	}
}

// largestGroup returns the IDs that have the commonest key.
func largestGroup(ids []int, key func(id int) uint64) []int {
	if len(ids) == 0 {
		return nil
	}
	return slices.MaxFunc(group.By(ids, key), func(a, b []int) int { return len(a) - len(b) })
}

// sharedMoves writes the shared line, or its beginning, as players do.
func (s *Summary) sharedMoves() string {
	const most = 12
	moves := s.SharedLine.Moves
	if len(moves) > most {
		return prose.Moves(s.SharedLine.From, s.Rules, moves[:most]...) + " and so on"
	}
	return prose.Moves(s.SharedLine.From, s.Rules, moves...)
}
