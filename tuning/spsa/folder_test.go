package spsa

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay"
)

// released returns the options of a run that 1a0d9da left "interrupted" or "finished".
func released(t *testing.T, stage string) Options {
	dir, archive := t.TempDir(), must(zip.OpenReader("testdata/1a0d9da.zip"))
	must(0, os.CopyFS(dir, archive))
	must(0, archive.Close())
	return Options{
		Out: filepath.Join(dir, stage), Pairs: 12, Lag: 4, Step: 5,
		Weights: must(eval.Load("material")), Limits: selfplay.Limits{Nodes: 150}, Setup: selfplay.Setup{MaxPlies: 120},
	}
}

func TestAReleasedRunEndsAsItWouldHave(t *testing.T) {
	got, want := must(Run(t.Context(), released(t, "interrupted"))), must(Run(t.Context(), released(t, "finished")))
	if got.Results != want.Results || string(must(os.ReadFile(got.File))) != string(must(os.ReadFile(want.File))) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAReleasedRunKeepsItsEditedValues(t *testing.T) {
	const edited = "lmr_base = 123\n"
	o := released(t, "finished")
	tuned := filepath.Join(o.Out, tunedName)
	must(0, os.WriteFile(tuned, []byte(edited), 0o600))
	must(Run(t.Context(), o))
	o = released(t, "finished")
	must(0, os.Remove(format.Path(o.Out)))
	if _, err := Run(t.Context(), o); !input.IsBad(err) {
		t.Errorf("a folder without its state gave %v", err)
	}
	if text := string(must(os.ReadFile(tuned))); text != edited {
		t.Errorf("the edited file now holds %q", text)
	}
}
