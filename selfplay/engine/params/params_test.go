package params

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

func load(t *testing.T, text string) (engine.Params, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my.params")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

func TestFilesAsPeopleWriteThem(t *testing.T) {
	var want engine.Params
	if want.Set("lmr_pv", 7) != nil || want.Set("check_bonus", -20) != nil {
		t.Fatal("cannot set the parameters")
	}
	for _, text := range []string{
		string(Format(want)),
		"lmr_pv=7\ncheck_bonus=-20",
		"\ufeff# mine\r\n\r\n  LMR-PV : +7  # less\r\ncheck_bonus\t−20.0\r\n",
		"lmr_pv,7\n,\n\"check_bonus\";\"-20\";\n",
		"{\n  \"lmr_pv\": 7,\n  \"check_bonus\": -20\n}\n",
		"ｌｍｒ＿ｐｖ　＝　７\ncheck_bonus -20\n",
	} {
		if got, err := load(t, text); err != nil || got != want {
			t.Errorf("%q gives %v, %v", text, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"\nlmr_bsae = 7":           `my.params, line 2: the search has no parameter "lmr_bsae": did you mean lmr_base?`,
		"lmr_pv = 769":             "line 1: lmr_pv is 769: give 0 to 768",
		"lmr_pv = 7.5":             `lmr_pv is "7.5": give a whole number`,
		"futility_margin = 1,000":  `futility_margin is "1,000"`,
		"futility_margin = 1.000":  `futility_margin is "1.000"`,
		"lmr_pv = 7 lmr_base = 9":  `lmr_pv is "7 lmr_base = 9"`,
		"lmr_pv":                   `"lmr_pv" is not NAME = VALUE`,
		"lmr_pv = 7\nLMR_PV = 8\n": "line 2: lmr_pv is already set on line 1",
		"l\x00m\x00r\x00":          "line 1: this text is not UTF-8: save it as UTF-8",
		"# nothing\n":              "my.params sets no parameter",
	} {
		if _, err := load(t, text); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// The file stands for what users have stored. Never make it again.
func TestAReleasesFileKeepsItsValues(t *testing.T) {
	p, err := Load("testdata/1a0d9da.params")
	if got := [3]int{p.Get("lmr_pv"), p.Get("odds_base"), p.Get("lmr_odds")}; err != nil || got != [3]int{7, -500, 66} {
		t.Errorf("got %v, %v", got, err)
	}
}
