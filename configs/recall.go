package configs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/eval"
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

// onceBest lists the built-in weights that some release has called best.
var onceBest = []string{"nnue", "nnue2"}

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
		k.policy.recall(s, spec.Opening)
	}
	if spec.Opening != selfplay.Theory {
		k.plies.recall(s, spec.Settings["opening-plies"])
	}
	k.margin.recall(s, spec.Settings["margin"])
	k.choices.recall(s, spec.Settings["choices"])
}
