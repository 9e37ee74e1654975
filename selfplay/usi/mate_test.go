package usi

import (
	"io"
	"regexp"
	"testing"

	"github.com/onekingshogi/oneking/selfplay/engine/solver"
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
	newHost(t).expect(mateInThree+"go mate infinite", "checkmate G*")
}

func TestTheSolverIsKeptUntilItsSizeChanges(t *testing.T) {
	s, err := newServer(&output{to: io.Discard}, testOptions)
	if err != nil {
		t.Fatal(err)
	}
	var solvers []*solver.Solver
	for _, option := range []string{"USI_Hash value 1", "Threads value 2", "USI_Hash value 2"} {
		optionErr := s.setOption("name " + option)
		next, err := s.lazySolver()()
		if solvers = append(solvers, next); optionErr != nil || err != nil {
			t.Fatal(optionErr, err)
		}
	}
	if solvers[0] != solvers[1] || solvers[1] == solvers[2] {
		t.Errorf("the solvers are %p, %p and %p", solvers[0], solvers[1], solvers[2])
	}
}
