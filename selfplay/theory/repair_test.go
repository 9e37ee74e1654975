package theory

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
)

func overwrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func withFlippedBit(content string) string {
	changed := []byte(content)
	changed[len(changed)/2] ^= 1
	return string(changed)
}

// wantRepaired checks that a folder has its former files, and that the damaged content is kept beside them.
func wantRepaired(t *testing.T, dir string, whole map[string]string, damaged string) {
	t.Helper()
	got := files(t, dir)
	if damaged != "" && !slices.Contains(slices.Collect(maps.Values(got)), damaged) {
		t.Error("the damaged file is gone")
	}
	maps.DeleteFunc(got, func(name, _ string) bool { return strings.Contains(name, "damaged") })
	if !maps.Equal(got, whole) {
		t.Errorf("the repaired theory differs: it has %v", slices.Sorted(maps.Keys(got)))
	}
}

func TestEachDamagedFileIsRepaired(t *testing.T) {
	o := quick(t, 35)
	grown(t, o)
	o.Line, o.Positions = "startpos moves 1i1h 1a1b 9i9h", 45
	grown(t, o)
	o.Line, o.Against, o.Positions = "", 30, 55
	grown(t, o)
	o.Against, o.Positions = 0, 65
	grown(t, o)
	whole := files(t, o.Out)
	for name, content := range whole {
		for _, damaged := range []string{withFlippedBit(content), content[:len(content)/2], ""} {
			if overwrite(t, filepath.Join(o.Out, name), damaged); damaged == "" {
				_ = os.Remove(filepath.Join(o.Out, name))
			}
			if theory, err := Load(o.Out); err != nil || theory.Positions() != o.Positions {
				t.Errorf("the spare copy of %s is not used: %v", name, err)
			}
			if _, growth, err := Grow(t.Context(), o); err != nil || growth.Nodes > 0 {
				t.Errorf("restoring %s took %d nodes: %v", name, growth.Nodes, err)
			}
			wantRepaired(t, o.Out, whole, damaged)
		}
		if name != manifestName {
			overwrite(t, filepath.Join(o.Out, name), "damaged")
			overwrite(t, filepath.Join(o.Out, store.SparePath(filepath.Dir(name))), "damaged")
			_, err := Load(o.Out)
			wantBad(t, err, name)
			grown(t, o)
			wantRepaired(t, o.Out, whole, "damaged")
		}
	}
}

// checkSoundPart checks that a part has searches from beyond the second shard, and that
// it lists each move of the whole theory with its score, or else admits to unlisted moves.
func checkSoundPart(t *testing.T, part, whole *Theory) {
	t.Helper()
	beyond := false
	for key, id := range part.graph.index {
		wholeID, found := whole.graph.index[key]
		if !found {
			t.Fatalf("the whole lacks %v", part.graph.path(id))
		}
		beyond = beyond || wholeID >= 2*shardSearches
		n, all := part.graph.nodes[id], whole.graph.nodes[wholeID]
		for _, e := range all.edges {
			if listed := n.find(e.move); listed != nil && listed.score != e.score || listed == nil && n.rest == noRest {
				t.Fatalf("after %v, %v is %+v, and was %+v", part.graph.path(id), e.move, listed, e)
			}
		}
	}
	if !beyond {
		t.Error("no search after the damaged shard is used")
	}
}

