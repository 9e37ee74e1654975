package eval

import (
	"bytes"
	"crypto/sha256"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

func TestFilesRoundTrip(t *testing.T) {
	for _, w := range []*Weights{randomLinear(t), randomNetwork(t), randomOfWidth(t, 100, false), randomWithAttacks(t)} {
		again, err := Parse("f", w.Encode())
		if err != nil || again.Hash() != w.Hash() || again.Model() != w.Model() || again.Width() != w.Width() || again.HasAttackInputs() != w.HasAttackInputs() {
			t.Fatalf("%s does not read back: %v", w.Model(), err)
		}
		if again.Warning(*w.rules) != "" || !strings.Contains(again.Warning(rules.NoHand), w.rules.String()) {
			t.Errorf("%s: wrong warnings", w.Model())
		}
	}
}

func TestOriginIsKeptButNotHashed(t *testing.T) {
	for _, w := range []*Weights{randomNetwork(t), randomWithAttacks(t)} {
		f := w.Network()
		f.Origin = `{"parent": "nnue2"}`
		told, err := f.Quantise(rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		again, err := Parse("f", told.Encode())
		if err != nil || again.Origin() != f.Origin || again.Hash() != w.Hash() {
			t.Errorf("attacks %v: the origin or the hash changed, error %v", f.Attacks, err)
		}
		f.Origin = strings.Repeat("x", maxOrigin+1)
		if _, err := f.Quantise(rules.Standard); err == nil {
			t.Error("an origin beyond the limit was taken")
		}
	}
}

func linearFile(weights string) string {
	return `{"format": "oneking-linear", "version": 1, "weights": {` + weights + `}}`
}

func TestLayoutOfAnEditedFileDoesNotMatter(t *testing.T) {
	plain, _ := Parse("f", []byte(linearFile(`"tempo": 10, "hand.pawn": 100`)))
	edited, err := Parse("f", []byte("\uFEFF\r\n"+linearFile("\"Hand.Pawn\": 1e2,\r\n\"board.rook\": 0, \"tempo\": 10.0")))
	if err != nil || edited.Hash() != plain.Hash() {
		t.Errorf("the weights differ, error %v", err)
	}
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	network, attacks := randomNetwork(t).Encode(), randomWithAttacks(t).Encode()
	resealed := func(at int, b byte) string {
		data := bytes.Clone(network[:len(network)-sha256.Size])
		data[at] = b
		sum := sha256.Sum256(data)
		return string(append(data, sum[:]...))
	}
	for _, c := range [][2]string{
		{"", "empty"},
		{"PK\x03\x04", "not oneking weights"},
		{`{"a": 1}`, "not oneking weights"},
		{"{\n\"format\":", "cut short or not valid JSON, at line 2"},
		{`{"format": "oneking-linear", "version": 3, "new": 1}`, "version is 3, newer"},
		{`{"format": "oneking-linear", "version": 1}`, `no "weights"`},
		{`{"format": "oneking-linear", "version": 1, "rules": "chess"}`, "unknown rule"},
		{`{"format": "oneking-linear", "version": 1, "rule": "ko"}`, `unknown key "rule"`},
		{linearFile(`"tempo": 1, "TEMPO": 2`), "given twice"},
		{linearFile(`"tempo": 1.5`), "whole number"},
		{linearFile(`"tempo": null`), "whole number"},
		{linearFile(`"tempo": 10001`), "within ±10000"},
		{string(network[:20]), "cut short"},
		{string(network[:len(network)-1]), "cut short"},
		{string(network) + "\n", "checksum"},
		{resealed(8, 3), "version is 3, newer"},
		{resealed(8, 0), "version is missing"},
		{resealed(8, 2), "cut short within its header"},
		{string(attacks[:len(attacks)-2]), "cut short: it has"},
		{string(attacks[:60]), "cut short within its header"},
		{resealed(16, 128), "by 128"},
		{resealed(19, 1), "by 32 to 512"},
		{resealed(101, 0x70), "beyond"},
	} {
		_, err := Parse("my.weights", []byte(c[0]))
		if !input.IsBad(err) || !strings.Contains(err.Error(), c[1]) || !strings.Contains(err.Error(), "my.weights") {
			t.Errorf("%.60q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestAnyChangedByteOfANetworkIsFound(t *testing.T) {
	testChangedBytes(t, randomNetwork(t).Encode())
	testChangedBytes(t, randomWithAttacks(t).Encode())
}

func testChangedBytes(t *testing.T, data []byte) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 250 {
		at, change := random.IntN(len(data)), byte(1+random.IntN(255))
		if trial < 64 {
			at = trial // all of the header
		}
		data[at] ^= change
		if _, err := Parse("f", data); !input.IsBad(err) {
			t.Fatalf("byte %d changed: got %v", at, err)
		}
		data[at] ^= change
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(linearFile(`"tempo": 10, "board.pawn": -1e2`)))
	f.Add([]byte(`{"format": "oneking-linear", "version": 1, "rules": "ko", "weights": {}}`))
	f.Add(randomNetwork(f).Encode()[:128])
	f.Add(randomWithAttacks(f).Encode()[:128])
	f.Fuzz(func(t *testing.T, data []byte) {
		w, err := Parse("f", data)
		if err != nil {
			if !input.IsBad(err) {
				t.Fatalf("%v is not marked as bad input", err)
			}
			return
		}
		if again, err := Parse("f", w.Encode()); err != nil || again.Hash() != w.Hash() {
			t.Fatalf("does not read back: %v", err)
		}
	})
}

func TestUnmarkedUTF16IsToBeSavedAsUTF8(t *testing.T) {
	wide := strings.Join(strings.Split(linearFile(`"tempo": 10`), ""), "\x00")
	for _, file := range []string{wide + "\x00", "\x00" + wide} {
		if _, err := Parse("f", []byte(file)); !input.IsBad(err) || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("%.10q: got %v", file, err)
		}
	}
	// Damaged networks have zero bytes too.
	for _, file := range [][]byte{bestFile[1:], make([]byte, 100)} {
		if _, err := Parse("f", file); !input.IsBad(err) || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%.10q: got %v", file, err)
		}
	}
}
