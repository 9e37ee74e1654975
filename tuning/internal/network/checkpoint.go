package network

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/internal/kernel"
	"github.com/onekingshogi/oneking/tuning/internal/settings"
)

// A checkpoint is the magic line, a line of JSON, four tables of little-endian
// float32, and the SHA-256 of all that.
const (
	magic             = "oneking checkpoint\n"
	checkpointVersion = 1
	rowBytes          = kernel.Width * 4
	maxCheckpoint     = 256 << 20
)

var errDamaged = errors.New("damaged")

type header struct {
	Version  int
	Settings settings.Named
	Progress progress
}

func (s *state) tables() []*Model { return []*Model{&s.weights, &s.moment1, &s.moment2, &s.best} }

func encodeCheckpoint(s *state, named settings.Named) ([]byte, error) {
	line, err := json.Marshal(header{checkpointVersion, named, s.progress})
	if err != nil {
		return nil, err
	}
	data := fmt.Appendf(make([]byte, 0, len(s.tables())*len(s.weights)*rowBytes+2*len(line)), "%s%s\n", magic, line)
	for _, table := range s.tables() {
		for r := range *table {
			if data, err = binary.Append(data, binary.LittleEndian, (*table)[r][:]); err != nil {
				return nil, err
			}
		}
	}
	sum := sha256.Sum256(data)
	return append(data, sum[:]...), nil
}

// decodeCheckpoint returns errDamaged for corrupt bytes, and another error for
// a valid checkpoint of another fit.
func decodeCheckpoint(data []byte, named settings.Named, rows int) (*state, error) {
	end := len(data) - sha256.Size
	if end < len(magic) || sha256.Sum256(data[:end]) != [sha256.Size]byte(data[end:]) {
		return nil, errDamaged
	}
	line, rest, _ := bytes.Cut(data[len(magic):end], []byte("\n"))
	var h header
	err := json.Unmarshal(line, &h)
	if h.Version > checkpointVersion {
		return nil, fmt.Errorf("has format version %d, and this program reads up to %d", h.Version, checkpointVersion)
	}
	if err != nil {
		return nil, errDamaged
	}
	if differences := settings.Differences(h.Settings, named); differences != "" {
		return nil, fmt.Errorf("is of another fit: %s", differences)
	}
	s := &state{progress: h.Progress}
	if len(rest) != len(s.tables())*rows*rowBytes {
		return nil, errors.New("is of a network of another shape")
	}
	for _, table := range s.tables() {
		*table = make(Model, rows)
		for r := range *table {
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
	data, err := encodeCheckpoint(t.state, t.Settings)
	if err != nil {
		return err
	}
	return store.WriteFile(t.Checkpoint, data)
}

// resume returns the checkpoint's state, or nil if training must start afresh.
func (t *trainer) resume() (*state, error) {
	f, err := os.Open(t.Checkpoint)
	if t.Checkpoint == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, maxCheckpoint))
	if err = errors.Join(err, f.Close()); err != nil {
		return nil, err
	}
	s, err := decodeCheckpoint(data, t.Settings, len(t.Start))
	switch {
	case errors.Is(err, errDamaged):
		aside := t.Checkpoint + ".damaged"
		t.OnNotice(fmt.Sprintf("the checkpoint %s is damaged; it is now %s, and training starts again", t.Checkpoint, aside))
		return nil, os.Rename(t.Checkpoint, aside)
	case err != nil:
		return nil, input.Errorf("the checkpoint %s %v; delete it to start again, or go on as it was begun", t.Checkpoint, err)
	}
	t.OnNotice(fmt.Sprintf("resuming from %s in epoch %d of %d", t.Checkpoint, s.Epoch+1, t.Epochs))
	return s, nil
}

// RemoveCheckpoint deletes the checkpoint at path, if there is one.
func RemoveCheckpoint(path string) error {
	if err := os.Remove(path); path != "" && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
