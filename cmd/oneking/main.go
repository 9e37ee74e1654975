package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

const (
	exitDone        = 0
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

func main() {
	ctx, stop := context.WithCancel(context.Background())
	a := newApp(ctx, stop, os.Stdin, os.Stdout, os.Stderr)
	store.Reporter = a.reporter().Once() // a command may read a folder several times
	a.watchSignals(stop)
	os.Exit(a.run(ctx, a.argsOrUSI(os.Args[1:], term.IsTerminal(int(os.Stdin.Fd())))))
}

// watchSignals calls stop at the first signal, and exits at a later one.
func (a *app) watchSignals(stop func()) {
	// A closed pipe becomes a write error. Ignoring the signal would do that
	// too, but child engines would inherit it.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		a.interrupted.Store(true)
		stop()
		// Shells and timeout(1) may deliver one signal twice, so repeats within a second are ignored.
		for first := time.Now(); time.Since(first) < time.Second; {
			<-signals
		}
		os.Exit(exitInterrupted)
	}()
}

// run runs one command line, and returns its exit status.
func (a *app) run(ctx context.Context, args []string) int {
	cmd, err := a.execute(ctx, args)
	a.meter.clear()
	status, message := a.exitStatus(cmd, err)
	if status != exitDone {
		a.meter.printLine("oneking: " + message)
	}
	return status
}

func (a *app) execute(ctx context.Context, args []string) (cmd *cobra.Command, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			a.started = true
			err = fmt.Errorf("internal error: %v; please report it with the command line and `oneking version`", cause)
		}
	}()
	defer a.leaveCluster()
	root := a.root()
	root.SetArgs(append([]string{}, args...)) // cobra reads nil as os.Args
	return root.ExecuteContextC(ctx)
}

func (a *app) exitStatus(cmd *cobra.Command, err error) (status int, message string) {
	switch writeErr := a.stdout.failure(); {
	case err != nil && a.interrupted.Load():
		message = "interrupted"
		if !errors.Is(err, context.Canceled) {
			message += ": " + err.Error()
		}
		if cmd != nil && cmd.Annotations[resumableAnnotation] != "" {
			message += "; finished work is kept: run the same command again to go on"
		}
		return exitInterrupted, message
	case writeErr != nil:
		return exitFailed, writeErr.Error()
	case err == nil:
		return exitDone, ""
	case input.IsBad(err):
		return exitBadInput, err.Error()
	case !a.started: // cobra refused the command line
		return exitBadInput, fmt.Sprintf("%s (see `%s --help`)", strings.TrimSpace(err.Error()), cmd.CommandPath())
	}
	return exitFailed, err.Error()
}
