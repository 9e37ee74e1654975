//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

// waitingShow is `oneking show -` after its first answer, waiting for more input.
type waitingShow struct {
	*exec.Cmd
	in     io.WriteCloser
	out    io.ReadCloser
	errOut strings.Builder
}

func startShow(t *testing.T, wrapper ...string) *waitingShow {
	t.Helper()
	args := append(wrapper, "oneking", "show", "--json", "-")
	s := &waitingShow{Cmd: exec.CommandContext(t.Context(), args[0], args[1:]...)}
	s.Stderr = &s.errOut
	s.in, _ = s.StdinPipe() // a failure shows in Start
	s.out, _ = s.StdoutPipe()
	if err := s.Start(); err != nil {
		t.Fatal(err)
	}
	s.ask(t)
	return s
}

func (s *waitingShow) ask(t *testing.T) {
	t.Helper()
	_, _ = io.WriteString(s.in, "startpos\n") // a failure shows as no answer
	if _, err := bufio.NewReader(s.out).ReadString('\n'); err != nil {
		t.Fatalf("no answer: %v", err)
	}
}

func (s *waitingShow) wantEnd(t *testing.T, status int, message string) {
	t.Helper()
	err := s.Wait()
	if s.ProcessState.ExitCode() != status || s.errOut.String() != message {
		t.Errorf("ended with %v and %q, want status %d and %q", err, s.errOut.String(), status, message)
	}
}

func TestSignalsStopCleanly(t *testing.T) {
	// Children inherit an ignored SIGHUP, as when the tests run under nohup, but not a caught one.
	hangups := make(chan os.Signal, 1)
	signal.Notify(hangups, syscall.SIGHUP)
	defer signal.Stop(hangups)
	for _, sig := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		s := startShow(t)
		_ = s.Process.Signal(sig)
		s.wantEnd(t, exitInterrupted, "oneking: interrupted\n")
	}
}

func TestNohupIsRespected(t *testing.T) {
	s := startShow(t, "nohup")
	_ = s.Process.Signal(syscall.SIGHUP)
	s.ask(t)
	s.ask(t)
	_ = s.in.Close()
	s.wantEnd(t, exitDone, "")
}

func TestClosedPipe(t *testing.T) {
	s := startShow(t)
	_ = s.out.Close()
	_, _ = io.WriteString(s.in, "startpos\n")
	s.wantEnd(t, exitFailed, "oneking: cannot write to standard output, so the results there are incomplete: broken pipe\n")
}
