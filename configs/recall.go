package configs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
)

// A folder resumes with what it began with, though defaults change between releases. So a
// stage recalls the folder's settings before it builds its options. What the user gave
// stays, and the stage's own comparison refuses it if it differs.

// chosen reports whether the user gave the key, or named a preset that does.
func (k setting[T]) chosen(s *Settings) bool {
	v := s.value(k.name)
	return v.source != fromDefault && !v.implied
}

// recall gives the key a folder's value, unless the user chose one. The value is printed as
// its flag would take it, and then counts as a preset's. An empty or invalid one is ignored.
func (k setting[T]) recall(s *Settings, stored any) {
	if text := fmt.Sprint(stored); text != "" && !k.chosen(s) {
		k.setFromFolder(s, text)
	}
}

func (k setting[T]) setFromFolder(s *Settings, text string) {
	if v, err := registry[k.name].parse([]string{text}); err == nil {
		v.source, v.origin, v.implied = fromPreset, "the folder", true
		s.values.Set(k.name, v)
	}
}

// onceBest lists the built-in weights that best means, or has meant. A folder may have begun with any of them.
var onceBest = []string{"nnue", "nnue2", "nnue3", "nnue4"}

// findWeights returns the built-in name or the path under which a folder's weights load
// today, or "" if they are gone. A rescored dataset stores only the start of the hash.
func findWeights(stored dataset.Weights) string {
	for _, name := range slices.Concat([]string{stored.Name, "material", "linear"}, onceBest) {
		if w, err := eval.Load(name); err == nil && stored.Hash != "" && strings.HasPrefix(w.Hash(), stored.Hash) {
			return name
		}
	}
	return ""
}

// pinBest returns the name of the weights that best meant when a folder began, if given is
// best and the folder began with it. Otherwise it returns given.
func pinBest(given string, stored dataset.Weights) string {
	if !strings.EqualFold(given, "best") {
		return given
	}
	if name := findWeights(stored); slices.Contains(onceBest, name) {
		return name
	}
	return given
}

// pinBestToHash is pinBest for the key weights, where a folder records only the start of their hash.
func pinBestToHash(s *Settings, hash string) {
	weightsKey.settle(s, pinBest(s.Weights(), dataset.Weights{Hash: hash}))
}

// recallWeights is recall for a key that names weights.
func recallWeights(s *Settings, k setting[string], stored dataset.Weights) {
	if !k.chosen(s) {
		k.recall(s, findWeights(stored))
	} else if pinned := pinBest(k.get(s), stored); pinned != k.get(s) {
		k.setFromFolder(s, pinned)
	}
}

// recallParams makes Params return a folder's parameters, as engine.Params prints them,
// unless a file is given.
func (s *Settings) recallParams(stored string) {
	s.params = engine.Params{}
	for assignment := range strings.SplitSeq(stored, ",") {
		name, text, _ := strings.Cut(assignment, "=")
		if v, err := params.ParseValue(name, text); err == nil { // a player's other options are no parameters
			_ = s.params.Set(v.Name, v.Value) // ParseValue has checked it
		}
	}
}

// recall takes the rules, the parameters, the start, the opening and the ply limit from a
// dataset's spec. Openings from a file cannot be recalled, since only its hash is stored.
func (k gameKeys) recall(s *Settings, spec dataset.Spec) {
	rulesKey.recall(s, spec.Rules)
	s.recallParams(spec.Settings["params"])
	k.start.recall(s, spec.Start)
	k.maxPlies.recall(s, spec.Settings["max-plies"])
	if spec.Settings["opening-file"] == "" {
		if k.policy.recall(s, spec.Opening); spec.Opening != selfplay.Theory && !strings.EqualFold(k.policy.get(s), spec.Opening) {
			return // a folder with no games takes another opening, which has its own defaults
		}
	}
	if spec.Opening != selfplay.Theory {
		k.plies.recall(s, spec.Settings["opening-plies"])
	}
	k.margin.recall(s, spec.Settings["margin"])
	k.choices.recall(s, spec.Settings["choices"])
}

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
