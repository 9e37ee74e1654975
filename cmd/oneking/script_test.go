package main

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// programs are put on the PATH of scripts and of Go tests alike. A test file
// may add its own, such as a mock engine, from init.
var programs = map[string]func(){"oneking": main}

// scriptCommands extend the script language. A test file may add to them from init.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){"exits": exits}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

// TestScripts runs testdata/script/*.txtar; choose one with -run Scripts/NAME.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Cmds: scriptCommands, RequireUniqueNames: true, Setup: ownHome})
}

// ownHome gives a script a configuration folder, where --listen keeps its token.
func ownHome(env *testscript.Env) error {
	for _, variable := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		env.Setenv(variable, filepath.Join(env.WorkDir, ".home"))
	}
	return nil
}

// exits is `exits STATUS PROGRAM ARG...`: exec, with an exact exit status.
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM ARG...")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got := 0
	if err, exit := ts.Exec(args[1], args[2:]...), new(exec.ExitError); errors.As(err, &exit) {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}
