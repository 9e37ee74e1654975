package dataset

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/onekingshogi/oneking/internal/input"
)

const (
	manifestName  = "manifest.json"
	formatName    = "oneking-dataset"
	formatVersion = 1

	maxManifestBytes = 512 << 20 // room for MaxShards entries
)

// A header is all of a manifest but its list of shards.
type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	Program string `json:"program"`
	Spec    Spec   `json:"spec"`
}

type manifest struct {
	header
	Shards []Shard `json:"shards"` // by rising number
}

// A manifest's last key holds the SHA-256 of all that comes before it, taken
// without the white space between values, so that new line ends change nothing.
const checkKey = `,"check":`

// encode returns the manifest as JSON, with one line for each shard.
func (m *manifest) encode() ([]byte, error) {
	text, err := json.MarshalIndent(m.header, "", "  ")
	if err != nil {
		return nil, err
	}
	text = append(bytes.TrimSuffix(text, []byte("\n}")), ",\n  \"shards\": ["...)
	for i, s := range m.Shards {
		line, err := json.Marshal(s)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text = append(text, ',')
		}
		text = append(append(text, "\n    "...), line...)
	}
	text = append(text, "\n  ]"...)
	var compact bytes.Buffer
	if err := json.Compact(&compact, append(text, '}')); err != nil {
		return nil, err
	}
	return fmt.Appendf(text, ",\n  \"check\": %q\n}\n", digest(compact.Bytes()[:compact.Len()-1])), nil
}

// parseManifest checks and reads the content of the file at path.
func parseManifest(path string, data []byte) (*manifest, error) {
	data = bytes.TrimPrefix(data, []byte("\uFEFF"))
	var identity struct {
		Format  any `json:"format"`
		Version any `json:"version"`
	}
	err := json.Unmarshal(data, &identity)
	if identity.Format != formatName && !bytes.Contains(data, []byte(`"shard_games"`)) && json.Valid(data) {
		return nil, input.Errorf("%s is not a oneking dataset's manifest; choose another folder", path)
	}
	if version, _ := identity.Version.(float64); version > formatVersion {
		return nil, input.Errorf("%s has format version %v, but this oneking reads only version %d; install a newer one", path, version, formatVersion)
	}
	m := new(manifest)
	if err == nil {
		err = m.decode(data)
	}
	if err != nil {
		return nil, input.Errorf("%w", &Damage{Path: path, Cause: err.Error()})
	}
	return m, nil
}

func (m *manifest) decode(data []byte) error {
	var compact bytes.Buffer
	if err := json.Compact(&compact, data); err != nil {
		return err
	}
	text := compact.Bytes()
	at := bytes.LastIndex(text, []byte(checkKey))
	if at < 0 || string(text[at:]) != fmt.Sprintf("%s%q}", checkKey, digest(text[:at])) {
		return errors.New("it does not match its own check, so it has changed since it was written")
	}
	if err := json.Unmarshal(text, m); err != nil {
		return err
	}
	if m.Format != formatName || m.Version != formatVersion {
		return errors.New("it names no known format")
	}
	if err := m.Spec.check(); err != nil {
		return err
	}
	for i, s := range m.Shards {
		if err := m.checkShard(s); err != nil {
			return err
		}
		if i > 0 && s.Number <= m.Shards[i-1].Number {
			return fmt.Errorf("shard %d is out of order", s.Number)
		}
	}
	return nil
}

// checkShard validates a stored shard, which must begin with the first game of its range.
func (h *header) checkShard(s Shard) error {
	if s.First != s.Number*h.Spec.ShardGames {
		return fmt.Errorf("shard %d cannot start with game %d", s.Number, s.First)
	}
	return s.check(h.Spec.ShardGames)
}

// programVersion names this build, as far as Go recorded it.
func programVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "oneking " + info.Main.Version
	}
	return "oneking (devel)"
}
