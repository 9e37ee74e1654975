package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for began := time.Now(); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Since(began) > 30*time.Second {
			t.Fatalf("never: %s", what)
		}
	}
}

func TestNoEngineOutlivesItsMatch(t *testing.T) {
	const withHelper = `sleep 60 & echo $! $$ >pids; exec mock-engine `
	for _, c := range []struct {
		script string
		signal syscall.Signal
		status int
	}{
		{withHelper + "fair", 0, exitDone},
		{withHelper + "hang", syscall.SIGINT, exitInterrupted},
		{`echo $$ >pids; exec mock-engine hang`, syscall.SIGKILL, -1},
	} {
		cmd := exec.CommandContext(t.Context(), "oneking", "match", "material", "usi:sh -c '"+c.script+"'",
			"--pairs=1", "--nodes=50", "--workers=1", "--grace=1m")
		cmd.Dir = t.TempDir()
		read := func(name string) string {
			data, _ := os.ReadFile(filepath.Join(cmd.Dir, name)) // missing reads as empty
			return string(data)
		}
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		eventually(t, "the engine is asked to move", func() bool { return strings.Contains(read("mock.log"), "go nodes") })
		_ = cmd.Process.Signal(c.signal) // signal 0 does nothing
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != c.status || read("pids") == "" {
			t.Errorf("%s: the match ended with %v, and its engine had the ids %q", c.script, err, read("pids"))
		}
		for pid := range strings.FieldsSeq(read("pids")) {
			eventually(t, c.script+" leaves no process", func() bool {
				stat, err := os.ReadFile(fmt.Sprintf("/proc/%s/stat", pid))
				return err != nil || strings.Contains(string(stat), ") Z ")
			})
		}
	}
}

func TestSuspendedHostForfeitsNobody(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "oneking", "match", "material", "usi:mock-engine wait",
		"--pairs=1", "--nodes-a=50", "--tc-b=2", "--workers=1", "--grace=700ms")
	var out strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.TempDir(), &out, &out
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	eventually(t, "the engine is asked to move", func() bool {
		log, _ := os.ReadFile(filepath.Join(cmd.Dir, "mock.log")) // missing reads as empty
		return strings.Contains(string(log), "go btime")
	})
	stopErr := cmd.Process.Signal(syscall.SIGSTOP)
	time.Sleep(2800 * time.Millisecond) // past both the clock and the grace
	continueErr := cmd.Process.Signal(syscall.SIGCONT)
	time.Sleep(100 * time.Millisecond) // time for a timeout that comes too soon
	err := errors.Join(stopErr, continueErr, os.WriteFile(filepath.Join(cmd.Dir, "answer"), nil, 0o600), cmd.Wait())
	if err != nil || !strings.Contains(out.String(), "2 resignation") || strings.Contains(out.String(), "forfeit") {
		t.Errorf("the match ended with %v, and said:\n%s", err, &out)
	}
}

func TestTheHashTableIsInMemoryAtReadyok(t *testing.T) {
	t.Parallel()
	cmd := exec.CommandContext(t.Context(), "oneking", "usi")
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	fmt.Fprintln(in, "setoption name USI_Hash value 96\nisready")
	answer, readErr := bufio.NewReader(out).ReadString('\n')
	statm, statErr := os.ReadFile(fmt.Sprintf("/proc/%d/statm", cmd.Process.Pid))
	var size, resident int
	_, scanErr := fmt.Sscan(string(statm), &size, &resident)
	err := errors.Join(readErr, statErr, scanErr, in.Close(), cmd.Wait())
	if mb := resident * os.Getpagesize() >> 20; err != nil || answer != "readyok\n" || mb < 96 {
		t.Errorf("%d MB are in memory at the answer %q: %v", mb, answer, err)
	}
}
