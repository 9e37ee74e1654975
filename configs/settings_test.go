package configs

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
)

// A stage of its own keeps these tests apart from the real stages' defaults.
var (
	probeRounds = declare("probe.rounds", count(1, 1e9), "7", "a count")
	probeMaxGap = declare("probe.max-gap", number(0, 1), "0.25", "a number")
	probeLoud   = declare("probe.loud", toggle(), "false", "a switch")
	probeColour = declare("probe.colour", choice("red", "sea-green"), "red", "a choice")
	probeWait   = declare("probe.wait", duration(), "90s", "a span")
	probeSizes  = declare("probe.sizes", listOf(count(1, 1e9)), "1k;2k", "counts")
	probeLabels = declare("probe.labels", listOf(text("TEXT")), unset, "texts")
	probePath   = declare("probe.path", text("TEXT").named("DIR"), unset, "a text")
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func mustLoad(t *testing.T, from Sources) *Settings {
	t.Helper()
	s, err := Load(from)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func flagOf(key string, values ...string) Flag {
	return Flag{Key: key, Name: "--" + Key{Name: key}.Flag(), Values: values}
}

func wantRefusal(t *testing.T, from Sources, parts ...string) {
	t.Helper()
	_, err := Load(from)
	for _, part := range parts {
		if !input.IsBad(err) || !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want one line of bad input with %q", err, part)
		}
	}
}

func TestPrecedence(t *testing.T) {
	var from Sources
	check := func(rounds int, source source) {
		t.Helper()
		s := mustLoad(t, from)
		if probeRounds.get(s) != rounds || probeRounds.source(s) != source || probeRounds.given(s) != (source != fromDefault) {
			t.Errorf("got %d from %d, want %d from %d", probeRounds.get(s), probeRounds.source(s), rounds, source)
		}
		if probeMaxGap.get(s) != 0.25 || probeMaxGap.given(s) {
			t.Error("a neighbouring key lost its default")
		}
	}
	check(7, fromDefault)
	from.Config = write(t, "a.yaml", "probe: {rounds: 8}")
	check(8, fromFile)
	from.Environ = []string{"ONEKING_PROBE_ROUNDS=9", "ONEKING_PROBE_MAX_GAP="}
	check(9, fromVariable)
	from.Flags = []Flag{flagOf("probe.rounds", "3", "10")}
	check(10, fromFlag)
}

func TestFileBuildsOnPreset(t *testing.T) {
	plain := write(t, "Mine.yaml", "probe: {rounds: 8}")
	for _, name := range Presets() {
		want := mustLoad(t, Sources{Config: strings.ToUpper(name), Flags: []Flag{flagOf("probe.rounds", "8")}}).Tree()
		naming := write(t, "Mine.yaml", "preset: "+name+"\nprobe: {rounds: 8}")
		for _, from := range []Sources{
			{Config: plain, Preset: name},
			{Environ: []string{"ONEKING_CONFIG=" + plain}, Preset: name},
			{Config: naming, Preset: Presets()[len(Presets())-1]},
		} {
			if s := mustLoad(t, from); !reflect.DeepEqual(s.Tree(), want) || s.Name() != "Mine" {
				t.Errorf("%+v gives %s: %v, want %v", from, s.Name(), s.Tree(), want)
			}
		}
	}
}

func TestKinds(t *testing.T) {
	s := mustLoad(t, Sources{Flags: []Flag{
		flagOf("probe.max-gap", "5E-1"), flagOf("probe.loud", "Yes"), flagOf("probe.colour", "Sea_Green"),
		flagOf("probe.wait", "1h 30m"), flagOf("probe.sizes", "100,400", "1k"), flagOf("probe.labels", "a,b; c"),
	}})
	got := fmt.Sprintf("%v %v %v %v %v %q %q", probeMaxGap.get(s), probeLoud.get(s), probeColour.get(s),
		probeWait.get(s) == 90*time.Minute, probeSizes.get(s), probeLabels.get(s), probePath.get(s))
	if want := `0.5 true sea-green true [100 400 1000] ["a,b" "c"] ""`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if err := probePath.missing(); !input.IsBad(err) || !strings.Contains(err.Error(), "--path DIR is needed") {
		t.Errorf("missing gives %v", err)
	}
	for _, c := range [][3]string{
		{"probe.loud", "maybe", "neither true nor false"},
		{"probe.colour", "blue", "red or sea-green"},
		{"probe.wait", "90", "like 90s"},
		{"probe.wait", "-1s", "like 90s"},
		{"probe.sizes", "1,500", "ambiguous"},
		{"probe.sizes", ";", "empty"},
		{"probe.path", " ", "--path is empty"},
		{"workers", "4097", "from 0 to 4096"},
	} {
		wantRefusal(t, Sources{Flags: []Flag{flagOf(c[0], c[1])}}, c[2])
	}
	wantRefusal(t, Sources{Flags: []Flag{flagOf("rules", "ko", "no-hand")}}, "--rules is given twice")
}

func TestWorkers(t *testing.T) {
	for variable, want := range map[string]string{"": fmt.Sprint(runtime.GOMAXPROCS(0), true), "0": "1 false", "3": "3 true"} {
		s := mustLoad(t, Sources{Environ: []string{"ONEKING_WORKERS=" + variable}})
		if got := fmt.Sprint(s.Workers(), s.PlaysLocally()); got != want {
			t.Errorf("workers %q gives %s, want %s", variable, got, want)
		}
	}
}

func TestVariables(t *testing.T) {
	s := mustLoad(t, Sources{Environ: []string{"ONEKING=x", "PATH=/bin", "ONEKING_PROBE_RONDS=1", "ONEKING_MAX_GAP=1", "ONEKING_QQQQQQQ="}})
	want := []string{
		"ONEKING_PROBE_RONDS is no setting, and is ignored: did you mean ONEKING_PROBE_ROUNDS?",
		"ONEKING_MAX_GAP is no setting, and is ignored: did you mean ONEKING_PROBE_MAX_GAP?",
		"ONEKING_QQQQQQQ is no setting, and is ignored: `oneking config` lists them all",
	}
	if !slices.Equal(s.Warnings(), want) {
		t.Errorf("warnings are %q, want %q", s.Warnings(), want)
	}
	wantRefusal(t, Sources{Environ: []string{"ONEKING_PROBE_ROUNDS=1.5"}}, "ONEKING_PROBE_ROUNDS: 1.5 has a fraction")
}

func TestSeedsReadBackExactly(t *testing.T) {
	for _, seed := range []uint64{0, 1<<53 - 1, 1<<53 + 1, math.MaxInt64, math.MaxUint64} {
		for name, form := range map[string]string{"a.yaml": "seed: %d", "a.toml": "seed = %d", "a.json": `{"seed": %d}`} {
			if got := mustLoad(t, Sources{Config: write(t, name, fmt.Sprintf(form, seed))}).givenSeed(); got == nil || *got != seed {
				t.Errorf("%s: seed %d reads as %d", name, seed, got)
			}
		}
	}
	if mustLoad(t, Sources{}).givenSeed() != nil {
		t.Error("there is a default seed")
	}
}

func TestOutputReadsBack(t *testing.T) {
	for _, path := range []string{"null", "010", `C:\runs\a`, "a: b # c", "two\nlines", "王", "~", strings.Repeat("long ", 40) + "x"} {
		s := mustLoad(t, Sources{Flags: []Flag{
			flagOf("probe.path", path), flagOf("probe.labels", path, "a,b"), flagOf("probe.max-gap", "1e-9"),
			flagOf("seed", "18446744073709551615"),
		}})
		asJSON, err := json.Marshal(s.Tree())
		if err != nil {
			t.Fatal(err)
		}
		for name, data := range map[string][]byte{"a.yaml": s.YAML(), "a.json": asJSON} {
			if again := mustLoad(t, Sources{Config: write(t, name, string(data))}); !reflect.DeepEqual(again.Tree(), s.Tree()) {
				t.Errorf("%s with %q reads back as %v", name, path, again.Tree())
			}
		}
	}
}

// The packages of these stages rely on the ranges that are checked here.
func TestAStagesNumbersAreInRange(t *testing.T) {
	for key, text := range map[string]string{
		"theory.positions": "-1", "theory.against": "-1", "theory.budget": "-1s", "theory.nodes": "0",
		"study.precision": "300", "study.focus-precision": "0", "study.games": "0", "study.setups": "queen", "study.screen-nodes": "0",
		"spsa.pairs": "0", "spsa.lag": "0", "spsa.step": "0", "spsa.rate": "2",
		"rescore.nodes": "0", "review.nodes": "0", "problems.nodes": "0", "diagnose.worst": "201", "tune.score-scale": "-1",
	} {
		if _, err := Load(Sources{Flags: []Flag{{Key: key, Values: []string{text}}}}); !input.IsBad(err) || !strings.Contains(err.Error(), key) {
			t.Errorf("%s %s: got %v", key, text, err)
		}
	}
}
