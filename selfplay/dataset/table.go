package dataset

import (
	"context"
	"io"

	"github.com/onekingshogi/oneking/internal/arrowio"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/plaintable"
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
	summary, err := plaintable.Read(ctx, path, r, func(row *plaintable.Row) error { return visit((*Row)(row)) })
	return TableSummary(summary), err
}

// A Column is a column for WriteTable.
type Column struct {
	Name string
	// Values is a slice of string, bool, float64, int, or int8 to int64. A NaN is written as null.
	Values any
	// Valid is false where a row is null. Nil means that none is.
	Valid []bool
}

// WriteTable writes one or more columns of equal length as a plain,
// zstd-compressed Arrow IPC file.
func WriteTable(w io.Writer, columns ...Column) error {
	return plaintable.Write(w, convertColumns(columns)...)
}

// A TableWriter writes what WriteTable does, a batch of rows at a time.
type TableWriter struct{ file *arrowio.Writer }

// NewTableWriter returns a TableWriter to w.
func NewTableWriter(w io.Writer) *TableWriter { return &TableWriter{arrowio.NewWriter(w)} }

// Write adds a batch. Every batch must have the columns of the first.
func (t *TableWriter) Write(columns ...Column) error {
	return plaintable.WriteBatch(t.file, convertColumns(columns)...)
}

// Close ends the file, which must have a batch.
func (t *TableWriter) Close() error { return t.file.Close() }

func convertColumns(columns []Column) []plaintable.Column {
	converted := make([]plaintable.Column, len(columns))
	for i, c := range columns {
		converted[i] = plaintable.Column(c)
	}
	return converted
}
