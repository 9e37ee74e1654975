package theory

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/work"
	"github.com/onekingshogi/oneking/selfplay/work/worktest"
)

func TestWorkersStagesAndInterruptionsChangeNothing(t *testing.T) {
	whole := quick(t, 150)
	whole.Runner = work.Local{Workers: 1}
	grown(t, whole)

	staged := quick(t, 0)
	staged.Runner = worktest.Remote{Workers: 5}
	for _, staged.Positions = range []int{1, 7, 41, 42} {
		if got := grown(t, staged).Positions(); got != staged.Positions {
			t.Fatalf("%d positions, want %d", got, staged.Positions)
		}
	}
	staged.Positions = 150
	for _, stopAt := range []int{60, 99} {
		ctx, stop := context.WithCancel(t.Context())
		staged.OnStep = func(p progress.Step) {
			if p.Done >= stopAt {
				stop()
			}
		}
		if _, _, err := Grow(ctx, staged); !errors.Is(err, context.Canceled) {
			t.Fatalf("an interrupted growth gave %v", err)
		}
		stop()
	}
	staged.OnStep = nil
	grown(t, staged)
	if want, got := files(t, whole.Out), files(t, staged.Out); !maps.Equal(got, want) {
		t.Errorf("in stages the files are %v, with\n%s\nand at once %v, with\n%s",
			slices.Collect(maps.Keys(got)), got[manifestName], slices.Collect(maps.Keys(want)), want[manifestName])
	}
}

