package eval

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

func readFixture(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err == nil && strings.HasSuffix(path, ".gz") {
		var z *gzip.Reader
		if z, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(z)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// These files stand for what users have stored. Never make them again: they must
// go on opening, and meaning the same.
func TestStoredWeightsKeepTheirMeaning(t *testing.T) {
	positions := [...]string{
		"startpos",
		"l3p2nl/1KPgg2s1/ppNpPp1pp/2b6/7r1/P2s5/1P3P1PP/L1S1R1S2/3G1G1NL b 2Pbn2p 1",
		"l1r2g3/1Pg4sl/p2p1+Snpp/2N3p2/1p7/4n4/P2P1PPPP/SK1S2GR1/L1+p1G2NL b P2b3p 1",
	}
	for path, want := range map[string][len(positions)]int{
		"testdata/v1-linear.weights":  {250, -1442, -2704},
		"testdata/v1-nnue.weights.gz": {201, 590, 164},
		"testdata/v2-nnue.weights.gz": {-25, 93, -247},
	} {
		w, err := Parse(path, readFixture(t, path))
		if err != nil {
			t.Fatal(err)
		}
		var got [len(positions)]int
		for i, position := range positions {
			g, err := rules.ParseGame(position, rules.Ko)
			if err != nil {
				t.Fatal(err)
			}
			got[i] = w.Evaluate(g.Position())
		}
		if got != want || w.Warning(rules.Ko) != "" || w.Warning(rules.Standard) == "" {
			t.Errorf("%s gives %v under %v, want %v under ko", path, got, w.rules, want)
		}
	}
}

func TestStoredNetworksKeepTheirBytesAndHashes(t *testing.T) {
	first, second := readFixture(t, "testdata/v1-nnue.weights.gz"), readFixture(t, "testdata/v2-nnue.weights.gz")
	for hash, file := range map[string][]byte{
		fmt.Sprintf("%x", sha256.Sum256(first)):                            first,
		"a9f5b58e8957814fc5b0d886de6653f813a57ead81160ca8d811748b626c1a70": second,
	} {
		if w, err := Parse("f", file); err != nil || w.Hash() != hash || !bytes.Equal(w.Encode(), file) {
			t.Errorf("the network %.12s has changed, error %v", hash, err)
		}
	}
}

func TestBuiltInWeights(t *testing.T) {
	// Sente has won a rook for nothing.
	ahead, err := rules.ParseSFEN("lnsg1gsnl/7b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSG1GSNL b R 1", rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	for name, model := range map[string]string{"material": "linear", "linear": "linear", "NNUE": "nnue", "best": "nnue"} {
		w, err := Load(name)
		if err != nil {
			t.Fatal(err)
		}
		if value := w.Evaluate(&ahead); w.Model() != model || value < 1000 || w.Warning(rules.Standard) != "" {
			t.Errorf("%s: a %s model, to which a rook is worth %d", name, w.Model(), value)
		}
	}
}
