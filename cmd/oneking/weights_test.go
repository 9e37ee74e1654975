package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

func TestWeightsFromOtherRulesWarn(t *testing.T) {
	w, err := eval.NewLinear(make([]int16, eval.NumFeatures), rules.Ko)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "ko.weights")
	if err := os.WriteFile(path, w.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	for r, want := range map[rules.Rules]bool{rules.Ko: false, rules.Standard: true} {
		var stderr bytes.Buffer
		_, err := newApp(t.Context(), nil, nil, nil, &stderr).loadWeights(path, r)
		if err != nil || strings.HasPrefix(stderr.String(), "warning: ") != want {
			t.Errorf("under %s: error %v, and %q", r, err, &stderr)
		}
	}
}
