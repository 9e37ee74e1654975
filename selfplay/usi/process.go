package usi

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

// exitWait is how long an engine gets to exit before it is killed.
const exitWait = 500 * time.Millisecond

// errPipeClosed means that the engine closed its end of a pipe.
var errPipeClosed = errors.New("the engine is gone")

// process is a running engine and its descendants.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr tailBuffer // to be read only once exited is closed
	// remarks holds the output that was no part of the protocol, since the engine was last ready or moved.
	remarks tailBuffer
	lines   <-chan line
	exited  chan struct{}
	closed  chan struct{}
}

func startProcess(words []string) (*process, error) {
	// Not cmd.StdoutPipe: Wait would close that while lines are still unread.
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = childOut.Close() }()
	p := &process{stdout: stdout, exited: make(chan struct{}), closed: make(chan struct{})}
	p.cmd = exec.Command(words[0], words[1:]...)
	p.cmd.Stdout, p.cmd.Stderr = childOut, &p.stderr
	p.cmd.SysProcAttr, p.cmd.WaitDelay = newProcessGroup(), exitWait/5
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		started := make(chan error)
		go p.supervise(started)
		err = <-started
	}
	if err != nil {
		_ = stdout.Close()
		return nil, err
	}
	p.lines = readLines(stdout, p.closed)
	return p, nil
}

// supervise runs the engine, and ends its descendants when it exits.
func (p *process) supervise(started chan<- error) {
	// Linux kills the child when the thread that started it ends, so keep that thread.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := p.cmd.Start(); err != nil {
		started <- err
		return
	}
	killDescendants := trackDescendants(p.cmd.Process.Pid)
	started <- nil
	_ = p.cmd.Wait() // the outcome is in ProcessState
	killDescendants()
	close(p.exited)
}

// exchange sends text. If each is not nil, it then passes it the engine's lines until
// it returns true. When ctx ends the engine is killed, since an engine that does not
// read its input could block the write for ever.
func (p *process) exchange(ctx context.Context, text string, each func(word, rest string) bool) error {
	defer context.AfterFunc(ctx, p.kill)()
	if _, err := io.WriteString(p.stdin, text+"\n"); err != nil {
		return errors.Join(errPipeClosed, context.Cause(ctx))
	}
	for each != nil {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case next, open := <-p.lines:
			if !open {
				return errors.Join(errPipeClosed, context.Cause(ctx))
			}
			if p.noteRemark(next.text); each(cutWord(next.text)) {
				return nil
			}
		}
	}
	return nil
}

// discardOutput drops lines that no request is waiting for, such as a second bestmove.
func (p *process) discardOutput() {
	for range len(p.lines) {
		<-p.lines
	}
}

func (p *process) kill() {
	_ = p.cmd.Process.Kill() // fails only if it has exited
	_ = p.stdin.Close()
}

// noteRemark keeps a line that may explain a failure. Many engines print their errors on standard output.
func (p *process) noteRemark(text string) {
	switch word, rest := cutWord(text); word {
	case "id", "option", "usiok":
	case "readyok", "bestmove":
		p.remarks = p.remarks[:0]
	case "info":
		if word, remark := cutWord(rest); word == "string" {
			fmt.Fprintln(&p.remarks, remark)
		}
	default:
		fmt.Fprintln(&p.remarks, text)
	}
}

// close waits up to exitWait for the engine to exit, and then kills it. For an error
// message, it returns how the engine ended, and a clause with what it said last, if anything.
func (p *process) close() (ending, lastWords string) {
	_ = p.stdin.Close()
	ending = "closed a pipe"
	select {
	case <-p.exited:
		ending = fmt.Sprintf("ended (%v)", p.cmd.ProcessState)
	case <-time.After(exitWait):
		p.kill()
		<-p.exited
	}
	p.readRemainingOutput()
	close(p.closed)
	_ = p.stdout.Close()
	if said := append(p.remarks.lastLines(), p.stderr.lastLines()...); len(said) > 0 {
		lastWords = " after saying " + strings.Join(said, ", ")
	}
	return ending, lastWords
}

// readRemainingOutput gives up after exitWait, since a descendant that was not killed may hold the pipe open.
func (p *process) readRemainingOutput() {
	for timeout := time.After(exitWait); ; {
		select {
		case next, open := <-p.lines:
			if !open {
				return
			}
			p.noteRemark(next.text)
		case <-timeout:
			return
		}
	}
}

// tailBuffer keeps the last kilobyte written to it.
type tailBuffer []byte

func (w *tailBuffer) Write(data []byte) (int, error) {
	const keep = 1024
	*w = append(*w, data...)
	*w = (*w)[max(0, len(*w)-keep):]
	return len(data), nil
}

// lastLines returns the last few lines, quoted.
func (w *tailBuffer) lastLines() (quoted []string) {
	const most = 3
	for line := range strings.Lines(string(*w)) {
		if line = strings.TrimSpace(line); line != "" {
			quoted = append(quoted, fmt.Sprintf("%.200q", line))
		}
	}
	return quoted[max(len(quoted)-most, 0):]
}
