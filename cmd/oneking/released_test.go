package main

import (
	"archive/zip"
	"flag"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// releasedEngine is the signature in the archive's datasets.
const releasedEngine = "85935/1"

var everyStage = flag.Bool("every-stage", false, "resume released folders from every stage, not from a sample")

// enterArchive changes to a new folder that holds what a released binary
// made; see scripts/make-released-files.
func enterArchive(t *testing.T, name string) {
	t.Helper()
	archive, err := zip.OpenReader("testdata/" + name + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = archive.Close() }()
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", archive); err != nil {
		t.Fatal(err)
	}
}

// succeed runs oneking with space-separated arguments.
func succeed(t *testing.T, args string) (stdout, stderr string) {
	t.Helper()
	status, stdout, stderr := runApp(t, strings.Fields(args)...)
	if status != 0 {
		t.Fatalf("oneking %s: status %d\n%s", args, status, stderr)
	}
	return stdout, stderr
}

// storedGames is a dataset's engine, and its games as text.
type storedGames struct{ engine, text string }

// datasetsIn reads and verifies every dataset under a folder, by path from there.
func datasetsIn(t *testing.T, dir string) map[string]storedGames {
	t.Helper()
	all := map[string]storedGames{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		path := filepath.Join(dir, name)
		spec, found, err := dataset.RecordedSpec(path)
		if found {
			succeed(t, "data verify "+path)
			text, _ := succeed(t, "data export "+path)
			all[name] = storedGames{spec.Engine, text}
		}
		return err
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("%d datasets in %s, error %v", len(all), dir, err)
	}
	return all
}

func currentEngine(t *testing.T) string {
	t.Helper()
	succeed(t, "selfplay --out probe --games 1 --nodes 1 --max-plies 2 --weights material")
	return datasetsIn(t, "probe")["."].engine
}

func TestReleasedFilesOpen(t *testing.T) {
	enterArchive(t, "released-5739d40")
	text, err := os.ReadFile("games.txt")
	if err != nil {
		t.Fatal(err)
	}
	succeed(t, "data import games.txt --out imported")
	for _, dir := range []string{"games", "imported"} {
		if got := datasetsIn(t, dir)["."].text; got != string(text) {
			t.Errorf("%s holds\n%s\nwant\n%s", dir, got, text)
		}
	}
	succeed(t, "selfplay --out booked --opening book.db --games 1 --nodes 1 --max-plies 8 --seed 1")
	for args, want := range map[string]string{
		"report games --out page --json":                                     `"games":3,`,
		"tune games --out new.weights --iterations 1 --json":                 `"model":"linear"`,
		"eval startpos moves 7g7f --weights linear.weights --nodes 1 --json": `"model":"linear","value":-252,`,
		"eval startpos moves 7g7f --weights nnue.weights --nodes 1 --json":   `"model":"nnue","value":269,`,
		"config --config settings.yaml":                                      "refit-pairs: 3",
		"config --config run/config.yaml":                                    "balance-games: 6",
	} {
		if got, _ := succeed(t, args); !strings.Contains(got, want) {
			t.Errorf("oneking %s: no %s in\n%s", args, want, got)
		}
	}
	if got := datasetsIn(t, "booked")["."].text; !strings.Contains(got, "moves 6g6f ") && !strings.Contains(got, "moves 2h5h ") {
		t.Errorf("a game from the book opens with neither of its moves:\n%s", got)
	}
	if currentEngine(t) != releasedEngine {
		status, _, stderr := runApp(t, strings.Fields("selfplay --config small.yaml --out games --weights linear --opening sampled --max-plies 512 --nodes 50")...)
		if status != 2 || !strings.Contains(stderr, "engine is "+releasedEngine+" there") || len(datasetsIn(t, "games")) != 1 {
			t.Errorf("extending another engine's dataset: status %d, %s", status, stderr)
		}
	}
}

