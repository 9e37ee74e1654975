package usi

import (
	"slices"
	"testing"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func TestBudget(t *testing.T) {
	const ms = time.Millisecond
	for text, want := range map[string][2]time.Duration{ // the hard limit for Sente, then Gote
		"movetime 5":                                 {5 * ms, 5 * ms},
		"btime 0 wtime 0 byoyomi 5 movetime 5":       {5 * ms, 5 * ms},
		"btime 0 wtime 0 byoyomi 1000":               {950 * ms, 950 * ms},
		"btime 25000 wtime 2500":                     {3000 * ms, 300 * ms},
		"btime 25000 wtime 100 binc 7 winc 900":      {3021 * ms, 950 * ms},
		"btime 0 wtime 1 binc 1000 winc 1000":        {950 * ms, 951 * ms},
		"btime 0 wtime -40 binc 100 winc 0":          {50 * ms, ms},
		"btime -900 wtime -2000 binc 1000 winc 1000": {50 * ms, ms},
		"btime -500 wtime 0 byoyomi 1000":            {450 * ms, 950 * ms},
		"movetime 0":                                 {ms, ms},
		"nodes 100":                                  {0, 0},
		"infinite movetime 5":                        {0, 0},
		"":                                           {defaultTime, defaultTime},
	} {
		c, problems := parseGo(text)
		_, sente := c.budget(rules.Sente)
		_, gote := c.budget(rules.Gote)
		if got := [2]time.Duration{sente, gote}; got != want || problems != nil {
			t.Errorf("go %s: %v and %q, want %v", text, got, problems, want)
		}
	}
}

func TestReadInfo(t *testing.T) {
	before := Reply{Score: 1, HasScore: true, Depth: 1, Nodes: 1}
	for text, want := range map[string]Reply{
		"depth 7 seldepth 12 score cp -35 nodes 900 pv 7g7f": {0, -35, true, 7, 900},
		"wdl 1 2 3 mood good score cp 8 cp 4 ebf":            {0, 8, true, 1, 1},
		"depth 9 score mate 9 lowerbound nodes 70":           {0, 1, true, 1, 70},
		"score cp -300 upperbound":                           before,
		"score mate + lowerbound":                            before,
		"score cp 8 string lowerbound":                       {0, 8, true, 1, 1},
		"score mate 3":                                       {0, engine.Mate - 3, true, 1, 1},
		"score mate -2":                                      {0, 2 - engine.Mate, true, 1, 1},
		"score mate 0":                                       {0, engine.Mate, true, 1, 1},
		"score mate +0":                                      {0, engine.Mate, true, 1, 1},
		"score mate -0":                                      {0, -engine.Mate, true, 1, 1},
		"score mate +":                                       {0, 1, false, 1, 1},
		"score cp 99999 depth 4000":                          {0, maxCentipawns, true, 255, 1},
		"depth 9 score cp 5 multipv 2":                       before,
		"string depth 9 score cp 5":                          before,
		"depth deep nodes":                                   before,
	} {
		got := before
		if got.readInfo(text); got != want {
			t.Errorf("info %s: got %+v, want %+v", text, got, want)
		}
	}
}

func TestScoresRoundTrip(t *testing.T) {
	for _, score := range []int{0, -120, engine.Mate - 1, 6 - engine.Mate} {
		var r Reply
		if r.readInfo("score " + scoreText(score)); !r.HasScore || r.Score != score {
			t.Errorf("%d is sent as %q, and read as %d", score, scoreText(score), r.Score)
		}
	}
}

func TestAButtonIsSentNoValue(t *testing.T) {
	declared := declaredOptions{}
	declared.add("name Clear Hash type button")
	declared.add("name Book type string default a.db")
	for _, c := range [][3]string{
		{"clear hash", "", "setoption name Clear Hash\n"},
		{"Clear Hash", "true", "setoption name Clear Hash\n"},
		{"Clear Hash", "false", ""},
		{"Book", "", "setoption name Book value <empty>\n"},
	} {
		if line, err := declared.setOption(c[0], c[1]); line != c[2] || (err != nil) != (line == "") {
			t.Errorf("%s=%s gives %q, %v", c[0], c[1], line, err)
		}
	}
}

func TestSplitWords(t *testing.T) {
	for command, want := range map[string][]string{
		`  a  b `:                         {"a", "b"},
		`"C:\My Engines\e.exe" --x='a b'`: {`C:\My Engines\e.exe`, "--x=a b"},
		`e "" "it's"`:                     {"e", "", "it's"},
		`e "open`:                         nil,
		` `:                               nil,
	} {
		if got, err := splitWords(command); !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%s: got %q, %v", command, got, err)
		}
	}
}

func FuzzReadInfo(f *testing.F) {
	f.Add("depth 7 multipv 1 score cp -35 nodes 900 pv 7g7f")
	f.Add("score mate -9223372036854775808 string x")
	f.Fuzz(func(t *testing.T, text string) {
		var r Reply
		r.readInfo(text)
		if r.Score < -engine.Mate || r.Score > engine.Mate || r.Depth < 0 || r.Depth > 255 || r.Nodes < 0 {
			t.Errorf("%+v does not fit a dataset", r)
		}
	})
}
