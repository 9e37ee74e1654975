package loop

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/match"
	"github.com/onekingshogi/oneking/tuning"
)

// recordFormat is that of a generation's record.
var recordFormat = store.Format{Name: "oneking-generation", Version: 1, File: "generation.json", Older: readReleasedRecord}

// Generation is one round of a run.
type Generation struct {
	Number int `json:"number"` // from 1
	Games  int `json:"games"`
	// Fit has no Weights: they are in the generation's candidate.weights.
	Fit *tuning.Result `json:"fit"`
	// Opponent names the built-in weights that Match was against. If it is empty, the
	// match was against the best weights before the candidate, and decided whether it was kept.
	Opponent string       `json:"opponent,omitempty"`
	Match    *match.Stats `json:"match"`
	Promoted bool         `json:"promoted"`
}

// record is the stored state of a generation. Fit and Match are nil until done.
type record struct {
	Generation
	Seed     uint64         `json:"run_seed"`
	Settings store.Settings `json:"settings"`
}

// readReleasedRecord reads the form that releases wrote. Its checksum is of the compact form of the record.
func readReleasedRecord(text []byte, r any) error {
	var file struct {
		SHA256 string          `json:"sha256"`
		Record json.RawMessage `json:"generation"`
	}
	var body bytes.Buffer
	if json.Unmarshal(text, &file) != nil || json.Compact(&body, file.Record) != nil || fmt.Sprintf("%x", sha256.Sum256(body.Bytes())) != file.SHA256 {
		return errors.New("it does not match its checksum")
	}
	return json.Unmarshal(file.Record, r)
}

// StartHash returns the first digits of the hash of the weights that the run in dir began
// with, or "" if it has no record of them.
func StartHash(dir string) string { return firstSettings(dir)["weights"] }

// BeganFixed reports whether dir holds a run that is not on the automatic schedule.
func BeganFixed(dir string) bool {
	began := firstSettings(dir)
	return began != nil && began[scheduleSetting] == ""
}

// firstSettings returns the settings of the first generation in dir, or nil.
func firstSettings(dir string) store.Settings {
	var r record
	_, _ = recordFormat.Read(filepath.Join(dir, generationName(1)), &r) // loadRecords reports any fault
	return r.Settings
}
