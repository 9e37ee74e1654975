package configs

import (
	"bytes"
	"reflect"
	"testing"
)

func TestEveryPresetLoads(t *testing.T) {
	for _, name := range Presets() {
		if data, _ := presets.ReadFile("presets/" + name + ".yaml"); !bytes.HasPrefix(data, []byte("# ")) {
			t.Errorf("preset %s does not open with a comment on what it is for", name)
		}
		s := mustLoad(t, Sources{Config: name})
		if s.Name() != name {
			t.Errorf("preset %s is named %q", name, s.Name())
		}
		saved := mustLoad(t, Sources{Config: write(t, "config.yaml", string(s.YAML()))})
		if !reflect.DeepEqual(saved.Tree(), s.Tree()) {
			t.Errorf("preset %s reads back as %v, want %v", name, saved.Tree(), s.Tree())
		}
	}
}
