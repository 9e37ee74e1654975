package stats

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func summarize(t *testing.T, pairs Counts, test *SPRT) Match {
	t.Helper()
	s, err := Summarize(pairs, test, 1)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestKnownMatches(t *testing.T) {
	data, err := os.ReadFile("testdata/match.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		var c Counts
		var test SPRT
		var want [6]float64
		if _, err := fmt.Sscan(row, &c[0], &c[1], &c[2], &c[3], &c[4], &test.NElo0, &test.NElo1,
			&want[0], &want[1], &want[2], &want[3], &want[4], &want[5]); err != nil {
			t.Fatal(err)
		}
		s := summarize(t, c, &test)
		for i, got := range []float64{s.Elo.Value, s.Elo.Low, s.Elo.High, *s.NElo, *s.LOS, *s.LLR} {
			if !(math.Abs(got-want[i]) <= 0.001) {
				t.Errorf("%v: figure %d is %.4f, want %.3f", c, i, got, want[i])
			}
		}
	}
}

func TestPairsWithoutSpreadGiveBounds(t *testing.T) {
	// 0 of 100 bounds a rate at 3.62%: a score of 96.38% is 570.0 Elo, and 51.81% is 12.6.
	for pairs, want := range map[Counts]string{
		{0, 0, 0, 0, 100}: "at least +570.0 (95%)",
		{100, 0, 0, 0, 0}: "at most -570.0 (95%)",
		{0, 0, 100, 0, 0}: "+0.0 (95%: -12.6 to +12.6)",
		{0, 0, 0, 100, 0}: "+190.8 (95%: +166.5 to +199.3)",
		{0, 0, 1, 0, 99}:  "+919.5 (95%: at least +729.9)",
		{1, 0, 0, 0, 1}:   "+0.0 (95%: no bound)",
	} {
		s := summarize(t, pairs, nil)
		if got := s.Elo.String(); got != want || len(s.Notes) == 0 {
			t.Errorf("%v: %s with notes %q, want %s with a note", pairs, got, s.Notes, want)
		}
	}
}

// eachTally calls f with every non-empty tally made of a few extreme counts.
func eachTally(f func(Counts)) {
	sizes := []int64{0, 1, 40, 1e6}
	for code := 1; code < 1<<10; code++ {
		var c Counts
		for i := range c {
			c[i] = sizes[code>>(2*i)&3]
		}
		f(c)
	}
}

func TestFiguresAreFiniteAndSymmetric(t *testing.T) {
	eachTally(func(c Counts) {
		s := summarize(t, c, &SPRT{-2, 25})
		if _, err := json.Marshal(s); err != nil {
			t.Fatalf("%v: %v", c, err)
		}
		other := summarize(t, Counts{c[4], c[3], c[2], c[1], c[0]}, &SPRT{-25, 2})
		if math.Abs(*s.LLR+*other.LLR) > 1e-4*(1+math.Abs(*s.LLR)) {
			t.Errorf("%v: LLR %v for A, but %v for B", c, *s.LLR, *other.LLR)
		}
	})
}

func TestImpossibleTalliesAreRefused(t *testing.T) {
	for _, c := range []Counts{{}, {1, -1, 3, 0, 0}, {math.MaxInt64, 1, 0, 0, 0}} {
		if _, err := Summarize(c, nil, 1); !input.IsBad(err) {
			t.Errorf("%v: got %v, want bad input", c, err)
		}
	}
}
