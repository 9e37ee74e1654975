package dataset

import (
	"bufio"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"
	"time"
)

// Each state that a commit passes through is built by hand, for the hardest
// case: a short shard is being replaced by a longer one.
func TestEveryStepOfACommitIsSafe(t *testing.T) {
	undisturbed := t.TempDir()
	fill(t, undisturbed, 4)
	longer := must(Encode(testSpec(), playRange(Range{0, 4})))
	stage := func(t tableKind) func(*Writer) {
		return func(w *Writer) { check(os.WriteFile(t.stagedPath(w.dir, 0), longer.data[t], 0o666)) }
	}
	rename := func(t tableKind) func(*Writer) {
		return func(w *Writer) { check(os.Rename(t.stagedPath(w.dir, 0), t.path(w.dir, 0))) }
	}
	var line []byte
	steps := []func(*Writer){
		stage(gamesTable),
		stage(positionsTable),
		func(w *Writer) {
			check(w.record(longer.Shard))
			line = must(os.ReadFile(w.journal.Name()))
			check(os.Truncate(w.journal.Name(), int64(len(line)/2)))
		},
		func(w *Writer) { check(os.WriteFile(w.journal.Name(), line, 0o666)) },
		rename(gamesTable),
		rename(positionsTable),
		func(w *Writer) {
			check(os.WriteFile(filepath.Join(w.dir, manifestName), []byte(contents(undisturbed)[manifestName]), 0o666))
		},
	}
	for last, games := range []int{2, 2, 2, 4, 4, 4, 4} {
		dir := t.TempDir()
		fill(t, dir, 2)
		w := must(Create(dir, testSpec()))
		for _, step := range steps[:last+1] {
			step(w)
		}
		w.kill()
		wantGames(t, dir, games)
		if plan := fill(t, dir, 4); plan.Have != games || len(plan.Damaged) > 0 {
			t.Errorf("after step %d the plan is %+v", last, plan)
		}
		if !maps.Equal(contents(dir), contents(undisturbed)) {
			t.Errorf("after step %d the folder differs from an undisturbed one", last)
		}
	}
}

func TestADamagedJournalLineCostsOnlyItsShard(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(dir, testSpec()))
	check(w.Put(playRange(Range{0, 4})))
	check(w.Put(playRange(Range{4, 4})))
	w.kill()
	path := filepath.Join(dir, journalName)
	check(os.WriteFile(path, append([]byte{'x'}, must(os.ReadFile(path))...), 0o666))
	if plan := fill(t, dir, 8); len(plan.Damaged) != 1 || !reflect.DeepEqual(plan.Missing, []Range{{0, 4}}) {
		t.Errorf("the plan is %+v", plan)
	}
	wantGames(t, dir, 8)
}

const victimVariable = "DATASET_TEST_VICTIM"

func TestMain(m *testing.M) {
	if dir := os.Getenv(victimVariable); dir != "" {
		writeUntilKilled(dir)
	}
	m.Run()
}

// writeUntilKilled opens, extends and closes a dataset by turns, and prints how many games are safe.
func writeUntilKilled(dir string) {
	for {
		w := must(Create(dir, testSpec()))
		for range 3 {
			next := w.Dataset().Games()
			check(w.Put(playRange(Range{next, 1})))
			fmt.Println(next + 1)
		}
		check(w.Close())
	}
}

func TestKillsLoseNothingThatWasPut(t *testing.T) {
	dir, random, safe := t.TempDir(), rand.New(rand.NewPCG(4, 4)), 0
	for range 10 {
		victim := exec.Command(must(os.Executable()))
		victim.Env, victim.Stderr = append(os.Environ(), victimVariable+"="+dir), os.Stderr
		out := bufio.NewReader(must(victim.StdoutPipe()))
		check(victim.Start())
		must(fmt.Fscanln(out, &safe))
		time.Sleep(time.Duration(random.IntN(40_000)) * time.Microsecond)
		check(victim.Process.Kill())
		for err := error(nil); err == nil; {
			_, err = fmt.Fscanln(out, &safe)
		}
		_ = victim.Wait() // it was killed
		games := must(Open(dir)).Games()
		if games < safe {
			t.Fatalf("%d games were put, but %d are there", safe, games)
		}
		wantGames(t, dir, games)
	}
	fill(t, dir, safe+2)
	undisturbed := t.TempDir()
	fill(t, undisturbed, safe+2)
	if !maps.Equal(contents(dir), contents(undisturbed)) {
		t.Error("the folder differs from an undisturbed one")
	}
}
