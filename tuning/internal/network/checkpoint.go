package network

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
)

// A checkpoint is the magic line, a line of JSON, four tables of little-endian
// float32, and the SHA-256 of all that. The tables have only the rows that the network has.
const (
	magic             = "oneking checkpoint\n"
	checkpointVersion = 1
	rowBytes          = kernel.Width * 4
	maxCheckpoint     = 256 << 20
)

var errDamaged = errors.New("damaged")

type header struct {
	Version  int
	Settings store.Settings
	Progress cursor
}

func (s *state) tables() []*Model { return []*Model{&s.weights, &s.moment1, &s.moment2, &s.best} }

func encodeCheckpoint(s *state, named store.Settings, attacks bool) ([]byte, error) {
	line, err := json.Marshal(header{checkpointVersion, named, s.cursor})
	if err != nil {
		return nil, err
	}
	data := fmt.Appendf(make([]byte, 0, len(s.tables())*len(s.weights)*rowBytes+2*len(line)), "%s%s\n", magic, line)
	for _, table := range s.tables() {
		for r := range *table {
			if !hasRow(r, attacks) {
				continue
			}
			if data, err = binary.Append(data, binary.LittleEndian, (*table)[r][:]); err != nil {
				return nil, err
			}
		}
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...), nil
}

// readCheckpoint returns a checkpoint's header and tables. It returns errDamaged for corrupt bytes.
func readCheckpoint(path string) (h header, tables []byte, err error) {
	data, err := input.ReadRegular(path, maxCheckpoint)
	if err != nil {
		return h, nil, err
	}
	return parseCheckpoint(path, data)
}

func parseCheckpoint(path string, data []byte) (h header, tables []byte, err error) {
	end := len(data) - sha256.Size
	if end < len(magic) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return h, nil, errDamaged
	}
	line, tables, _ := bytes.Cut(data[len(magic):end], []byte("\n"))
	err = json.Unmarshal(line, &h)
	if h.Version > checkpointVersion {
		return h, nil, input.Errorf("%s has format version %d, but this oneking reads only version %d; install a newer one", path, h.Version, checkpointVersion)
	}
	if err != nil {
		return h, nil, errDamaged
	}
	return h, tables, nil
}

// CheckpointSettings returns the settings of the checkpoint at path, or nil if there is no sound one.
func CheckpointSettings(path string) store.Settings {
	h, _, err := readCheckpoint(path)
	if err != nil {
		return nil
	}
	return h.Settings
}

func decodeState(h header, rest []byte, rows int, attacks bool) (*state, error) {
	s, stored := &state{cursor: h.Progress}, 0
	for r := range rows {
		if hasRow(r, attacks) {
			stored++
		}
	}
	if len(rest) != len(s.tables())*stored*rowBytes {
		return nil, errors.New("it is of a network of another shape")
	}
	for _, table := range s.tables() {
		*table = make(Model, rows)
		for r := range *table {
			if !hasRow(r, attacks) {
				continue
			}
			n, err := binary.Decode(rest, binary.LittleEndian, (*table)[r][:])
			if err != nil {
				return nil, err
			}
			rest = rest[n:]
		}
	}
	return s, nil
}

func (t *trainer) save() error {
	t.saved = time.Now()
	if t.Checkpoint == "" || t.Steps == 0 {
		return nil
	}
	data, err := encodeCheckpoint(t.state, t.Settings, t.Attacks)
	if err != nil {
		return err
	}
	return store.WriteFile(t.Checkpoint, data)
}

// resume returns the checkpoint's state, or nil if training must start afresh.
func (t *trainer) resume() (*state, error) {
	if t.Checkpoint == "" {
		return nil, nil
	}
	h, tables, err := readCheckpoint(t.Checkpoint)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case errors.Is(err, errDamaged):
		aside, err := store.SetAside(t.Checkpoint, "damaged")
		t.Warnf("the checkpoint %s is damaged; it is now %s, and training starts again", t.Checkpoint, aside)
		return nil, err
	case err != nil:
		return nil, err
	}
	s, err := decodeState(h, tables, len(t.Start), t.Attacks)
	if differences := store.Differences(h.Settings, t.Settings); len(differences) > 0 {
		err = errors.New(strings.Join(differences, "; "))
	}
	if err != nil {
		return nil, input.Errorf("the checkpoint %s is of another fit: %w; delete it to start again, or go on as it was begun", t.Checkpoint, err)
	}
	t.Warnf("resuming from %s in epoch %d of %d", t.Checkpoint, s.Epoch+1, t.Epochs)
	return s, nil
}

// RemoveCheckpoint deletes the checkpoint at path, if there is one.
func RemoveCheckpoint(path string) error {
	if err := os.Remove(path); path != "" && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
