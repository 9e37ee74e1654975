package plaintable

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/apache/arrow/go/v15/arrow"
	"github.com/apache/arrow/go/v15/arrow/endian"
	"github.com/apache/arrow/go/v15/arrow/ipc"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

func tableFixtures() []string { return must(filepath.Glob("testdata/*.arrow")) }

func readRows(path string) (rows []Row, summary Summary, err error) {
	summary, err = Read(context.Background(), path, rules.Standard, func(r *Row) error {
		rows = append(rows, *r)
		return nil
	})
	return rows, summary, err
}

func saveTable(t *testing.T, columns ...Column) string {
	t.Helper()
	var file bytes.Buffer
	check(Write(&file, columns...))
	path := filepath.Join(t.TempDir(), "table.arrow")
	check(os.WriteFile(path, file.Bytes(), 0o666))
	return path
}

func TestTablesFromPolarsAndPyarrow(t *testing.T) {
	const second = "lnsg1gsnl/1r5b1/ppppppppp/9/4K4/7P1/PPPPPPP1P/1B5R1/LNSG1GSNL w - 2"
	position := func(sfen string) rules.Position { return must(rules.ParseSFEN(sfen, rules.Standard)) }
	want := []Row{
		{position(rules.StartSFEN), 1, true, dataset.NoScore, must(rules.ParseMove("2g2f")), 3, -1, false},
		{position(second), -1, true, -35, must(rules.ParseMove("3c3d")), 3, -1, false},
		{position("9/9/9/9/4K4/9/9/9/9 b Pp 7"), 0, true, 31999, must(rules.ParseMove("P*1b")), 4, -1, false},
		{position(second), 0, false, 120, rules.NoMove, 4, -1, false},
	}
	if len(tableFixtures()) < 15 {
		t.Fatal("fixtures are missing")
	}
	for _, path := range tableFixtures() {
		rows, summary, err := readRows(path)
		if err != nil || !slices.Equal(rows, want) || summary != (Summary{4, 2, true, false}) {
			t.Errorf("%s gave %d rows, %+v, %v", path, len(rows), summary, err)
		}
	}
}

func TestBadTablesSayWhy(t *testing.T) {
	sfen, outcome := Column{Name: "sfen", Values: []string{rules.StartSFEN}}, Column{Name: "outcome", Values: []int{1}}
	for want, path := range map[string]string{
		"is a Parquet file":              "testdata/table.parquet",
		"nor an Arrow IPC file":          "testdata/make.py",
		"cannot read":                    "testdata/none",
		`no column outcome, only ["sf`:   saveTable(t, sfen),
		`if "sfens" is meant`:            saveTable(t, Column{Name: "sfens", Values: []int{1}}, outcome),
		"outcome has the type boolean":   saveTable(t, sfen, Column{Name: "outcome", Values: []bool{true}}),
		"2 columns named outcome":        saveTable(t, sfen, outcome, Column{Name: "Outcome", Values: []int{0}}),
		"row 0 (from 0): the outcome is": saveTable(t, sfen, Column{Name: "outcome", Values: []float64{0.5}}),
		"the score is 0.35":              saveTable(t, sfen, outcome, Column{Name: "score", Values: []float64{0.35}}),
		"the score is 65536":             saveTable(t, sfen, outcome, Column{Name: "score", Values: []int{65536}}),
		"row 0 (from 0): invalid":        saveTable(t, Column{Name: "sfen", Values: []string{"9/9 b"}}, outcome),
	} {
		_, _, err := readRows(path)
		damagetest.WantBadInput(t, err, want, path)
	}
}

func TestOldAndBigEndianFilesAreNamed(t *testing.T) {
	for _, name := range []string{"file", "stream", "compressed", "feather"} {
		_, _, err := readRows("testdata/old/" + name + ".arrow")
		damagetest.WantBadInput(t, err, "is in an old form of Arrow")
	}
	var stream bytes.Buffer
	schema := arrow.NewSchemaWithEndian([]arrow.Field{{Name: "outcome", Type: arrow.PrimitiveTypes.Int32}}, nil, endian.BigEndian)
	check(ipc.NewWriter(&stream, ipc.WithSchema(schema)).Close())
	path := filepath.Join(t.TempDir(), "table.arrow")
	damagetest.Overwrite(path, stream.Bytes())
	_, _, err := readRows(path)
	damagetest.WantBadInput(t, err, "is a big-endian Arrow file")
}

