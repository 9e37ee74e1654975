package dataset

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/dataset/internal/damagetest"
)

func TestManifest(t *testing.T) {
	dir := t.TempDir()
	fill(t, dir, 2)
	path, text := filepath.Join(dir, manifestName), contents(dir)[manifestName]
	edit := func(old, replacement string) error {
		check(os.WriteFile(path, []byte(strings.ReplaceAll(text, old, replacement)), 0o666))
		_, err := Open(dir)
		if _, createErr := Create(dir, Spec{Kind: KindMatch}); err != nil && !reflect.DeepEqual(err, createErr) {
			t.Errorf("a reader said %q, but a writer %q", err, createErr)
		}
		return err
	}
	for _, harm := range []func() error{func() error { return os.Remove(path) }, func() error { return os.WriteFile(path, []byte("mine"), 0o666) }} {
		check(harm())
		wantDamage := Damage{Path: path, Cause: "only its spare copy can be read"}
		if damages := must(must(Open(dir)).Verify(t.Context(), ScanOptions{})); len(damages) != 1 || damages[0] != wantDamage {
			t.Errorf("got %v", damages)
		}
		fill(t, dir, 2)
		wantGames(t, dir, 2)
	}
	if files := contents(dir); files[manifestName] != text || files["manifest-damaged.json"] != "mine" {
		t.Errorf("the manifest was not restored, or the changed one was not kept")
	}

	check(os.Remove(store.SparePath(path)))
	damagetest.WantBadInput(t, edit(`"version": 1`, `"version": 2`), path, "format version 2", "install a newer")
	damagetest.WantBadInput(t, edit(`"seed": 7`, `"seed": 8`), path, "its own check")
	damagetest.WantBadInput(t, edit(text, ""), path, "is damaged")
	check(edit("\n", "\r\n"))
}

func TestFixtureAlwaysOpens(t *testing.T) {
	d := must(Open("testdata/v1"))
	if damages := must(d.Verify(t.Context(), ScanOptions{})); len(damages) > 0 {
		t.Fatal(damages)
	}
	var list bytes.Buffer
	check(d.Export(t.Context(), &list, ScanOptions{}))
	if want := input.Text(must(os.ReadFile("testdata/v1.txt"))); !bytes.Equal(list.Bytes(), want) {
		t.Errorf("the games are now\n%s", &list)
	}
	scores, depths := 0, 0
	for _, g := range must(readAll(t, d.Dir())) {
		for ply, score := range g.Scores {
			scores, depths = scores+int(max(score, -score)), depths+int(g.Depths[ply])
		}
	}
	if scores != 21100 || depths != 824 { // as polars sums them
		t.Errorf("the scores' sizes sum to %d, and the depths to %d", scores, depths)
	}
}
