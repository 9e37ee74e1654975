package dataset

import (
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// The columns of the games table, in the order in which they are requested.
const (
	colIndex = iota
	colStart
	colMoves
	colPlies
	colOpeningPlies
	colRandomPlies
	colResult
	colTermination
	colSideOfA // only in a match
)

var gameColumns = []arrowio.Want{
	colIndex:        {Name: "game", Kind: arrowio.Integer},
	colStart:        {Name: "start", Kind: arrowio.Text},
	colMoves:        {Name: "moves", Kind: arrowio.Text},
	colPlies:        {Name: "plies", Kind: arrowio.Integer},
	colOpeningPlies: {Name: "opening_plies", Kind: arrowio.Integer},
	colRandomPlies:  {Name: "random_plies", Kind: arrowio.Integer},
	colResult:       {Name: "result", Kind: arrowio.Text},
	colTermination:  {Name: "termination", Kind: arrowio.Text},
	colSideOfA:      {Name: "a_side", Kind: arrowio.Text},
}

// decode parses tables whose hashes have been checked. With replay, it also replays
// the games and checks every row. Dir is used only in messages.
func (e *Encoded) decode(dir string, spec Spec, replay bool) ([]Game, *Damage) {
	games, err := decodeGames(e.data[gamesTable], e.Shard, spec.Kind)
	if err != nil {
		return nil, e.Shard.damage(dir, gamesTable, err)
	}
	if blame, err := decodePositions(e.data[positionsTable], games, spec.Rules, replay); err != nil {
		return nil, e.Shard.damage(dir, blame, err)
	}
	return games, nil
}

func decodeGames(data []byte, s Shard, kind Kind) ([]Game, error) {
	want := gameColumns
	if kind != KindMatch {
		want = want[:colSideOfA]
	}
	games := make([]Game, 0, s.Count)
	moves, scores, depths := make([]rules.Move, s.Positions), make([]int16, s.Positions), make([]uint8, s.Positions)
	used, start := 0, ""
	err := arrowio.Decode(data, want, func(rows int, c []arrowio.Column) error {
		for row := range rows {
			index, plies := c[colIndex].Int(row), c[colPlies].Int(row)
			if len(games) == s.Count || index != int64(s.First+len(games)) || plies < 0 || plies > int64(s.Positions-used) {
				return fmt.Errorf("game %d, of %d plies, does not belong in row %d", index, plies, len(games))
			}
			if text := c[colStart].Bytes(row); string(text) != start {
				start = string(text)
			}
			end := used + int(plies)
			g := Game{Index: int(index), Start: start, Moves: moves[used:end:end], Scores: scores[used:end:end], Depths: depths[used:end:end]}
			if err := g.decode(c, row); err != nil {
				return fmt.Errorf("game %d: %w", index, err)
			}
			games, used = append(games, g), end
		}
		return nil
	})
	if err == nil && (len(games) != s.Count || used != s.Positions) {
		err = fmt.Errorf("it has %d games of %d plies, not %d of %d", len(games), used, s.Count, s.Positions)
	}
	return games, err
}

var results = map[string]rules.Result{"sente": rules.SenteWins, "gote": rules.GoteWins, "draw": rules.Draw}

// decode fills in a game from its row. Index must be set, and Moves must have its length.
func (g *Game) decode(c []arrowio.Column, row int) (err error) {
	text := string(c[colMoves].Bytes(row))
	for i := range g.Moves {
		var word string
		word, text, _ = strings.Cut(text, " ")
		if g.Moves[i], err = rules.ParseMove(word); err != nil {
			return err
		}
	}
	if text != "" {
		return fmt.Errorf("it has more moves than its %d plies", len(g.Moves))
	}
	var known bool
	if g.Result, known = results[string(c[colResult].Bytes(row))]; !known {
		return fmt.Errorf("%s is no result", input.Quote(string(c[colResult].Bytes(row))))
	}
	if g.Termination, err = rules.ParseTermination(string(c[colTermination].Bytes(row))); err != nil {
		return err
	}
	if len(c) > colSideOfA && string(c[colSideOfA].Bytes(row)) != g.SideOfA().String() {
		return fmt.Errorf("its a_side should be %s", g.SideOfA())
	}
	g.OpeningPlies, g.RandomPlies = int(c[colOpeningPlies].Int(row)), int(c[colRandomPlies].Int(row))
	return g.checkCounts()
}