func TestAStreamNeedsNoEndMark(t *testing.T) {
	const endMark = "\xff\xff\xff\xff\x00\x00\x00\x00"
	stream, found := bytes.CutSuffix(must(os.ReadFile("testdata/pyarrow-stream-zstd.arrow")), []byte(endMark))
	path := filepath.Join(t.TempDir(), "table.arrow")
	damagetest.Overwrite(path, stream)
	if rows, _, err := readRows(path); !found || len(rows) != 4 || err != nil {
		t.Errorf("got %d rows, %v", len(rows), err)
	}
}

func TestNaNIsNull(t *testing.T) {
	rows, _, err := readRows(saveTable(t,
		Column{Name: "SFEN", Values: []string{rules.StartSFEN, rules.StartSFEN}},
		Column{Name: "outcome", Values: []int{1, 7}, Valid: []bool{true, false}},
		Column{Name: "score", Values: []float64{math.NaN(), 9}}))
	if err != nil || len(rows) != 2 || rows[0].Score != dataset.NoScore || rows[1].HasOutcome || rows[1].Score != 9 {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestRunsKeepGamesWhole(t *testing.T) {
	const games, plies = 20, 50
	var sfens []string
	for row := range games * plies {
		sfens = append(sfens, fmt.Sprintf("9/9/9/9/4K4/9/9/9/9 b Pp %d", 1+row%plies))
	}
	rows, _, err := readRows(saveTable(t, Column{Name: "sfen", Values: sfens}, Column{Name: "outcome", Values: make([]int, len(sfens))}))
	check(err)
	for row := range games * plies {
		if got := rows[row].Group - rows[0].Group; got != uint64(row/(2*plies)) {
			t.Fatalf("row %d is in run %d, but a run should be two whole games", row, got)
		}
	}
}

func TestVisitsErrorComesBackAsItIs(t *testing.T) {
	stop := errors.New("enough")
	_, err := Read(t.Context(), tableFixtures()[0], rules.Standard, func(*Row) error { return stop })
	if !errors.Is(err, stop) || input.IsBad(err) {
		t.Errorf("got %v", err)
	}
}

func TestDamagedTablesGiveAnErrorOrRows(t *testing.T) {
	random, path := rand.New(rand.NewPCG(5, 5)), filepath.Join(t.TempDir(), "table.arrow")
	for _, fixture := range tableFixtures() {
		data := must(os.ReadFile(fixture))
		for range 200 {
			damagetest.Overwrite(path, damagetest.ChangeByte(random, data))
			damagetest.WantModestMemory(t, func() {
				if _, _, err := readRows(path); err != nil && !input.IsBad(err) {
					t.Errorf("%s: %v", fixture, err)
				}
			})
		}
		for size := 0; size < len(data); size += 24 {
			damagetest.Overwrite(path, data[:size])
			_, summary, err := readRows(path)
			betweenBatches := err == nil && !bytes.HasPrefix(data, []byte("ARROW1")) && slices.Contains([]int{0, 2, 4, 6}, summary.Rows+summary.Skipped)
			if !input.IsBad(err) && !betweenBatches {
				t.Fatalf("%s, cut to %d bytes: %v", fixture, size, err)
			}
		}
	}
}

func TestWriteRefusesRaggedColumns(t *testing.T) {
	one := Column{Name: "a", Values: []int{1}}
	for _, columns := range [][]Column{
		nil,
		{one, {Name: "b", Values: []int{1, 2}}},
		{{Name: "b", Values: []float64{1}, Valid: []bool{true, true}}},
		{{Name: "b", Values: 7}},
	} {
		if Write(new(bytes.Buffer), columns...) == nil {
			t.Errorf("%v was written", columns)
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func TestATableOfGamesIsRecognised(t *testing.T) {
	path := saveTable(t, Column{Name: "moves", Values: []string{"7g7f"}}, Column{Name: "termination", Values: []string{"mate"}})
	_, _, err := readRows(path)
	damagetest.WantBadInput(t, err, "this is a table of games", path)
}