// A kill can leave a shard that no manifest lists, and a file that is half written.
func TestWhatAKillLeavesIsCleared(t *testing.T) {
	whole, killed := quick(t, 60), quick(t, 40)
	grown(t, whole)
	grown(t, killed)
	if err := os.WriteFile(filepath.Join(killed.Out, movesDir, "000000-0057.arrow"), []byte("half"), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := must(Load(killed.Out)).Positions(); got != 40 {
		t.Errorf("%d positions open", got)
	}
	killed.Positions = 60
	if grown(t, killed); !maps.Equal(files(t, killed.Out), files(t, whole.Out)) {
		t.Error("the resumed theory differs")
	}
}

func TestOtherSettingsAreRefused(t *testing.T) {
	o := quick(t, 5)
	grown(t, o)
	before := files(t, o.Out)
	for words, change := range map[string]func(*Options){
		"rules is standard there, ko now":       func(o *Options) { o.Rules = rules.Ko },
		"weights is linear":                     func(o *Options) { o.Weights = must(eval.Load("material")) },
		"nodes is 300 there, 301 now":           func(o *Options) { o.Nodes++ },
		"params is":                             func(o *Options) { o.Params = changedParams() },
		"start is startpos there":               func(o *Options) { o.Start = "startpos moves 7g7f" },
		"passes through no position":            func(o *Options) { o.Line = shuttle },
		"line: ":                                func(o *Options) { o.Line = "startpos moves 7g7e" },
		"start: the game is already over there": func(o *Options) { o.Start = "p8/9/9/9/4K4/9/9/9/9 b - 1" },
	} {
		other := o
		other.Positions = 10
		change(&other)
		_, _, err := Grow(t.Context(), other)
		wantBad(t, err, words)
	}
	lock := must(store.Lock(o.Out))
	o.Positions = 10
	if _, _, err := Grow(t.Context(), o); err == nil {
		t.Error("a second writer was let in")
	}
	_ = lock.Unlock()
	if !maps.Equal(files(t, o.Out), before) {
		t.Error("a refusal changed the files")
	}
}

// changedParams has every parameter at its least.
func changedParams() (p engine.Params) {
	for _, q := range engine.Parameters() {
		_ = p.Set(q.Name, q.Min) // it is within the range
	}
	return p
}

func TestParametersChangeTheSearches(t *testing.T) {
	plain, changed := quick(t, 5), quick(t, 5)
	changed.Params = changedParams()
	if a, b := grown(t, plain), grown(t, changed); a.Hash() == b.Hash() || must(Load(changed.Out)).Spec().Params != changed.Params.String() {
		t.Errorf("the theory with other parameters has the same searches, or the spec %+v", b.Spec())
	}
}

func TestALineIsDeepenedAndBackedUp(t *testing.T) {
	o := quick(t, 40)
	before := grown(t, o)
	below := func(theory *Theory) map[string]int {
		counts := map[string]int{}
		entry, _ := theory.Explore(theory.Start())
		for _, m := range entry.Moves {
			counts[m.Move.String()] = m.Positions
		}
		return counts
	}
	was := below(before)
	o.Line, o.Positions = "startpos moves 1i1h 1a1b 9i9h", 100
	theory := grown(t, o)
	was["1i1h"] += 60
	if got := below(theory); !maps.Equal(got, was) {
		t.Errorf("positions below the first moves: %v, want %v", got, was)
	}
	if entry, found := theory.Explore(game(o.Line)); !found || entry.Moves[0].Positions == 0 {
		t.Errorf("the line's end has %+v", entry)
	}
	checkMinimax(t, theory)
}

func TestALineIsAddedWhateverTheLimit(t *testing.T) {
	o := quick(t, 2)
	for _, o.Line = range []string{"startpos moves 1i1h 1a1b 9i9h", "startpos moves 9i9h 9a9b"} {
		if _, found := grown(t, o).Probe(game(o.Line)); !found {
			t.Errorf("%s is not added", o.Line)
		}
	}
	if n := grown(t, o).Positions(); n != 6 {
		t.Errorf("%d positions, want the start and the lines' 5", n)
	}
}

func TestAGrowthWithNoLimitEndsAtOneSize(t *testing.T) {
	for _, o := range []Options{{Line: "startpos moves 7g7f"}, {Against: 1}} {
		plain := quick(t, 10)
		plain.Nodes = 1
		grown(t, plain)
		o.Out, o.Weights = plain.Out, plain.Weights
		ctx, stop := context.WithCancel(t.Context())
		o.OnStep = func(p progress.Step) {
			if p.Done > 50 {
				stop()
			}
		}
		if _, _, err := Grow(ctx, o); !errors.Is(err, context.Canceled) {
			t.Fatalf("an interrupted growth gave %v", err)
		}
		// An opponent as weak as this one soon loses all its games within the theory.
		if theory, growth, err := Grow(t.Context(), o); err != nil || growth.Exhausted || theory.Positions() != 10+DefaultPositions {
			t.Errorf("line %q, against %d: %+v, %v", o.Line, o.Against, growth, err)
		}
		stop()
	}
}

func TestTheBudgetBoundsEverySearch(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o := quick(t, 0)
		o.Runner = fakeRunner(func(task work.Task) []byte {
			time.Sleep(time.Minute)
			return invent(task)
		})
		o.Budget = 30 * time.Second
		if _, _, err := Grow(t.Context(), o); !errors.Is(err, errBudgetSpent) {
			t.Errorf("with no time for the first search: %v", err)
		}
		o.Budget, o.Nodes = 210*time.Second, o.Nodes+1 // a theory with no search takes other settings
		if n := grown(t, o).Positions(); n != 3 || must(Load(o.Out)).Positions() != n {
			t.Errorf("%d positions, want 3", n)
		}
	})
}

func TestAnUnfinishedGrowthKeepsItsLineAndOpponent(t *testing.T) {
	whole := quick(t, 40)
	whole.Line, whole.Against = "startpos moves 2g2f", 30
	grown(t, whole)
	for _, positions := range []int{0, 40} {
		o := whole
		ctx, stop := context.WithCancel(t.Context())
		o.Out, o.OnStep = t.TempDir(), func(progress.Step) { stop() }
		if _, _, err := Grow(ctx, o); !errors.Is(err, context.Canceled) {
			t.Fatalf("an interrupted growth gave %v", err)
		}
		o.Line, o.Against, o.Positions = "", 0, positions
		if grown(t, o); !maps.Equal(files(t, o.Out), files(t, whole.Out)) {
			t.Errorf("resumed with %d positions, it is\n%s", positions, files(t, o.Out)[manifestName])
		}
	}
}

