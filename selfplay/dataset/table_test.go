package dataset

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

func TestWriteTableReadsBack(t *testing.T) {
	var file bytes.Buffer
	check(WriteTable(&file,
		Column{Name: "sfen", Values: []string{rules.StartSFEN, rules.StartSFEN}},
		Column{Name: "outcome", Values: []int{1, -1}},
		Column{Name: "score", Values: []int{35, 0}, Valid: []bool{true, false}}))
	path := filepath.Join(t.TempDir(), "table.arrow")
	check(os.WriteFile(path, file.Bytes(), 0o666))
	var scores []int16
	summary := must(ReadTable(t.Context(), path, rules.Standard, func(r *Row) error {
		scores = append(scores, r.Score)
		return nil
	}))
	if !slices.Equal(scores, []int16{35, NoScore}) || summary != (TableSummary{Rows: 2, HasScore: true}) {
		t.Errorf("got the scores %v, and %+v", scores, summary)
	}
}

func TestReadTableRecognisesAGamesTable(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 1)
	path := gamesTable.path(dir, 0)
	_, err := ReadTable(t.Context(), path, rules.Standard, func(*Row) error { return nil })
	damagetest.WantBadInput(t, err, "this is a table of games", path)
}
