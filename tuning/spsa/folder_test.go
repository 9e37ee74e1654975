package spsa

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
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

func TestAReleasedRunKeepsItsPathsAndGoesOn(t *testing.T) {
	for _, stage := range []string{"interrupted", "finished"} {
		o := released(t, stage)
		var was Result
		must(0, json.Unmarshal(must(os.ReadFile(filepath.Join(o.Out, resultName))), &was))
		got := must(Run(t.Context(), o))
		if got.Pairs != 12 || len(got.Parameters) != len(was.Parameters) || was.Pairs < 1 {
			t.Fatalf("%s: %d pairs and %d parameters, after %d and %d", stage, got.Pairs, len(got.Parameters), was.Pairs, len(was.Parameters))
		}
		for i, p := range was.Parameters {
			if now := got.Parameters[i]; now.Name != p.Name || !slices.Equal(now.Path[:len(p.Path)], p.Path) {
				t.Errorf("%s: %+v has become %+v", stage, p, now)
			}
		}
		must(0, os.Remove(filepath.Join(o.Out, resultName)))
		if again := must(Run(t.Context(), o)); !reflect.DeepEqual(again, got) {
			t.Errorf("%s: resumed again, it gives %+v, want %+v", stage, again, got)
		}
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
