//go:build unix

package main

import (
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestServeAnswersUntilInterrupted(t *testing.T) {
	games := filepath.Join(t.TempDir(), "games")
	if out, err := exec.Command("oneking", "selfplay", "--out", games, "--games", "2", "--nodes", "10", "--seed", "1", "--rules", "ko").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	serve := exec.CommandContext(t.Context(), "oneking", "serve", games, "--listen", "127.0.0.1:0", "--search-time", "1h", "--json")
	out, _ := serve.StdoutPipe() // a failure shows in Start
	if err := serve.Start(); err != nil {
		t.Fatal(err)
	}
	var said struct {
		URL, Rules   string
		Games, Depth int
	}
	if err := json.NewDecoder(out).Decode(&said); err != nil {
		t.Fatal(err)
	}
	// The search is still running when the signal comes.
	for _, route := range []string{"setup", "analyse"} {
		answer, err := http.Post(said.URL+"api/"+route, "application/json", strings.NewReader(`{"position": "startpos", "lines": 1}`))
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = answer.Body.Close() }()
		if err := json.NewDecoder(answer.Body).Decode(&said); err != nil {
			t.Fatal(err)
		}
	}
	if said.Games != 2 || said.Rules != "ko" || said.Depth < 1 {
		t.Errorf("the server says %+v", said)
	}
	_ = serve.Process.Signal(os.Interrupt)
	if err := serve.Wait(); serve.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("it ended with %v", err)
	}
}
