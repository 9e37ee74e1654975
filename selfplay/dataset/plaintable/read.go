package plaintable

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// A Row is one position of a table. It has an outcome, a score, or both.
type Row struct {
	Position rules.Position
	// Outcome is 1, 0 or -1 for the side to move, if HasOutcome.
	Outcome    int
	HasOutcome bool
	// Score is for the side to move, or dataset.NoScore.
	Score int16
	// Move is the legal move in the column "move", or else rules.NoMove.
	Move rules.Move
	// Group is the same for rows that belong on one side of a validation split:
	// those of one game, or, where there is no game, a run of neighbours. It is
	// not random, so hash it to choose a side.
	Group uint64
	// Ply is the whole number in the column "ply", or else -1.
	Ply int
	// Continues says that the row visited before this one is an earlier ply of the same game.
	Continues bool
}

// A Summary says what Read found.
type Summary struct {
	// Rows counts the rows that were visited. Skipped counts the others, which
	// had a null sfen, or neither an outcome nor a score.
	Rows, Skipped int
	// HasGame and HasPly say whether the table has those columns.
	HasGame, HasPly bool
}

// Read calls visit for each row of a table with the columns sfen and outcome, and perhaps
// score, game, ply, move and rules. A row that names no rules is read under r. One batch is in
// memory at a time, and the Row is valid only during the call. An error from visit stops
// the read and is returned. Any fault in the file is bad input, and may come after some
// rows have been visited.
func Read(ctx context.Context, path string, r rules.Rules, visit func(*Row) error) (Summary, error) {
	f, err := input.OpenRegular(path)
	if err != nil {
		return Summary{}, err
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return Summary{}, err
	}
	file, err := arrowio.Open(f, info.Size())
	if err != nil {
		return Summary{}, explain(path, err)
	}
	t := reader{path: path, rules: r, row: Row{Ply: -1}}
	names, err := t.findColumns(file.Fields())
	if err != nil {
		return Summary{}, err
	}
	var stopped error // from a row or from visit, as opposed to a fault in the file's structure
	err = file.Batches(names, func(rows int, columns []arrowio.Column) error {
		stopped = t.readBatch(ctx, rows, columns, visit)
		return stopped
	})
	if err != nil && stopped == nil {
		err = explain(path, err)
	}
	return t.summary, err
}

func explain(path string, err error) error {
	switch {
	case errors.Is(err, arrowio.ErrParquet):
		return input.Errorf("%s is a Parquet file, but an Arrow IPC file is needed; convert it with polars.read_parquet(...).write_ipc(...)", path)
	case errors.Is(err, arrowio.ErrNotArrow):
		return input.Errorf("%s is neither a dataset's folder nor an Arrow IPC file; save a table with polars' write_ipc, or bring games in with data import", path)
	case errors.Is(err, arrowio.ErrOld):
		return input.Errorf("%s is in an old form of Arrow, from before version 1.0; read it with a current pyarrow, and save it again", path)
	case errors.Is(err, arrowio.ErrBigEndian):
		return input.Errorf("%s is a big-endian Arrow file; read it with pyarrow on a little-endian machine, and save it again", path)
	case errors.Is(err, arrowio.ErrTooLarge):
		return input.Errorf("%s is damaged, or %w; save it in smaller batches, as with max_chunksize in pyarrow's write_table", path, arrowio.ErrTooLarge)
	}
	return input.Errorf("%s is damaged: %w; save it again", path, err)
}

type reader struct {
	path    string
	rules   rules.Rules
	summary Summary
	at      [len(knownColumns)]int // each column's index in a batch, or -1 if the file lacks it
	row     Row
	runs    runs
}

func (t *reader) readBatch(ctx context.Context, rows int, batch []arrowio.Column, visit func(*Row) error) error {
	var columns [len(knownColumns)]*arrowio.Column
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

func (t *reader) parse(c *[len(knownColumns)]*arrowio.Column, row int) (usable bool, err error) {
	outcome, hasOutcome := number(c[colOutcome], row)
	score, hasScore := number(c[colScore], row)
	if isNull(c[colSFEN], row) || !hasOutcome && !hasScore {
		return false, nil
	}
	if outcome != 1 && outcome != 0 && outcome != -1 {
		return false, fmt.Errorf("the outcome is %v, but must be 1, 0 or -1, for the side to move", outcome)
	}
	if math.Abs(score) > maxScore || score != math.Trunc(score) {
		return false, fmt.Errorf("the score is %v, but must be a whole number within ±%d, in score points", score, maxScore)
	}
	r, sfen, set := &t.row, c[colSFEN].Bytes(row), t.rules
	if !isNull(c[colRules], row) {
		if set, err = rules.ParseRules(string(c[colRules].Bytes(row))); err != nil {
			return false, err
		}
	}
	if r.Position, err = rules.ParseSFEN(string(sfen), set); err != nil {
		return false, err
	}
	r.Outcome, r.HasOutcome, r.Score, r.Move = int(outcome), hasOutcome, dataset.NoScore, rules.NoMove
	if hasScore {
		r.Score = int16(score)
	}
	if !isNull(c[colMove], row) {
		r.Move, _ = r.Position.ReadMove(string(c[colMove].Bytes(row))) // any other value is no move
	}
	t.place(c, row, sfen)
	return true, nil
}

// place gives the row its game and its ply.
func (t *reader) place(c *[len(knownColumns)]*arrowio.Column, row int, sfen []byte) {
	r := &t.row
	lastGroup, lastPly := r.Group, r.Ply
	r.Ply = -1
	if ply, ok := number(c[colPly], row); ok && ply == math.Trunc(ply) && 0 <= ply && ply <= math.MaxInt32 {
		r.Ply = int(ply)
	}
	if isNull(c[colGame], row) {
		r.Group, r.Continues = t.runs.next(sfen), false
	} else {
		r.Group = gameGroup(c[colGame], row)
		r.Continues = r.Group == lastGroup && 0 <= lastPly && lastPly < r.Ply
	}
}

// maxScore is the score of giving mate.
const maxScore = 32000

// isNull counts NaN as null too, since pandas writes NaN for a missing number.
func isNull(c *arrowio.Column, row int) bool {
	return c == nil || c.Null(row) || c.Kind == arrowio.Float && math.IsNaN(c.Float(row))
}

func number(c *arrowio.Column, row int) (value float64, present bool) {
	if isNull(c, row) {
		return 0, false
	}
	return c.Float(row), true
}
