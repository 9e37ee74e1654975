package loop

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
	"github.com/onekingshogi/oneking/tuning/internal/settings"
)

const (
	recordName    = "generation.json"
	recordVersion = 1
	maxRecord     = 256 << 20
)

// Generation is one round of a run.
type Generation struct {
	Number int `json:"number"` // from 1
	Games  int `json:"games"`
	// Fit has no Weights: they are in the generation's candidate.weights.
	Fit *tuning.Result `json:"fit"`
	// Match is the candidate's, against the best weights before it.
	Match    *match.Stats `json:"match"`
	Promoted bool         `json:"promoted"`
}

// record is the stored state of a generation. Fit and Match are nil until done.
type record struct {
	Generation
	Seed     uint64         `json:"run_seed"`
	Settings settings.Named `json:"settings"`
}

// recordFile is the content of generation.json. The checksum is of the compact form of Record.
type recordFile struct {
	Version int             `json:"version"`
	SHA256  string          `json:"sha256"`
	Record  json.RawMessage `json:"generation"`
}

var errDamaged = errors.New("is damaged")

func checksum(compact []byte) string { return fmt.Sprintf("%x", sha256.Sum256(compact)) }

func writeRecord(dir string, r *record) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(recordFile{recordVersion, checksum(body), body}, "", " ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return store.Explain(dir, err)
	}
	return store.WriteFile(filepath.Join(dir, recordName), append(data, '\n'))
}

// readRecord returns nil for a generation that has not begun.
func readRecord(dir string) (*record, error) {
	path := filepath.Join(dir, recordName)
	data, err := input.ReadFile(path, maxRecord)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var s recordFile
	var r record
	var body bytes.Buffer
	err = json.Unmarshal(data, &s)
	if s.Version > recordVersion {
		return nil, input.Errorf("%s has format version %d, and this program reads up to %d: use a newer oneking", path, s.Version, recordVersion)
	}
	if err != nil || json.Compact(&body, s.Record) != nil || checksum(body.Bytes()) != s.SHA256 || json.Unmarshal(s.Record, &r) != nil {
		return nil, fmt.Errorf("%s %w", path, errDamaged)
	}
	return &r, nil
}
