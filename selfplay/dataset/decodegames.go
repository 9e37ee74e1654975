package dataset

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// A columnSpec is a column that a shard's table must have.
type columnSpec struct {
	name     string
	kind     arrowio.Kind
	nullable bool
}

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

var gameColumns = []columnSpec{
	colIndex:        {name: "game", kind: arrowio.Integer},
	colStart:        {name: "start", kind: arrowio.Text},
	colMoves:        {name: "moves", kind: arrowio.Text},
	colPlies:        {name: "plies", kind: arrowio.Integer},
	colOpeningPlies: {name: "opening_plies", kind: arrowio.Integer},
	colRandomPlies:  {name: "random_plies", kind: arrowio.Integer},
	colResult:       {name: "result", kind: arrowio.Text},
	colTermination:  {name: "termination", kind: arrowio.Text},
	colSideOfA:      {name: "a_side", kind: arrowio.Text},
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

// readBatches is Reader.Batches for a table in memory, with its types and nulls checked.
func readBatches(data []byte, want []columnSpec, each func(rows int, columns []arrowio.Column) error) error {
	r, err := arrowio.Open(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	names := make([]string, len(want))
	for i, w := range want {
		names[i] = w.name
	}
	return r.Batches(names, func(rows int, columns []arrowio.Column) error {
		for i, w := range want {
			if columns[i].Kind != w.kind || !w.nullable && columns[i].MayBeNull() {
				return fmt.Errorf("column %s has the wrong type, or nulls", w.name)
			}
		}
		return each(rows, columns)
	})
}

func decodeGames(data []byte, s Shard, kind Kind) ([]Game, error) {
	want := gameColumns
	if kind != KindMatch {
		want = want[:colSideOfA]
	}
	games := make([]Game, 0, s.Count)
	moves, scores, depths := make([]rules.Move, s.Positions), make([]int16, s.Positions), make([]uint8, s.Positions)
	used, start := 0, ""
	err := readBatches(data, want, func(rows int, c []arrowio.Column) error {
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
