package statefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/internal/input"
)

func TestLoad(t *testing.T) {
	format, dir, saved := Format{"trial", 1}, t.TempDir(), struct{ Text string }{"a < b"}
	if found, err := format.Load(dir, &saved); found || err != nil {
		t.Fatalf("an empty folder gives %v, %v", found, err)
	}
	if err := format.Save(dir, saved); err != nil {
		t.Fatal(err)
	}
	text, _ := os.ReadFile(filepath.Join(dir, Name))
	for _, c := range []struct{ from, to, fault string }{
		{"\n", "\r\n", ""},
		{"a ", "c ", "does not match its checksum"},
		{`"version": 1`, `"version": 2`, "install a newer one"},
		{"trial", "other", "its format is not trial"},
		{"}", "", "is damaged"},
	} {
		if err := os.WriteFile(filepath.Join(dir, Name), []byte(strings.ReplaceAll(string(text), c.from, c.to)), 0o666); err != nil {
			t.Fatal(err)
		}
		var loaded struct{ Text string }
		_, err := format.Load(dir, &loaded)
		if c.fault == "" && (err != nil || loaded != saved) || c.fault != "" && (!input.IsBad(err) || !strings.Contains(err.Error(), c.fault)) {
			t.Errorf("with %q for %q: got %v, %v", c.to, c.from, loaded, err)
		}
	}
}