func TestOnlyTheDamagedShardIsSearchedAgain(t *testing.T) {
	o := quick(t, 2*shardSearches+200)
	o.Nodes = 1
	theory := grown(t, o)
	shards := theory.manifest.Shards
	whole, name := files(t, o.Out), shards[1].tables(1)[0].file
	overwrite(t, filepath.Join(o.Out, name), withFlippedBit(whole[name]))

	_, err := Load(o.Out)
	wantBad(t, err, name)
	sound, warning, err := LoadSound(o.Out)
	if err != nil || len(shards) < 3 || !strings.Contains(warning, name) || len(sound.manifest.Shards) != 1 {
		t.Fatalf("of %d shards: %q, %v", len(shards), warning, err)
	}
	checkSoundPart(t, sound, theory)
	if history := sound.History(); !slices.IsSortedFunc(history, func(a, b Milestone) int { return a.Positions - b.Positions }) {
		t.Errorf("the history goes beyond the sound part: %v", history)
	}

	// Where a replay fails, the sound part takes the theory's place.
	cut := filepath.Join(t.TempDir(), "cut")
	if err := errors.Join(os.CopyFS(cut, os.DirFS(o.Out)), must(openFolder(cut)).keepSound()); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(must(Load(cut)).graph.nodes, sound.graph.nodes) {
		t.Error("the theory that is cut down differs from its sound part")
	}

	// An interrupted repair resumes.
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	searches := 0
	o.OnStep = func(progress.Step) {
		if searches++; searches == 1000 {
			stop()
		}
	}
	if _, _, err := Grow(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if grown(t, o); searches < shardSearches || searches > shardSearches+maxRound {
		t.Errorf("the repair took %d searches", searches)
	}
	wantRepaired(t, o.Out, whole, withFlippedBit(whole[name]))
}

// released returns the options of a copy of a theory that 1a0d9da grew to 40 positions, and then against an opponent to 45.
func released(t *testing.T) Options {
	o := quick(t, 0)
	if err := os.CopyFS(o.Out, os.DirFS("testdata/1a0d9da")); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestAReleasedTheoryOpensAndGainsSpareCopies(t *testing.T) {
	o := released(t)
	o.Positions = 45
	before := files(t, o.Out)
	if grown(t, o); !maps.Equal(files(t, o.Out), before) {
		t.Error("its files changed")
	}
	overwrite(t, filepath.Join(o.Out, manifestName), "{")
	overwrite(t, filepath.Join(o.Out, "moves/000000-0045.arrow"), "damaged")
	if history := must(Load(o.Out)).History(); history[len(history)-1] != (Milestone{45, 332, "7g7f"}) {
		t.Errorf("its history is %v", history)
	}
	if entry, _ := must(Load(o.Out)).Probe(game("startpos")); entry.Value != 332 || entry.Low >= 332 || entry.High <= 332 {
		t.Errorf("its start has %+v", entry)
	}
}

func TestWhatCannotBeReplayedIsSetAsideAndGrownAnew(t *testing.T) {
	o := released(t)
	before, name := files(t, o.Out), "moves/000000-0045.arrow"
	before[name] = withFlippedBit(before[name])
	overwrite(t, filepath.Join(o.Out, name), before[name])
	var notes string
	o.OnWarning = func(text string) { notes += text }
	if n := grown(t, o).Positions(); n != 45 || !strings.Contains(notes, "cannot be replayed") {
		t.Errorf("%d positions, after the notes %q", n, notes)
	}
	if aside := files(t, filepath.Join(o.Out, damagedDir)); !maps.Equal(aside, before) {
		t.Errorf("set aside: %v", slices.Sorted(maps.Keys(aside)))
	}
}

func TestAManifestWithNoSoundCopyIsNamedAndLeftAlone(t *testing.T) {
	o := released(t)
	path, text := filepath.Join(o.Out, manifestName), files(t, o.Out)[manifestName]
	for words, damaged := range map[string]string{
		"does not match its checksum": strings.Replace(text, `"nodes": 300`, `"nodes": 400`, 1),
		"upgrade oneking":             strings.Replace(text, `"version": 1`, `"version": 4`, 1),
		"theory.json: file does not":  "",
	} {
		overwrite(t, path, damaged)
		if overwrite(t, store.SparePath(path), damaged); damaged == "" {
			overwrite(t, filepath.Join(o.Out, ".oneking"), "theory")
			_, _ = os.Remove(path), os.Remove(store.SparePath(path))
		}
		before := files(t, o.Out)
		_, _, err := Grow(t.Context(), o)
		if wantBad(t, err, words); !maps.Equal(files(t, o.Out), before) {
			t.Errorf("%s: the files changed", words)
		}
	}
}

// otherEngine is a signature that no build has.
const otherEngine = 1

// asVersion1 makes a theory's manifest that of a release whose engine searched differently.
func asVersion1(t *testing.T, theory *Theory) {
	t.Helper()
	m := theory.manifest
	m.Version, m.Spec.Engine, m.Shards = 1, otherEngine, slices.Clone(m.Shards)
	for i := range m.Shards {
		m.Shards[i].Engines = nil
	}
	if err := m.write(theory.Name()); err != nil {
		t.Fatal(err)
	}
}

func wantEngines(t *testing.T, dir string, want ...[]int64) {
	t.Helper()
	var got [][]int64
	m := must(Load(dir)).manifest
	for i := range m.Shards {
		got = append(got, m.engines(i))
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("the shards' engines are %v, want %v", got, want)
	}
}

func TestAnotherEnginesTheoryIsExtendedAndMended(t *testing.T) {
	o := quick(t, shardSearches+100)
	o.Nodes = 1
	begun := grown(t, o)
	asVersion1(t, begun)
	before := files(t, o.Out)
	if grown(t, o); !maps.Equal(files(t, o.Out), before) {
		t.Error("a theory that is large enough was changed")
	}

	o.Positions = 2*shardSearches + 100
	extended := grown(t, o)
	other, both := []int64{otherEngine}, []int64{otherEngine, thisEngine[0]}
	wantEngines(t, o.Out, other, both, thisEngine)
	for id, n := range begun.graph.nodes {
		for _, e := range n.edges {
			if kept := extended.graph.nodes[id].find(e.move); kept == nil || kept.score != e.score {
				t.Fatalf("position %d has lost the search of %v", id, e.move)
			}
		}
	}

	// This engine's own shard is restored exactly.
	whole, name := files(t, o.Out), extended.manifest.Shards[2].tables(2)[1].file
	overwrite(t, filepath.Join(o.Out, name), "damaged")
	grown(t, o)
	wantRepaired(t, o.Out, whole, "damaged")

	// One that the other engine had a part in is cut out, and the theory grows back.
	overwrite(t, filepath.Join(o.Out, extended.manifest.Shards[1].tables(1)[1].file), "damaged")
	var warnings string
	o.Positions, o.OnWarning = 0, func(text string) { warnings += text }
	if mended := grown(t, o); mended.Positions() != extended.Positions() || !strings.Contains(warnings, "another version of the engine") {
		t.Errorf("%d positions, after the warnings %q", mended.Positions(), warnings)
	}
	wantEngines(t, o.Out, other, thisEngine, thisEngine)
}
