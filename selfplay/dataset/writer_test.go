package dataset

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

func TestExtendingGivesTheFilesOfOneRun(t *testing.T) {
	stepwise, atOnce := t.TempDir(), t.TempDir()
	fill(t, stepwise, 6)
	plan := fill(t, stepwise, 13)
	if want := (Plan{Missing: []Range{{6, 2}, {8, 4}, {12, 1}}, Have: 6}); !reflect.DeepEqual(plan, want) {
		t.Errorf("plan %+v, want %+v", plan, want)
	}
	fill(t, atOnce, 13)
	if !maps.Equal(contents(stepwise), contents(atOnce)) {
		t.Error("the folders differ")
	}
	if plan := fill(t, stepwise, 3); len(plan.Missing) != 0 || plan.Have != 3 {
		t.Errorf("a smaller count gave the plan %+v", plan)
	}
	wantGames(t, stepwise, 13)
	if _, err := os.Stat(filepath.Join(stepwise, journalName)); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the journal outlived its writer")
	}
}

func TestPutSkipsWhatIsThereAndRefusesGaps(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(dir, testSpec()))
	for _, r := range []Range{{4, 1}, {0, 2}, {0, 2}, {1, 3}, {0, 1}} {
		check(w.Put(playRange(r)))
	}
	for _, r := range []Range{{6, 1}, {5, 4}, {5, 0}} {
		if w.Put(playRange(r)) == nil {
			t.Errorf("%+v was accepted", r)
		}
	}
	check(w.Close())
	if err := w.Put(playRange(Range{5, 1})); !errors.Is(err, errClosed) {
		t.Errorf("a closed writer said %v", err)
	}
	wantGames(t, dir, 5)
}

func TestOtherSettingsAreNamed(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 2)
	before := contents(dir)
	for want, change := range map[string]func(*Spec){
		"seed is 7 there, 8 now":                        func(s *Spec) { s.Seed = 8 },
		"rules is standard there, ko now":               func(s *Spec) { s.Rules = rules.Ko },
		"engine is 1 there, 2 now":                      func(s *Spec) { s.Engine = "2" },
		"nodes is 100 there, 5 now":                     func(s *Spec) { s.Nodes = 5 },
		"start is startpos there, x now":                func(s *Spec) { s.Start = "x" },
		"opening is random there, sampled now":          func(s *Spec) { s.Opening = "sampled" },
		"material (abc) there, material (def) now":      func(s *Spec) { s.Weights[0].Hash = "def" },
		"max-plies is 60 there, not set now":            func(s *Spec) { s.Settings = nil },
		"margin is not set there, 3 now":                func(s *Spec) { s.Settings["margin"] = "3" },
		"holds the games of selfplay, not of match; ch": func(s *Spec) { s.Kind = KindMatch },
	} {
		spec := testSpec()
		change(&spec)
		_, err := Create(dir, spec)
		damagetest.WantBadInput(t, err, want)
		if spec.ID() == testSpec().ID() {
			t.Errorf("%s, yet the ID is the same", want)
		}
	}
	if !maps.Equal(before, contents(dir)) {
		t.Error("a refusal changed the folder")
	}

	same := testSpec()
	same.Weights[0].Name, same.ShardGames = "a/copy.json", 9
	w := must(Create(dir, same))
	if w.Spec().ShardGames != 4 || same.ID() != testSpec().ID() {
		t.Error("the weights' name and the shard size should decide nothing")
	}
	check(w.Close())
}

func TestForeignFoldersAreLeftAlone(t *testing.T) {
	for name, want := range map[string]string{"notes.txt": "is not empty", manifestName: "not a oneking dataset's manifest"} {
		dir := t.TempDir()
		check(os.WriteFile(filepath.Join(dir, name), []byte(`{"version": 3}`), 0o666))
		_, err := Create(dir, testSpec())
		damagetest.WantBadInput(t, err, want)
		if files := contents(dir); len(files) != 1 {
			t.Errorf("the folder now holds %v", slices.Sorted(maps.Keys(files)))
		}
	}
}

func TestOneWriterAtATime(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(dir, testSpec()))
	_, err := Create(dir, testSpec())
	damagetest.WantBadInput(t, err, "another oneking is writing")
	check(w.Close())
	check(must(Create(dir, testSpec())).Close())
}

func TestReadersNeedNotWait(t *testing.T) {
	dir := t.TempDir()
	w := must(Create(dir, testSpec()))
	check(w.Put(playRange(Range{0, 1})))
	early := must(Open(dir))
	manifest := contents(dir)[manifestName]

	var writers sync.WaitGroup
	for shard := range 3 {
		writers.Go(func() {
			for i := range 4 {
				check(w.Put(playRange(Range{4*shard + i, 1})))
			}
		})
	}
	for games := 0; games < 12; {
		d := must(Open(dir))
		if damages := must(d.Verify(t.Context(), ScanOptions{})); len(damages) > 0 {
			t.Error(damages)
			break
		}
		games = d.Games()
	}
	writers.Wait()
	if contents(dir)[manifestName] != manifest {
		t.Error("the manifest was rewritten for a shard")
	}
	check(w.Close())

	if got := must(early.Read(early.Shards()[0])); !reflect.DeepEqual(got, playRange(Range{0, 1})) {
		t.Errorf("a reader of a shard that has grown got %d games", len(got))
	}
	wantGames(t, dir, 12)
}