func TestReleasedFoldersResume(t *testing.T) {
	for i, c := range []struct {
		command, dir, flags string
		unfinished          string // the dataset that lacks games
		warning             string // about a figure that spans two engines
	}{
		{"run", "run", "", "", ""},
		{"run", "run", "--generations 3", "", "matches were played by 2 versions"},
		{"run", "run", "--generations 3 --network-from 3", "", "pool the games of 2 versions"},
		{"run", "run", "--balance-games 8", "balance", ""},
		{"run", "run-in-selfplay", "", "gen-002/data", "pool the games of 2 versions"},
		{"run", "run-in-match", "", "gen-001/match", "pool the games of 2 versions"},
		{"run", "run-in-balance", "", "balance", ""},
		{"study", "study", "", "", ""},
		{"study", "study", "--nodes 500 --nodes 20", "", releasedEngine + " played standard-500, ko-500"},
		{"study", "study", "--rules ko --games 8", "cells/ko-500", ""},
		{"study", "study-in-refit", "", "refit/standard/data", ""},
		{"study", "study-in-match", "", "refit/ko/match", releasedEngine + " played standard-500;"},
		{"study", "study-in-cell", "", "cells/ko-500", releasedEngine + " played standard-500;"},
	} {
		if i%4 != 0 && !*everyStage {
			continue
		}
		t.Run(c.dir+" "+c.flags, func(t *testing.T) {
			enterArchive(t, "released-5739d40")
			engine, before := currentEngine(t), datasetsIn(t, c.dir)
			upgraded := engine != releasedEngine
			args := c.command + " --config small.yaml --out " + c.dir + " " + c.flags
			stdout, stderr := succeed(t, args)
			after := datasetsIn(t, c.dir)
			if !strings.Contains(stdout, "openings sampled") {
				t.Errorf("it did not keep the openings that it began with:\n%s", stdout)
			}

			for name, old := range before {
				if name != c.unfinished && after[name] != old {
					t.Errorf("%s was finished, and has changed", name)
				}
			}
			if name := c.unfinished; name != "" {
				old, now, aside := before[name], after[name], name+"-engine-85935-1"
				if now.engine != engine || strings.Count(now.text, "\n") <= strings.Count(old.text, "\n") {
					t.Errorf("%s was not completed by this engine: %+v", name, now)
				}
				if upgraded && (after[aside] != old || !strings.Contains(stderr, filepath.Join(c.dir, aside))) {
					t.Errorf("the old games are not in %s, or the notes do not say so:\n%s", aside, stderr)
				}
				if !upgraded && !strings.HasPrefix(now.text, old.text) {
					t.Errorf("%s lost games that this engine played", name)
				}
			}
			mixed := upgraded && c.warning != ""
			if strings.Contains(stderr, "versions of the engine") != mixed || mixed && !strings.Contains(stderr, c.warning) {
				t.Errorf("two engines = %v, warning %q, but the notes are:\n%s", mixed, c.warning, stderr)
			}
			if again, _ := succeed(t, args); again != stdout || !maps.Equal(datasetsIn(t, c.dir), after) {
				t.Errorf("the same command again changed %v, or printed\n%s\nafter\n%s", slices.Sorted(maps.Keys(after)), again, stdout)
			}
		})
	}
}

func TestReleasedCommandsResumeAsTyped(t *testing.T) {
	for release, want := range map[string]struct{ best, opening string }{"5739d40": {"nnue", "sampled"}, "1a0d9da": {"nnue2", "theory"}} {
		t.Run(release, func(t *testing.T) {
			enterArchive(t, "typed-"+release)
			commands, err := os.ReadFile("commands.txt")
			if err != nil {
				t.Fatal(err)
			}
			before := datasetsIn(t, ".")
			for command := range strings.Lines(string(commands)) {
				stdout, _ := succeed(t, command)
				usesBest := strings.HasPrefix(command, "study") && !strings.Contains(command, "--weights linear")
				if !strings.Contains(stdout, "openings "+want.opening) || usesBest && !regexp.MustCompile(`Weights `+want.best+`\b`).MatchString(stdout) {
					t.Errorf("%sdid not go on with %v:\n%s", command, want, stdout)
				}
			}
			// The usual preset has changed since.
			if saved, err := os.ReadFile("study/config.yaml"); !regexp.MustCompile(`(?s)replicas: 0\b.*sensitivity: true`).Match(saved) {
				t.Errorf("the study went on with other settings (%v):\n%s", err, saved)
			}
			// A later generation has the defaults that the run began with.
			succeed(t, "run --out run --generations 2 --network-from 2 --epochs 1")
			record, err := os.ReadFile("run/gen-002/generation.json")
			for _, setting := range []string{`"tune.model": "nnue"`, `"tune.lookahead": "0.9"`, `"match.opening": "sampled"`, `"selfplay.games": "6"`} {
				if !strings.Contains(string(record), setting) {
					t.Errorf("the second generation lacks %s (%v)", setting, err)
				}
			}
			after := datasetsIn(t, ".")
			for name, old := range before {
				if after[name] != old && name != "run/balance" { // better weights get new balance games
					t.Errorf("%s was finished, and has changed", name)
				}
			}
		})
	}
}
