package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/configs"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/selfplay/cluster"
)

// app holds the input, output and settings that commands share. Its printing methods
// are safe for concurrent use.
type app struct {
	stdin    io.Reader // a waiting read ends when the command is stopped
	stdout   *output
	json     bool
	quiet    bool
	settings *configs.Settings // for commands that called bind

	meter       *meter
	cluster     *cluster.Coordinator // once host has started one
	bindings    map[*cobra.Command]*binding
	started     bool // the command line was accepted
	interrupted atomic.Bool
}

func newApp(ctx context.Context, stop func(), stdin io.Reader, stdout, stderr io.Writer) *app {
	m := newMeter(stderr)
	return &app{
		stdin:    contextReader(ctx, stdin),
		stdout:   &output{to: stdout, meter: m, stop: stop},
		meter:    m,
		bindings: map[*cobra.Command]*binding{},
	}
}

// printf prints a result. A failure to write stops the command, and is reported
// when it ends.
func (a *app) printf(format string, args ...any) { _, _ = fmt.Fprintf(a.stdout, format, args...) }

// printJSON prints a result as one line of JSON.
func (a *app) printJSON(result any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(result)
}

// printResult prints a result as JSON if --json is given, and otherwise the text.
func (a *app) printResult(result any, format string, args ...any) error {
	if a.json {
		return a.printJSON(result)
	}
	a.printf(format, args...)
	return nil
}

// note prints a line on standard error, unless --quiet is given.
func (a *app) note(format string, args ...any) {
	if !a.quiet {
		a.meter.printLine(fmt.Sprintf(format, args...))
	}
}

// warn prints a line on standard error, even with --quiet.
func (a *app) warn(format string, args ...any) {
	a.meter.printLine("warning: " + fmt.Sprintf(format, args...))
}

// progress shows how far long work has come. It is cheap enough to call for
// every game, and the display clears itself before other output.
func (a *app) progress(s progress.Step) {
	if !a.quiet {
		a.meter.update(s)
	}
}

// reporter passes a package's steps and messages to standard error.
func (a *app) reporter() progress.Reporter {
	return progress.Reporter{
		OnStep:    a.progress,
		OnNote:    func(text string) { a.note("%s", text) },
		OnWarning: func(text string) { a.warn("%s", text) },
	}
}

// output is standard output. Its first failure stops the command.
type output struct {
	to    io.Writer
	meter *meter
	stop  func()
	mu    sync.Mutex
	err   error
}

func (o *output) Write(p []byte) (n int, err error) {
	o.meter.clear()
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err != nil {
		return 0, o.err
	}
	if n, err = o.to.Write(p); err != nil {
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		o.err = fmt.Errorf("cannot write to standard output, so the results there are incomplete: %w", err)
		o.stop()
	}
	return n, o.err
}

func (o *output) failure() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.err
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// contextReader returns a reader of r that fails once ctx is done. It leaves r
// alone until the first read, since a background job that reads its terminal
// is suspended.
func contextReader(ctx context.Context, r io.Reader) io.Reader {
	open := sync.OnceValue(func() io.Reader {
		out, in := io.Pipe()
		context.AfterFunc(ctx, func() { in.CloseWithError(ctx.Err()) })
		go func() {
			_, err := io.Copy(in, r)
			in.CloseWithError(err)
		}()
		return out
	})
	return readerFunc(func(p []byte) (int, error) { return open().Read(p) })
}
