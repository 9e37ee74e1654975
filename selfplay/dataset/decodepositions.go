package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

// The columns of the positions table, in the order in which they are requested. Those
// from colGame on can be derived from the games table, and are read only to verify
// them.
const (
	colScore = iota
	colDepth
	colGame
	colPly
	colSFEN
	colMove
	colInCheck
	colOutcome
)

var positionColumns = []arrowio.Want{
	colScore:   {Name: "score", Kind: arrowio.Integer, Nullable: true},
	colDepth:   {Name: "depth", Kind: arrowio.Integer, Nullable: true},
	colGame:    {Name: "game", Kind: arrowio.Integer},
	colPly:     {Name: "ply", Kind: arrowio.Integer},
	colSFEN:    {Name: "sfen", Kind: arrowio.Text},
	colMove:    {Name: "move", Kind: arrowio.Text},
	colInCheck: {Name: "in_check", Kind: arrowio.Bool},
	colOutcome: {Name: "outcome", Kind: arrowio.Integer},
}

var errRowCount = errors.New("its rows are not one for each move of its games")

// decodePositions fills in the games' scores and depths. With replay, it checks
// the games and every other column too. With an error, it says which table is at fault.
func decodePositions(data []byte, games []Game, r rules.Rules, replay bool) (blame tableKind, err error) {
	want := positionColumns
	if !replay {
		want = want[:colGame]
	}
	checker := rowChecker{replayer: replayer{rules: r}, blame: positionsTable}
	err = arrowio.Decode(data, want, func(rows int, c []arrowio.Column) error {
		row := 0
		for ; len(games) > 0 && row+len(games[0].Moves) <= rows; games = games[1:] {
			g := &games[0]
			if err := g.decodeScores(c, row); err != nil {
				return err
			}
			if replay {
				if err := checker.checkGame(g, c, row); err != nil {
					return err
				}
			}
			row += len(g.Moves)
		}
		if row != rows { // a batch holds whole games
			return errRowCount
		}
		return nil
	})
	if err == nil && len(games) > 0 {
		err = errRowCount
	}
	return checker.blame, err
}

func (g *Game) decodeScores(c []arrowio.Column, first int) error {
	scores, depths := &c[colScore], &c[colDepth]
	for ply := range g.Moves {
		row := first + ply
		if scores.Null(row) && depths.Null(row) {
			g.Scores[ply] = NoScore
			continue
		}
		if scores.Null(row) || depths.Null(row) {
			return fmt.Errorf("game %d, ply %d: only one of score and depth is null", g.Index, ply)
		}
		score, depth := scores.Int(row), depths.Int(row)
		if score <= NoScore || score > math.MaxInt16 || depth < 0 || depth > math.MaxUint8 {
			return fmt.Errorf("game %d, ply %d: score %d at depth %d is out of range", g.Index, ply, score, depth)
		}
		g.Scores[ply], g.Depths[ply] = int16(score), uint8(depth)
	}
	return nil
}

// A rowChecker compares rows with the positions reached by replaying their games.
type rowChecker struct {
	replayer replayer
	text     []byte
	blame    tableKind
}

func (k *rowChecker) checkGame(g *Game, c []arrowio.Column, first int) error {
	rowAtFault := false
	err := k.replayer.replay(g, func(ply int, p *rules.Position) error {
		if column := k.wrongColumn(g, ply, p, c, first+ply); column >= 0 {
			rowAtFault = true
			return fmt.Errorf("its %s does not follow from the game's moves", positionColumns[column].Name)
		}
		return nil
	})
	if err != nil && !rowAtFault {
		k.blame = gamesTable
	}
	return err
}

// wrongColumn returns a column that is wrong in a row, or -1.
func (k *rowChecker) wrongColumn(g *Game, ply int, p *rules.Position, c []arrowio.Column, row int) int {
	k.text = p.AppendSFEN(k.text[:0])
	split := len(k.text)
	k.text = g.Moves[ply].Append(k.text)
	switch {
	case c[colGame].Int(row) != int64(g.Index):
		return colGame
	case c[colPly].Int(row) != int64(ply):
		return colPly
	case !bytes.Equal(c[colSFEN].Bytes(row), k.text[:split]):
		return colSFEN
	case !bytes.Equal(c[colMove].Bytes(row), k.text[split:]):
		return colMove
	case (c[colInCheck].Int(row) != 0) != p.InCheck():
		return colInCheck
	case c[colOutcome].Int(row) != int64(g.Result.Outcome(p.Side())):
		return colOutcome
	}
	return -1
}
