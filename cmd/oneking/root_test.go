package main

import (
	"bytes"
	"context"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// runApp runs a command line in this process.
func runApp(t *testing.T, args ...string) (status int, stdout, stderr string) {
	t.Helper()
	var out, errOut bytes.Buffer
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	status = newApp(ctx, stop, strings.NewReader(""), &out, &errOut).run(ctx, args)
	return status, out.String(), errOut.String()
}

func TestEveryCommandHasAnExample(t *testing.T) {
	eachCommand(newApp(t.Context(), nil, nil, nil, nil).root(), func(cmd *cobra.Command) {
		path := cmd.CommandPath()
		status, help, _ := runApp(t, append(strings.Fields(path)[1:], "--help")...)
		if _, examples, _ := strings.Cut(help, "Examples:"); status != 0 || !strings.Contains(cmd.Example, path) || !strings.Contains(examples, path) {
			t.Errorf("the help of %q has no example of it (status %d)", path, status)
		}
	})
}
