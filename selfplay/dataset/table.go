package dataset

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"strconv"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay/internal/arrowio"
)

// A Row is one position of a plain table. It has an outcome, a score, or both.
type Row struct {
	Position rules.Position
	// Outcome is 1, 0 or -1 for the side to move, if HasOutcome.
	Outcome    int
	HasOutcome bool
	// Score is for the side to move, or NoScore.
	Score int16
	// Move is the legal move in the table's column "move", or else NoMove.
	Move rules.Move
	// Group is the same for rows that belong on one side of a validation split:
	// those of one game, or, where there is no game, a run of neighbours. It is
	// not random, so hash it to choose a side.
	Group uint64
}

// A TableSummary says what ReadTable found.
type TableSummary struct {
	// Rows counts the rows that were visited. Skipped counts the others, which
	// had a null sfen, or neither an outcome nor a score.
	Rows, Skipped int
	// HasScore and HasGame say whether the table has those columns.
	HasScore, HasGame bool
}

// ReadTable calls visit for each row of a plain Arrow table, such as polars or
// pyarrow save, with the columns sfen and outcome, and perhaps score, game and
// move. It holds one batch in memory at a time. The Row is valid only during
// the call, and visit's error is returned as it is. Any fault in the file is bad
// input, and may come after some rows have been visited.
func ReadTable(ctx context.Context, path string, r rules.Rules, visit func(*Row) error) (TableSummary, error) {
	f, err := input.Open(path)
	if err != nil {
		return TableSummary{}, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return TableSummary{}, err
	}
	file, err := arrowio.Open(f, info.Size())
	if err != nil {
		return TableSummary{}, explainTable(path, err)
	}
	t := tableReader{path: path, rules: r}
	names, err := t.choose(file.Fields())
	if err != nil {
		return TableSummary{}, err
	}
	var stopped error // by a row or by the caller, not by the file's structure
	err = file.Batches(names, func(rows int, columns []arrowio.Column) error {
		stopped = t.readBatch(ctx, rows, columns, visit)
		return stopped
	})
	if err != nil && stopped == nil {
		err = explainTable(path, err)
	}
	return t.summary, err
}

func explainTable(path string, err error) error {
	switch {
	case errors.Is(err, arrowio.ErrParquet):
		return input.Errorf("%s is a Parquet file, but an Arrow IPC file is needed; convert it with polars.read_parquet(...).write_ipc(...)", path)
	case errors.Is(err, arrowio.ErrNotArrow):
		return input.Errorf("%s is neither a dataset's folder nor an Arrow IPC file; save a table with polars' write_ipc, or bring games in with data import", path)
	case errors.Is(err, arrowio.ErrTooLarge):
		return input.Errorf("%s is damaged, or %w; save it in smaller batches, as with max_chunksize in pyarrow's write_table", path, arrowio.ErrTooLarge)
	}
	return input.Errorf("%s is damaged: %w; save it again", path, err)
}

type tableReader struct {
	path    string
	rules   rules.Rules
	summary TableSummary
	at      [len(tableColumns)]int // each one's place among those asked for, or -1
	row     Row
	runs    runs
}

func (t *tableReader) readBatch(ctx context.Context, rows int, batch []arrowio.Column, visit func(*Row) error) error {
	var columns [len(tableColumns)]*arrowio.Column
	for i, at := range t.at {
		if at >= 0 {
			columns[i] = &batch[at]
		}
	}
	for row := range rows {
		if row%4096 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		usable, err := t.parse(&columns, row)
		if err != nil {
			return input.Errorf("%s, row %d (from 0): %w", t.path, t.summary.Rows+t.summary.Skipped, err)
		}
		if !usable {
			t.summary.Skipped++
			continue
		}
		t.summary.Rows++
		if err := visit(&t.row); err != nil {
			return err
		}
	}
	return nil
}

func (t *tableReader) parse(c *[len(tableColumns)]*arrowio.Column, row int) (usable bool, err error) {
	outcome, hasOutcome := number(c[tableOutcome], row)
	score, hasScore := number(c[tableScore], row)
	if null(c[tableSFEN], row) || !hasOutcome && !hasScore {
		return false, nil
	}
	if outcome != 1 && outcome != 0 && outcome != -1 {
		return false, fmt.Errorf("the outcome is %v, but must be 1, 0 or -1, for the side to move", outcome)
	}
	if math.Abs(score) > maxScore || score != math.Trunc(score) {
		return false, fmt.Errorf("the score is %v, but must be a whole number within ±%d, with a pawn about 100", score, maxScore)
	}
	r, sfen := &t.row, c[tableSFEN].Bytes(row)
	if r.Position, err = rules.ParseSFEN(string(sfen), t.rules); err != nil {
		return false, err
	}
	r.Outcome, r.HasOutcome, r.Score, r.Move = int(outcome), hasOutcome, NoScore, rules.NoMove
	if hasScore {
		r.Score = int16(score)
	}
	if !null(c[tableMove], row) {
		if m, err := rules.ParseMove(string(c[tableMove].Bytes(row))); err == nil && r.Position.IsLegal(m) {
			r.Move = m
		}
	}
	if null(c[tableGame], row) {
		r.Group = t.runs.next(sfen)
	} else {
		r.Group = identify(c[tableGame], row)
	}
	return true, nil
}

// maxScore is the score of giving mate.
const maxScore = 32000

// null takes NaN for null too, since pandas writes that for a missing number.
func null(c *arrowio.Column, row int) bool {
	return c == nil || c.Null(row) || c.Kind == arrowio.Float && math.IsNaN(c.Float(row))
}

func number(c *arrowio.Column, row int) (value float64, present bool) {
	if null(c, row) {
		return 0, false
	}
	return c.Float(row), true
}

// identify gives a game the same group whichever numeric type its column has.
func identify(c *arrowio.Column, row int) uint64 {
	if c.Kind == arrowio.Text {
		hash := fnv.New64a()
		_, _ = hash.Write(c.Bytes(row)) // a hash never fails
		return hash.Sum64()
	}
	if c.Kind == arrowio.Integer {
		return uint64(c.Int(row))
	}
	if x := c.Float(row); x != math.Trunc(x) || math.Abs(x) >= 1<<63 {
		return math.Float64bits(x)
	}
	return uint64(int64(c.Float(row)))
}

// runs groups rows that have no game. A run ends where the move number stops
// rising, so that a table which is still in order is never cut inside a game.
type runs struct {
	count      uint64
	rows, last int
}

const shortestRun, longestRun = 64, 1024

func (r *runs) next(sfen []byte) uint64 {
	moveNumber, _ := strconv.Atoi(string(sfen[bytes.LastIndexByte(sfen, ' ')+1:])) // 0 if it has none
	if r.rows >= longestRun || r.rows >= shortestRun && moveNumber <= r.last {
		r.count, r.rows = r.count+1, 0
	}
	r.rows, r.last = r.rows+1, moveNumber
	return 1<<62 + r.count // far from any game's index
}
