package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var changes = flag.Int("changes", 40, "how many bytes TestChangedBytesAreNeverMisread changes")

// capped runs oneking with 2 GB of memory, and returns its output, its errors and its status.
func capped(t *testing.T, dir, args string) (string, string, int) {
	t.Helper()
	var errs strings.Builder
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "ulimit -d 2097152 && exec oneking "+args)
	cmd.Dir, cmd.Stderr = dir, &errs
	out, err := cmd.Output()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return string(out), errs.String(), cmd.ProcessState.ExitCode()
}

func TestChangedBytesAreNeverMisread(t *testing.T) {
	if testing.Short() {
		t.Skip("starts the program many times")
	}
	dir := t.TempDir()
	finishIn(t, dir, "selfplay --out games --games 40 --nodes 30 --opening random --seed 1 --weights material")
	finishIn(t, dir, "tune games --out net.weights --model nnue --epochs 1 --weights material")
	readers := [][2]string{
		{"games/games/000000.arrow", "data export games"},
		{"games/positions/000000.arrow", "data verify games"},
		{"games/manifest.json", "data info games --json"},
		{"net.weights", "eval startpos --weights net.weights --nodes 100"},
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, reader := range readers {
		path, args := filepath.Join(dir, reader[0]), reader[1]
		want, errs, status := capped(t, dir, args)
		data, err := os.ReadFile(path)
		if status != exitDone || err != nil {
			t.Fatalf("%s, undamaged: %s %v", args, errs, err)
		}
		write := func() {
			if err := os.WriteFile(path, data, 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for range *changes / len(readers) {
			at, change := random.IntN(len(data)), byte(1+random.IntN(255))
			data[at] ^= change
			write()
			got, errs, status := capped(t, dir, args)
			refused := status != exitDone && strings.Contains(got+errs, filepath.Base(path)) && !strings.Contains(errs, "goroutine ")
			if harmless := status == exitDone && got == want; !refused && !harmless {
				t.Errorf("%s, byte %d xor %d: status %d, %s", reader[0], at, change, status, errs)
			}
			data[at] ^= change
		}
		write()
	}
}

// The small disk is a tmpfs that only this script's own namespace can see.
const smallDiskScript = `
mount -t tmpfs -o size=256k tmpfs disk || exit 77
play="oneking selfplay --out disk/games --nodes 1 --max-plies 30 --opening random --seed 1 --weights material --games"
set -e
$play 100
! $play 3000 2>full.txt || exit 1
oneking data verify disk/games
mount -o remount,ro disk
! $play 3000 2>read-only.txt || exit 1
oneking data export disk/games >kept.txt
mount -o remount,rw,size=16m disk
$play 3000
oneking data export disk/games >all.txt
`

func TestFullAndReadOnlyDisksKeepEarlierWork(t *testing.T) {
	if exec.Command("unshare", "-rm", "true").Run() != nil {
		t.Skip("unshare cannot make a mount namespace here")
	}
	dir := t.TempDir()
	cmd := exec.CommandContext(t.Context(), "unshare", "-rm", "sh", "-c", "mkdir disk"+smallDiskScript)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() == 77 {
		t.Skip("cannot mount a tmpfs here")
	} else if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	read := func(name string) string {
		data, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file fails below
		return string(data)
	}
	if !strings.Contains(read("full.txt"), "the disk is full") || !strings.Contains(read("read-only.txt"), "read-only") {
		t.Errorf("messages %q and %q", read("full.txt"), read("read-only.txt"))
	}
	kept, all := read("kept.txt"), read("all.txt")
	if strings.Count(kept, " moves ") < 100 || strings.Count(all, " moves ") != 3000 {
		t.Errorf("%d games kept, and %d in the end", strings.Count(kept, " moves "), strings.Count(all, " moves "))
	}
	for line := range strings.Lines(kept) {
		if !strings.Contains(all, line) {
			t.Errorf("lost the game %s", line)
		}
	}
}
