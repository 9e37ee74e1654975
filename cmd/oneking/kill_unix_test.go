//go:build unix

package main

import (
	"crypto/sha256"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 2, "how often TestKilledWorkResumes kills each command")

// commandIn returns oneking with space-separated arguments, to run in a folder.
func commandIn(t *testing.T, dir, args string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "oneking", strings.Fields(args)...)
	cmd.Dir = dir
	return cmd
}

func finishIn(t *testing.T, dir, args string) {
	t.Helper()
	if out, err := commandIn(t, dir, args).CombinedOutput(); err != nil {
		t.Fatalf("oneking %s: %v\n%s", args, err, out)
	}
}

// outputHashes returns the hash of every shard and weights file under a folder.
func outputHashes(t *testing.T, dir string) map[string]string {
	t.Helper()
	hashes := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err != nil || ext != ".arrow" && ext != ".weights" {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		hashes[path] = fmt.Sprintf("%x", sha256.Sum256(data))[:12]
		return err
	})
	if err != nil || len(hashes) == 0 {
		t.Fatalf("%d files made, error %v", len(hashes), err)
	}
	return hashes
}

// killAfter reports whether the command was still running when it was killed.
func killAfter(t *testing.T, cmd *exec.Cmd, delay time.Duration) bool {
	t.Helper()
	var output strings.Builder
	cmd.Stderr = &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(delay, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil && cmd.ProcessState.Exited() {
		t.Fatalf("%s: %v\n%s", cmd, err, &output)
	}
	return !cmd.ProcessState.Exited()
}

func TestKilledWorkResumes(t *testing.T) {
	if testing.Short() {
		t.Skip("repeats whole commands")
	}
	games := t.TempDir()
	finishIn(t, games, "selfplay --out . --games 200 --nodes 30 --opening random --seed 1 --weights material")
	for name, args := range map[string]string{
		"selfplay": "selfplay --out out --games 6500 --nodes 1 --max-plies 16 --opening random --seed 1",
		"tune":     "tune " + games + " --out out.weights --force --model nnue --epochs 4 --weights material",
		"match":    "match best material --out out --pairs 30 --nodes 50 --opening random --seed 1",
		"study":    "study --out out --rules standard --rules ko --nodes 20 --nodes 40 --games 30 --theory-positions 40 --theory-nodes 100 --replicas 2 --weights linear --refit-games 10 --refit-pairs 2 --seed 1",
		"run":      "run --config tiny --out out --generations 2 --games 80 --nodes 40 --pairs 10 --seed 1",
	} {
		t.Run(name, func(t *testing.T) {
			undisturbed, began := t.TempDir(), time.Now()
			finishIn(t, undisturbed, args)
			took, want := time.Since(began), outputHashes(t, undisturbed)

			random := rand.New(rand.NewPCG(uint64(len(name)), 1))
			for killed := 0; killed < *kills; {
				// A second kill finds the command in the middle of resuming.
				dir := t.TempDir()
				for i := 0; i < 2 && killAfter(t, commandIn(t, dir, args), time.Duration(random.Float64()*float64(took))); i++ {
					killed++
				}
				finishIn(t, dir, args)
				got := outputHashes(t, dir)
				for _, path := range slices.Concat(slices.Collect(maps.Keys(want)), slices.Collect(maps.Keys(got))) {
					if got[path] != want[path] {
						t.Fatalf("after %d kills, %s has the hash %q, want %q", killed, path, got[path], want[path])
					}
				}
			}
		})
	}
}
