package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/internal/input"
)

func TestEndings(t *testing.T) {
	registered := commands
	defer func() { commands = registered }()
	for _, c := range []struct {
		run     func(*app) error
		status  int
		message string
	}{
		{func(*app) error { return errors.New("no room") }, 1, "oneking: no room\n"},
		{func(*app) error { return fmt.Errorf("f: %w", input.Errorf("bad")) }, 2, "oneking: f: bad\n"},
		{func(*app) error { panic("bug") }, 1, "oneking: internal error: bug; please report it"},
		{func(a *app) error {
			a.interrupted.Store(true)
			return fmt.Errorf("playing: %w", context.Canceled)
		}, 130, "oneking: interrupted; finished work is kept: run the same command again"},
	} {
		commands = []func(*app) *cobra.Command{func(a *app) *cobra.Command {
			cmd := &cobra.Command{Use: "probe", RunE: func(*cobra.Command, []string) error { return c.run(a) }}
			resumable(cmd)
			return cmd
		}}
		status, _, stderr := runApp(t, "probe")
		if status != c.status || !strings.HasPrefix(stderr, c.message) || strings.Count(stderr, "\n") != 1 {
			t.Errorf("got %d and %q, want %d and %q", status, stderr, c.status, c.message)
		}
	}
}

func TestBinding(t *testing.T) {
	a := newApp(t.Context(), nil, nil, nil, new(bytes.Buffer))
	load := func(args ...string) error {
		cmd := &cobra.Command{}
		a.bind(cmd, "workers", "seed=dice")
		return errors.Join(cmd.ParseFlags(args), a.loadSettings(cmd))
	}
	if err := load("--dice", "1k"); err != nil || a.settings.Text("seed") != "1000" || a.settings.Given("workers") {
		t.Errorf("a renamed flag gives seed %q, error %v", a.settings.Text("seed"), err)
	}
	if err := load("--workers", "0"); !input.IsBad(err) {
		t.Errorf("no workers gives %v", err)
	}
}
