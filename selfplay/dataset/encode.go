package dataset

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

// A batch of positions ends with the game that takes it to batchRows. This bounds
// memory when games are long.
const batchRows = 1 << 16

// Encode makes the two tables for consecutive games of one shard of a dataset
// with the given spec. It replays them, and refuses any that breaks the rules.
func Encode(spec Spec, games []Game) (*Encoded, error) {
	spec = spec.withShardGames()
	if err := spec.check(); err != nil {
		return nil, err
	}
	if len(games) == 0 {
		return nil, errors.New("a shard needs a game")
	}
	s := Shard{Number: games[0].Index / spec.ShardGames, Range: Range{games[0].Index, len(games)}}
	for i := range games {
		if games[i].Index != s.First+i {
			return nil, fmt.Errorf("game %d stands where game %d should", games[i].Index, s.First+i)
		}
		s.Positions += len(games[i].Moves)
	}
	positions, err := encodePositions(spec.Rules, games)
	if err != nil {
		return nil, err
	}
	list, err := encodeGames(spec.Kind, games)
	if err != nil {
		return nil, err
	}
	s.GamesFile, s.PositionsFile = fileEntry(list), fileEntry(positions)
	if err := s.check(spec.ShardGames); err != nil {
		return nil, err
	}
	return &Encoded{s, [...][]byte{list, positions}}, nil
}

func encodeGames(kind Kind, games []Game) ([]byte, error) {
	var start, moves, result, termination, sideOfA arrowio.Texts
	var index []int64
	var plies, opening, random []int32
	for i := range games {
		g := &games[i]
		index = append(index, int64(g.Index))
		start.Add(g.Start)
		moves.Data = appendMoves(moves.Data, g.Moves)
		moves.End()
		plies = append(plies, int32(len(g.Moves)))
		opening = append(opening, int32(g.OpeningPlies))
		random = append(random, int32(g.RandomPlies))
		result.Add(g.Result.String())
		termination.Add(g.Termination.String())
		sideOfA.Add(g.SideOfA().String())
	}
	columns := []arrowio.Values{
		{Name: "game", Data: index},
		{Name: "start", Data: &start},
		{Name: "moves", Data: &moves},
		{Name: "plies", Data: plies},
		{Name: "opening_plies", Data: opening},
		{Name: "random_plies", Data: random},
		{Name: "result", Data: &result},
		{Name: "termination", Data: &termination},
	}
	if kind == KindMatch {
		columns = append(columns, arrowio.Values{Name: "a_side", Data: &sideOfA})
	}
	return arrowio.Encode(columns...)
}

func encodePositions(r rules.Rules, games []Game) ([]byte, error) {
	var file bytes.Buffer
	w := arrowio.NewWriter(&file)
	replayer := replayer{rules: r}
	for len(games) > 0 {
		count, rows := 0, 0
		for ; count < len(games) && rows < batchRows; count++ {
			rows += len(games[count].Moves)
		}
		batch := newPositionBatch(rows)
		for i := range count {
			if err := batch.add(&replayer, &games[i]); err != nil {
				return nil, err
			}
		}
		if err := w.Write(batch.columns()...); err != nil {
			return nil, err
		}
		games = games[count:]
	}
	err := w.Close()
	return file.Bytes(), err
}

type positionBatch struct {
	rows              int
	game              []int64
	ply               []int32
	sfen, move        arrowio.Texts
	score             []int16
	depth             []uint8
	searched, inCheck []bool
	outcome           []int8
}

func newPositionBatch(rows int) *positionBatch {
	const usualSFEN, longestMove = 80, 5
	return &positionBatch{
		game:     make([]int64, rows),
		ply:      make([]int32, rows),
		sfen:     arrowio.Texts{Data: make([]byte, 0, rows*usualSFEN)},
		move:     arrowio.Texts{Data: make([]byte, 0, rows*longestMove)},
		score:    make([]int16, rows),
		depth:    make([]uint8, rows),
		searched: make([]bool, rows),
		inCheck:  make([]bool, rows),
		outcome:  make([]int8, rows),
	}
}

func (b *positionBatch) add(replayer *replayer, g *Game) error {
	return replayer.replay(g, func(ply int, p *rules.Position) error {
		row := b.rows
		b.rows++
		b.game[row], b.ply[row] = int64(g.Index), int32(ply)
		b.sfen.Data = p.AppendSFEN(b.sfen.Data)
		b.sfen.End()
		b.move.Data = g.Moves[ply].Append(b.move.Data)
		b.move.End()
		b.inCheck[row], b.outcome[row] = p.InCheck(), int8(g.Result.Outcome(p.Side()))
		if g.Scores != nil && g.Scores[ply] != NoScore {
			b.searched[row], b.score[row] = true, g.Scores[ply]
			if g.Depths != nil {
				b.depth[row] = g.Depths[ply]
			}
		}
		return nil
	})
}

func (b *positionBatch) columns() []arrowio.Values {
	return []arrowio.Values{
		{Name: "game", Data: b.game},
		{Name: "ply", Data: b.ply},
		{Name: "sfen", Data: &b.sfen},
		{Name: "move", Data: &b.move},
		{Name: "score", Data: b.score, Valid: b.searched},
		{Name: "depth", Data: b.depth, Valid: b.searched},
		{Name: "in_check", Data: b.inCheck},
		{Name: "outcome", Data: b.outcome},
	}
}