// checkMinimax compares a theory with the definition of its values, through its exported methods.
func checkMinimax(t *testing.T, theory *Theory) {
	t.Helper()
	for id := range theory.graph.nodes {
		g := after(t, theory.Start(), theory.graph.path(nodeID(id))...)
		entry, found := theory.Probe(g)
		if !found {
			t.Fatalf("%v is not found", g)
		}
		if best := entry.Moves[0].Value; entry.Value < best || entry.Value > best && (entry.Rest == nil || entry.Value > *entry.Rest) {
			t.Fatalf("%v: %+v is not worth its best move", g, entry)
		}
		for _, m := range entry.Moves {
			after(t, g, m.Line...)
			child, found := theory.Probe(after(t, g, m.Move))
			mirrored := m.Value == -child.Value && m.Low == -child.High && m.High == -child.Low
			if m.Low > m.Value || m.High < m.Value || m.Searched && (!found || !mirrored && !decided(m.Value)) {
				t.Fatalf("%v: %v is worth %d, and leads to %+v", g, m.Move, m.Value, child)
			}
		}
	}
}

func TestValuesAreMinimaxHoweverReached(t *testing.T) {
	for name, c := range map[string]struct {
		start string
		rules rules.Rules
	}{
		"standard": {"startpos", rules.Standard}, "shuttle": {shuttle, rules.Standard},
		"shuttle drawn": {shuttle, rules.MutualDraw}, "shuttle under ko": {shuttle, rules.Ko},
		"free King under ko": {shuttle, rules.Ko | rules.FreeKing},
	} {
		t.Run(name, func(t *testing.T) {
			o := quick(t, 250)
			o.Start, o.Rules = c.start, c.rules
			live := grown(t, o)
			checkMinimax(t, live)
			// Opening backs up every value from nothing, where growth updated only the ancestors.
			if opened := must(Load(o.Out)); !reflect.DeepEqual(opened.graph.nodes, live.graph.nodes) {
				t.Error("the theory differs once it is opened again")
			}
		})
	}
}

func TestTranspositionsMergeButRunsOfChecksDoNot(t *testing.T) {
	key := func(position string) uint64 {
		g := game(position)
		_, key := lastRun(*g.Start(), g.Moves())
		return key
	}
	if key("startpos moves 1g1f 1c1d 9g9f") != key("startpos moves 9g9f 1c1d 1g1f") {
		t.Error("a transposition has two keys")
	}
	// Whoever enters this cycle first completes its fourth occurrence, and loses.
	entered := game(shuttle + " moves 5e4e")
	if key(entered.String()) == key(entered.Position().SFEN()) {
		t.Error("a position in a run of checks has the key that it has alone")
	}
}

func TestARunKeepsWhatTheChangedRulesNeed(t *testing.T) {
	for set, position := range map[rules.Rules]string{
		rules.Ko | rules.FreeKing: "startpos moves 5e4e",
		rules.FirstChecker:        "4r4/p8/9/9/4Kp3/9/9/8P/5R3 b - 1 moves 5e4e",
	} {
		g := must(rules.ParseGame(position, set))
		run, _ := lastRun(*g.Start(), g.Moves())
		searched := must(rules.ParseGame(run.String(), set))
		if !g.NeedsMoves() || searched.Position().Ban() != g.Position().Ban() || searched.FirstChecker() != g.FirstChecker() {
			t.Errorf("under %v, %v is searched as %v", set, g, searched)
		}
	}
}

func TestBadResultsAreRejected(t *testing.T) {
	for name, result := range map[string]string{
		"no lines":      `{"depth":1}`,
		"illegal":       `{"lines":[{"score":1,"moves":[1]}],"depth":1}`,
		"unknown field": `{"bonus":1}`,
	} {
		o := quick(t, 1)
		o.Runner = fakeRunner(func(work.Task) []byte { return []byte(result) })
		if _, _, err := Grow(t.Context(), o); !errors.Is(err, work.ErrBadResult) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// fakeRunner answers tasks without searching.
type fakeRunner func(work.Task) []byte

func (answer fakeRunner) Run(ctx context.Context, _ work.Job, tasks work.Tasks, deliver func(work.Task, []byte) error) error {
	for task := range tasks(ctx) {
		result := answer(task)
		if ctx.Err() != nil {
			break
		}
		if err := deliver(task, result); err != nil {
			return err
		}
	}
	return ctx.Err()
}
