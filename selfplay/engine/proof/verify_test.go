package proof

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

// mateInThree stands for what users have stored. Never make it again.
//
//go:embed testdata/1a0d9da.proof
var mateInThree string

func TestAcceptsAProofAsEditorsSaveIt(t *testing.T) {
	for _, text := range []string{mateInThree, "\uFEFF# a comment\r\n\r\n" + strings.ReplaceAll(mateInThree, "\n", " \r\n")} {
		v, err := Verify(t.Context(), "p", strings.NewReader(text))
		if err != nil || v.Plies != 3 || v.Variations != 2 || v.Moves != 5 || len(v.Line) != 3 || v.Commented != (text != mateInThree) {
			t.Errorf("got %+v, %v", v, err)
		}
	}
}

func TestRefusesAChangedProofWithThePlace(t *testing.T) {
	for _, c := range [][3]string{
		{"2 2a1b G*2b\n", "", "p ends after line 7: the defence 2a1b is not answered after G*3b"},
		{"2a1b G*2b", "2a1b", "p:8: the game is not over after G*3b 2a1b"},
		{"2a1b G*2b", "2a1b G*5e", "p:8: G*5e gives no check after G*3b 2a1b"},
		{"2a1b G*2b", "2a1a G*2b", "p:8: the defence 2a1a is given twice"},
		{"2a1b G*2b", "2a2b G*2c", "p:8: illegal move 2a2b"},
		{"2 2a1b G*2b", "3 G*2b", "p:8: the winner has a second move"},
		{"2 2a1b", "7 2a1b", "p:8: expected a ply from 1 to 4"},
		{"plies 3", "plies 2", "p:7: the variation is longer than the 2 plies claimed"},
		{"plies 3", "plies 5", "it claims 5 plies, and its longest variation has 3"},
		{"sente\nmoves checks", "gote\nmoves any", "p:7: gote has not won"},
		{"6P2", "9", "the defence 2a3b is not answered"},
		{"proof 1", "proof 2", `p:1: the proof has version "2"`},
		{"rules standard\n", "", `p:2: expected "rules"`},
	} {
		_, err := Verify(t.Context(), "p", strings.NewReader(strings.Replace(mateInThree, c[0], c[1], 1)))
		if !input.IsBad(err) || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("with %q for %q: got %v, want %q", c[1], c[0], err, c[2])
		}
	}
}

func TestRefusesEveryCut(t *testing.T) {
	for n := range len(mateInThree) - 1 {
		if _, err := Verify(t.Context(), "p", strings.NewReader(mateInThree[:n])); !input.IsBad(err) {
			t.Errorf("the first %d bytes gave %v", n, err)
		}
	}
}

func TestUnmarkedUTF16IsToBeSavedAsUTF8(t *testing.T) {
	wide := strings.Join(strings.Split(mateInThree, ""), "\x00") + "\x00"
	if _, err := Verify(t.Context(), "p", strings.NewReader(wide)); !input.IsBad(err) || !strings.Contains(err.Error(), "save it as UTF-8") {
		t.Errorf("got %v", err)
	}
}
