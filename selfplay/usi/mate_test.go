package usi

import (
	"bufio"
	"io"
	"regexp"
	"strings"
	"testing"
)

const mateInThree = "position sfen 7K1/9/6P2/8P/9/9/9/9/9 b 2G 1\n"

func TestGoMate(t *testing.T) {
	for script, want := range map[string]string{
		mateInThree + "go mate 600000":                           `^info nodes.*\ncheckmate G\*\w\w \w{4} G\*\w\w\n$`,
		mateInThree + "go mate 600000 nodes 2":                   `\ncheckmate timeout\n$`,
		"position sfen 8K/9/9/9/9/9/9/9/9 b P 1\ngo mate 600000": `\ncheckmate nomate\n$`,
		"position nonsense\ngo mate 100":                         `there is no position.*\ncheckmate nomate\n$`,
		mateInThree + "go mate soon":                             `skipped "soon"\n.*\ncheckmate [^\n]+\n$`,
		"go mate infinite\nstop\ngo depth 1":                     `\ncheckmate (timeout|nomate)\n(info.*\n)*bestmove \S+\n$`,
	} {
		if got := answers(t, script); !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s\ngot:\n%s\nwant: %s", script, got, want)
		}
	}
}

func TestInfiniteMateNeedsNoStop(t *testing.T) {
	commands, host := io.Pipe()
	replies, out := io.Pipe()
	go func() { out.CloseWithError(Serve(t.Context(), commands, out, testOptions)) }()
	if _, err := io.WriteString(host, mateInThree+"go mate infinite\n"); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewScanner(replies)
	for lines.Scan() && strings.HasPrefix(lines.Text(), "info") {
	}
	if !strings.HasPrefix(lines.Text(), "checkmate G*") {
		t.Errorf("the answer is %q", lines.Text())
	}
	_ = host.Close()
}
