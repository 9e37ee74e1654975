package usi

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

var testOptions = Options{Weights: "material"}

func answers(t *testing.T, script string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(script), &out, testOptions); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestConversations(t *testing.T) {
	bookFile := filepath.Join(t.TempDir(), "my book.db")
	if err := os.WriteFile(bookFile, []byte("#YANEURAOU-DB2016 1.00\nsfen "+rules.StartSFEN+"\n9g9f 1c1d 0 1 1\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	useBook := "setoption name BookFile value " + bookFile + "\n"
	const kingStepsBack = "position sfen 9/9/9/4g4/4K4/9/4G4/9/9 b - 1 moves 5e5f 5f5e"
	const mateInOne = "position sfen 8K/9/8P/p8/9/9/9/9/9 b G 1"
	for _, c := range [][2]string{
		{"\uFEFFusi\r\n\r\nisready", `^id name oneking\n(.*\n)*option name USI_Hash type spin.*\n(.*\n)*usiok\nreadyok\n$`},
		{"position startpos moves 2g2f\ngo depth 2", `info depth 2 multipv 1 score cp -?\d+ nodes \d+ .* pv (\S+).*\nbestmove \d[a-d]\d[a-e]\n$`},
		{"setoption name multipv value 3\ngo depth 1", `multipv 3 score.*\nbestmove \S+\n$`},
		{"position sfen 4K4/9/9/9/9/9/9/9/9 b - 1\ngo nodes 10", `stalemate\nbestmove resign\n$`},
		{"position startpos moves" + strings.Repeat(" 2h1h 8b9b 1h2h 9b8b", 3) + "\ngo depth 1", `repetition\nbestmove resign\n$`},
		{"go nodes 0", `bestmove \d\w\d\w\n$`},
		{"go nodes 50 depth many soon", `^info string go: depth needs a whole number after it; skipped "many soon"\n(.*\n)*bestmove \S+\n$`},
		{"setoption name MultiPV value 5\ngo searchmoves 1g1f 9g9f depth 2", `^(info depth . multipv [12] .* pv (1g1f|9g9f).*\n){4}bestmove (1g1f|9g9f)\n$`},
		{useBook + "go depth 1 searchmoves 1g1f 1a1b", `^info string go: skipped "1a1b", which cannot be played here\n.*\nbestmove 1g1f\n$`},
		{"go depth 1 searchmoves", `^info string go: searchmoves has no legal move, so all are searched\n.*\nbestmove \d`},
		{"position startpos moves 7g7f 7g7f\ngo depth 1", `^info string the position is refused: .*7g7f.*\ninfo string there is no position.*\nbestmove resign\n$`},
		{"position startpos" + strings.Repeat(" ", input.MaxLine) + "\ngo depth 1", `there is no position.*\nbestmove resign\n$`},
		{"position nonsense\nposition startpos\ngo depth 1", `\nbestmove \d`},
		{kingStepsBack + "\nsetoption name Rules value ko\ngo depth 1", `^info string under these rules, the position is refused(.*\n)*bestmove resign\n$`},
		{"setoption name Rules value ko\n" + kingStepsBack + "\nsetoption name Rules value standard\ngo depth 1", `^info string the position is refused(.*\n)*bestmove \d`},
		{"go depth 3\n" + mateInOne + "\ngo depth 3", `^(info depth [12] .*\n)*info depth 3 .*\nbestmove \d.*\n(.*\n)*bestmove G\*1b\n$`},
		{"setoption name lmr_base value 9999\nsetoption name lmr_bse value 1", `^info string lmr_base is unchanged: .* from -256 to 768\n.*did you mean lmr_base\?\n$`},
		{"go ponder depth 1\nponderhit nodes 5", `info string ponderhit: only times can change now\n`},
		{"hello\nstop\nponderhit\ngameover win", `^info string unknown command "hello"\ninfo string ponderhit, but.*\n$`},
		{strings.Repeat("x", input.MaxLine+1) + "\nisready", `^info string skipped a line longer.*\nreadyok\n$`},
		{"setoption name USI_Hash value 1e9\nsetoption name Weights value nowhere\nsetoption name Rules value kou\nsetoption name X value 1\nsetoption",
			`^info string USI_Hash is unchanged.*\ninfo string Weights is unchanged.*\ninfo string Rules is unchanged.*\n.*unknown option "X".*\n.*expected.*\n$`},
		{"setoption name Threads value 0\nsetoption name Threads value 3\n" + mateInOne + "\ngo nodes 5000", `^info string Threads is unchanged.* 1 to 256\n(.*\n)*bestmove G\*1b\n$`},
		{"quit\nisready", `^$`},
		{useBook + "setoption name USI_Ponder value true\ngo nodes 9", `^info string book move 9g9f\nbestmove 9g9f ponder 1c1d\n$`},
		{useBook + "position startpos moves 2h1h 8b9b 1h2h 9b8b\ngo depth 1", `^info depth`},
		{useBook + "setoption name BookFile value <empty>\ngo depth 1", `^info depth`},
		{mateInOne + "\ngo depth 3", `score mate 1 .*\nbestmove G\*1b\n$`},
	} {
		if got := answers(t, c[0]); !regexp.MustCompile(c[1]).MatchString(got) {
			t.Errorf("%.200s\ngot:\n%s\nwant: %s", c[0], got, c[1])
		}
	}
}

// host is a conversation with a live engine.
type host struct {
	t  *testing.T
	in io.Writer
	// answers has the lines other than info, read as soon as they are written.
	answers chan string
}

func newHost(t *testing.T) *host {
	inReader, inWriter := io.Pipe()
	outReader, outWriter := io.Pipe()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	h := &host{t, inWriter, make(chan string, 64)}
	go func() { outWriter.CloseWithError(Serve(ctx, inReader, outWriter, testOptions)) }()
	go func() {
		defer close(h.answers)
		for out := bufio.NewScanner(outReader); out.Scan(); {
			if !strings.HasPrefix(out.Text(), "info") {
				h.answers <- out.Text()
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		_ = errors.Join(inWriter.Close(), outReader.Close())
	})
	return h
}

func (h *host) send(lines string) { _, _ = io.WriteString(h.in, lines+"\n") } // a failure shows as no answer

// expect sends lines, and checks that the next answer starts with want.
func (h *host) expect(lines, want string) {
	h.t.Helper()
	h.send(lines)
	h.await(want)
}

func (h *host) await(want string) {
	h.t.Helper()
	if got := <-h.answers; !strings.HasPrefix(got, want) {
		h.t.Fatalf("got %q, want %s", got, want)
	}
}

// Each search ends at once by its depth, so the bubble can wait until all are blocked.
func TestOpenSearchesHoldTheirMove(t *testing.T) {
	for _, c := range [][2]string{
		{"go infinite depth 1", "stop"}, {"go infinite depth 1", "gameover lose"}, {"go ponder depth 1", "ponderhit"},
		{"go ponder depth 1 btime 0 wtime 0 byoyomi 10", "ponderhit"}, {"go ponder depth 1 byoyomi 10", "stop"},
		{"position sfen 4K4/9/9/9/9/9/9/9/9 b - 1\ngo infinite", "quit"},
	} {
		synctest.Test(t, func(t *testing.T) {
			h := newHost(t)
			h.send(c[0])
			time.Sleep(30 * time.Second)
			h.expect("isready", "readyok")
			h.expect(c[1], "bestmove")
		})
	}
}

func TestRunningSearchesCanBeEnded(t *testing.T) {
	h := newHost(t)
	for _, c := range [][2]string{
		{"go infinite", "stop"}, {"go ponder btime 0 wtime 0 byoyomi 10", "ponderhit"}, {"go ponder byoyomi 99999999", "stop"},
	} {
		h.expect(c[0]+"\nisready", "readyok")
		h.expect(c[1], "bestmove")
	}
}

func TestAlwaysListening(t *testing.T) {
	h := newHost(t)
	for _, ending := range []string{"stop", "quit"} {
		h.expect("go depth 60\ngo depth 60\ngo infinite\nusinewgame\ngo depth 60\nisready", "readyok")
		h.expect(ending, "bestmove")
		for range 3 {
			h.await("bestmove")
		}
	}
}

func TestPonderHitBringsItsTimes(t *testing.T) {
	h := newHost(t)
	h.expect("go ponder byoyomi 99999999\nponderhit btime 0 wtime 0 byoyomi 10", "bestmove")
	began := time.Now()
	h.expect("go ponder movetime 1\nponderhit movetime 80", "bestmove")
	if used := time.Since(began); used < 80*time.Millisecond {
		t.Errorf("answered after %v", used)
	}
}

func TestEachParameterIsAnOption(t *testing.T) {
	options := answers(t, "usi")
	for _, p := range engine.Parameters() {
		if want := fmt.Sprintf("option name %s type spin default %d min %d max %d\n", p.Name, p.Default, p.Min, p.Max); !strings.Contains(options, want) {
			t.Errorf("missing: %s", want)
		}
	}
	var params engine.Params
	weights, err := eval.Load(testOptions.Weights)
	if err = errors.Join(err, params.Set("lmr_base", -200)); err != nil {
		t.Fatal(err)
	}
	e, err := engine.New(engine.Options{Weights: weights, Params: params})
	if err != nil {
		t.Fatal(err)
	}
	want := fmt.Sprintf(" nodes %d ", e.Search(t.Context(), rules.NewGame(rules.Start(rules.Standard)), engine.Limits{Depth: 5}).Nodes)
	before, after, _ := strings.Cut(answers(t, "go depth 5\nsetoption name lmr_base value -200\ngo depth 5"), "bestmove")
	if strings.Contains(before, want) || !strings.Contains(after, want) {
		t.Errorf("only the second search should have%s:\n%s\n%s", want, before, after)
	}
}

func TestMoveTimeIsUsedInFull(t *testing.T) {
	h := newHost(t)
	h.expect("isready", "readyok")
	for range 5 {
		began := time.Now()
		h.expect("go btime 0 wtime 0 byoyomi 5 movetime 5", "bestmove")
		if used := time.Since(began); used < 5*time.Millisecond {
			t.Errorf("answered after %v", used)
		}
	}
}

// FuzzServe checks that no input crashes the server, and that each go gets one bestmove.
func FuzzServe(f *testing.F) {
	f.Add("usi\nisready\nposition startpos moves 7g7f\ngo nodes 50\ngo infinite\ngo ponder depth 2\nponderhit\nponderhit")
	f.Add("setoption name Rules value ko\nsetoption name MultiPV value 5\ngo btime -1 winc 9223372036854775807 nodes\nstop")
	f.Add("position sfen 8K/9/8P/p8/9/9/9/9/9 b G 1 moves G*1b\ngo\tdepth 99999999999\ngameover draw\nusinewgame")
	f.Fuzz(func(t *testing.T, text string) {
		if regexp.MustCompile(`(?i)quit|hash|weights|bookfile|theory|threads`).MatchString(text) {
			t.Skip("ends the conversation, or reaches for memory or files")
		}
		script, gos := "setoption name USI_Hash value 1\n", 0
		for line := range strings.Lines(text) {
			script += line + "\n"
			if word, _ := cutWord(strings.TrimPrefix(line, "\uFEFF")); word == "go" {
				script, gos = script+"stop\n", gos+1
			}
		}
		if got := answers(t, script); strings.Count("\n"+got, "\nbestmove ") != gos {
			t.Errorf("%d go commands got:\n%s", gos, got)
		}
	})
}
