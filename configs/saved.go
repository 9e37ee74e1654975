package configs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/onekingshogi/oneking/internal/store"
)

// SavedName is the settings file that a run or a study keeps in its folder.
const SavedName = "config.yaml"

// neverRecalled are the saved keys that describe one command, and not the folder's work.
var neverRecalled = []string{runOut.name, runBudget.name, studyOut.name}

// recallSaved gives the keys that the user did not choose the values in a folder's settings
// file, and reports whether it has one. The kind is as for store.Claim.
func (s *Settings) recallSaved(dir, kind string, patterns ...string) (found bool, err error) {
	if err := store.Check(dir, kind); err != nil {
		return false, err
	}
	path := filepath.Join(dir, SavedName)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	saved, err := Load(Sources{Config: path})
	if err != nil {
		return false, err
	}
	for _, k := range Keys(patterns...) {
		v := s.value(k.Name)
		switch {
		case slices.Contains(neverRecalled, k.Name):
			continue
		case s.Text(k.Name) == saved.Text(k.Name):
			// The value keeps its source, since the file spells out defaults too, and some
			// keys mean more when they are given.
		case v.source == fromDefault || v.implied:
			v = saved.value(k.Name)
		default:
			continue
		}
		v.implied = true
		s.values.Set(k.Name, v)
	}
	return true, nil
}

// settle records the value that was worked out for a key, so that the saved settings hold it.
func (k setting[T]) settle(s *Settings, text string) {
	if v, err := registry[k.name].parse([]string{text}); err == nil && s.Text(k.name) != text {
		v.source = fromPreset
		s.values.Set(k.name, v)
	}
}

// drop unsets a key that another one overrides, since the saved settings could not say which wins.
func (k setting[T]) drop(s *Settings) { s.values.Set(k.name, value{}) }
