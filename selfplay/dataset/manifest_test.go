package dataset

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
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
	damagetest.WantBadInput(t, edit(`"version": 1`, `"version": 2`), path, "format version 2", "install a newer")
	damagetest.WantBadInput(t, edit(`"seed": 7`, `"seed": 8`), path, "its own check", "copy "+filepath.Join(dir, backupName))
	damagetest.WantBadInput(t, edit(text, ""), path, "is damaged")
	check(edit("\n", "\r\n"))

	check(os.Remove(path))
	_, err := Create(dir, testSpec())
	damagetest.WantBadInput(t, err, "it has no manifest.json; to restore it, copy")
	check(os.Rename(filepath.Join(dir, backupName), path))
	wantGames(t, dir, 2)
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
