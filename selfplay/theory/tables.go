package theory

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
)

// A shard is two Arrow tables: one with a row for each search, and one with a row
// for each move that they listed, in the same order.

func appendMoves(texts *arrowio.Texts, moves ...rules.Move) {
	for i, m := range moves {
		if i > 0 {
			texts.Data = append(texts.Data, ' ')
		}
		if m != rules.NoMove {
			texts.Data = m.Append(texts.Data)
		}
	}
	texts.End()
}

func encodeSearches(records []searchRecord) ([]byte, error) {
	n := len(records)
	position, parent, listed := make([]int32, n), make([]int32, n), make([]int16, n)
	rest, depth, nodes := make([]int16, n), make([]uint8, n), make([]int64, n)
	hasParent, hasRest := make([]bool, n), make([]bool, n)
	var via, sfen, shallow arrowio.Texts
	for i, r := range records {
		position[i], parent[i], listed[i], rest[i], depth[i], nodes[i] = r.position, r.parent, int16(len(r.moves)), r.rest, r.depth, r.nodes
		hasParent[i], hasRest[i] = r.parent != leaf, r.rest != noRest
		appendMoves(&via, r.via)
		appendMoves(&shallow, r.shallow)
		sfen.Add(r.sfen)
	}
	return arrowio.Encode(
		arrowio.Values{Name: "position", Data: position}, arrowio.Values{Name: "sfen", Data: &sfen},
		arrowio.Values{Name: "parent", Data: parent, Valid: hasParent}, arrowio.Values{Name: "parent_move", Data: &via, Valid: hasParent},
		arrowio.Values{Name: "listed", Data: listed}, arrowio.Values{Name: "rest", Data: rest, Valid: hasRest},
		arrowio.Values{Name: "shallow_move", Data: &shallow}, arrowio.Values{Name: "depth", Data: depth}, arrowio.Values{Name: "nodes", Data: nodes},
	)
}

func encodeMoves(records []searchRecord) ([]byte, error) {
	var (
		position   []int32
		score      []int16
		repeated   []bool
		move, line arrowio.Texts
	)
	for _, r := range records {
		for _, m := range r.moves {
			position, score, repeated = append(position, r.position), append(score, m.score), append(repeated, m.repeats)
			appendMoves(&move, m.move)
			appendMoves(&line, m.line...)
		}
	}
	return arrowio.Encode(
		arrowio.Values{Name: "position", Data: position}, arrowio.Values{Name: "move", Data: &move}, arrowio.Values{Name: "score", Data: score},
		arrowio.Values{Name: "line", Data: &line}, arrowio.Values{Name: "repeats", Data: repeated},
	)
}

// moveReader parses moves without allocating, and keeps its first error.
type moveReader struct{ err error }

func (r *moveReader) move(text []byte) rules.Move {
	m, err := rules.ParseMove(unsafe.String(unsafe.SliceData(text), len(text)))
	if err != nil && r.err == nil {
		r.err = errors.New(err.Error())
	}
	return m
}

// shardFiles is the content of a shard's tables: the searches, and the moves.
type shardFiles [2][]byte

// decodeShard returns a shard's records, without their SFENs. It checks their syntax, and not that the moves are legal.
func decodeShard(files shardFiles, engines []int64) ([]searchRecord, error) {
	moves, err := decodeMoves(files[1])
	if err != nil {
		return nil, err
	}
	var records []searchRecord
	var parser moveReader
	err = arrowio.Decode(files[0], []arrowio.Want{
		{Name: "position", Kind: arrowio.Integer}, {Name: "parent", Kind: arrowio.Integer, Nullable: true},
		{Name: "parent_move", Kind: arrowio.Text, Nullable: true}, {Name: "listed", Kind: arrowio.Integer},
		{Name: "rest", Kind: arrowio.Integer, Nullable: true}, {Name: "shallow_move", Kind: arrowio.Text},
		{Name: "depth", Kind: arrowio.Integer}, {Name: "nodes", Kind: arrowio.Integer},
	}, func(rows int, c []arrowio.Column) error {
		records = append(make([]searchRecord, 0, len(records)+rows), records...)
		for row := range rows {
			r := searchRecord{
				position: nodeID(c[0].Int(row)), parent: leaf, rest: noRest, engines: engines,
				shallow: parser.move(c[5].Bytes(row)), depth: uint8(c[6].Int(row)), nodes: c[7].Int(row),
			}
			if !c[1].Null(row) {
				r.parent, r.via = nodeID(c[1].Int(row)), parser.move(c[2].Bytes(row))
			}
			if !c[4].Null(row) {
				r.rest = int16(c[4].Int(row))
			}
			listed := c[3].Int(row)
			if listed < 1 || listed > int64(len(moves)) {
				return errors.New("its searches and its moves do not agree")
			}
			r.moves, moves = moves[:listed], moves[listed:]
			records = append(records, r)
		}
		return parser.err
	})
	return records, err
}

func decodeMoves(file []byte) (moves []listedMove, err error) {
	var parser moveReader
	err = arrowio.Decode(file, []arrowio.Want{
		{Name: "move", Kind: arrowio.Text}, {Name: "score", Kind: arrowio.Integer}, {Name: "line", Kind: arrowio.Text}, {Name: "repeats", Kind: arrowio.Bool},
	}, func(rows int, c []arrowio.Column) error {
		moves = append(make([]listedMove, 0, len(moves)+rows), moves...)
		lines := make([]rules.Move, 0, 2*rows)
		for row := range rows {
			from := len(lines)
			for text := c[2].Bytes(row); len(text) > 0; {
				var word []byte
				word, text, _ = bytes.Cut(text, []byte{' '})
				lines = append(lines, parser.move(word))
			}
			moves = append(moves, listedMove{parser.move(c[0].Bytes(row)), int16(c[1].Int(row)), c[3].Int(row) != 0, lines[from:len(lines):len(lines)]})
		}
		return parser.err
	})
	return moves, err
}
