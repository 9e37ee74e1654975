//go:build unix

package cluster

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/work"
)

const (
	// roleVariable makes the test binary one of the processes that tests kill.
	roleVariable = "CLUSTER_TEST_ROLE"
	// serverVariable names a nats-server program to test with, in place of the embedded one.
	serverVariable = "CLUSTER_TEST_SERVER"
)

func init() { actRole = actAsProcess }

func actAsProcess() bool {
	role := os.Getenv(roleVariable)
	if role == "" {
		return false
	}
	released := make(chan struct{})
	go func() {
		for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
			close(released)
		}
		os.Exit(1) // the test has gone
	}()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	err := act(ctx, role, os.Args[1:], released)
	stop()
	fmt.Println("ended with", err)
	return true
}

func act(ctx context.Context, role string, args []string, released <-chan struct{}) error {
	say := func(text string) { fmt.Println(text) }
	switch role {
	case "server":
		must(listen(args[0], Access{}, progress.Reporter{}))
		say("Server is ready")
		<-ctx.Done()
		return nil
	case "coordinator":
		options := Options{Listen: args[0], Access: Access{URL: args[1]}, Heartbeat: quickBeat, Reporter: progress.Reporter{OnNote: say, OnWarning: say}}
		c := must(Start(ctx, options))
		defer c.Close()
		o := smallJob(args[2])
		o.Runner, o.OnStep = c, func(p progress.Step) { fmt.Printf("has %d games\n", p.Done) }
		_, err := selfplay.Run(ctx, o)
		return err
	}
	return runWorker(ctx, WorkerOptions{Access: Access{URL: args[0]}, Cores: 1, Reporter: progress.Reporter{OnNote: say, OnWarning: say}}, workerWith(args[1], released))
}

// workerWith returns a doer that has a fault: it fails or crashes at every
// task, or holds its nth until it is released.
func workerWith(fault string, released <-chan struct{}) doer {
	var tasks atomic.Int64
	return func(ctx context.Context, do work.Worker, task work.Task) ([]byte, error) {
		switch fault {
		case "fail":
			return nil, errors.New("the engine is on fire")
		case "crash":
			os.Exit(3)
		case fmt.Sprint("hold ", tasks.Add(1)):
			fmt.Println("holding", task)
			select {
			case <-released:
			case <-ctx.Done():
			}
		}
		return do(ctx, task)
	}
}

type process struct {
	log
	cmd    *exec.Cmd
	stdin  io.Writer
	exited chan struct{}
}

func spawn(t *testing.T, role string, args ...string) *process {
	return launch(t, role, must(os.Executable()), args...)
}

func launch(t *testing.T, role, program string, args ...string) *process {
	t.Helper()
	p := &process{cmd: exec.Command(program, args...), exited: make(chan struct{})}
	p.cmd.Env = append(os.Environ(), roleVariable+"="+role, "TMPDIR="+t.TempDir())
	p.cmd.Stdout, p.cmd.Stderr, p.stdin = &p.log, &p.log, must(p.cmd.StdinPipe())
	if err := p.cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.cmd.Wait() // most are killed
		close(p.exited)
	}()
	t.Cleanup(func() {
		if p.kill(); t.Failed() || strings.Contains(p.String(), "DATA RACE") {
			t.Errorf("%s %q said:\n%v", role, args, &p.log)
		}
	})
	return p
}

func (p *process) signal(s os.Signal) { _ = p.cmd.Process.Signal(s) }
func (p *process) release()           { fmt.Fprintln(p.stdin) }

func (p *process) kill() {
	p.signal(syscall.SIGKILL)
	<-p.exited
}

func spawnServer(t *testing.T, address string) (p *process, url string) {
	t.Helper()
	if program := os.Getenv(serverVariable); program != "" {
		host, port, _ := net.SplitHostPort(address)
		p = launch(t, "server", program, "-js", "-a", host, "-p", port, "-sd", t.TempDir())
	} else {
		p = spawn(t, "server", address)
	}
	p.await(t, "Server is ready")
	return p, "nats://" + address
}

// startWithServerProcess is a coordinator in this process, with a server in another.
func startWithServerProcess(t *testing.T, o Options) *testCoordinator {
	_, o.URL = spawnServer(t, unusedAddress())
	return startCoordinator(t, o)
}
