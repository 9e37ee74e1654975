package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// Settings are what decides a folder's work, as text, by the names that users know.
type Settings map[string]string

// labelMark parts a value's identity from the label that users see in its place.
const labelMark = "\x00"

// Set records a value.
func (s Settings) Set(name string, value any) { s[name] = fmt.Sprint(value) }

// SetLabelled records a value that is compared by its identity and shown by its label,
// as weights are by their hash and their name.
func (s Settings) SetLabelled(name, identity, label string) { s[name] = identity + labelMark + label }

// Identity returns what is compared of a setting.
func (s Settings) Identity(name string) string {
	identity, _, _ := strings.Cut(s[name], labelMark)
	return identity
}

func (s Settings) shown(name string) string {
	_, label, _ := strings.Cut(s[name], labelMark)
	return cmp.Or(label, s.Identity(name), "not set")
}

// Differences describes each setting that is not as it is stored, as in "nodes is 1000
// there, 2000 now".
func Differences(stored, now Settings) (list []string) {
	names := Settings{}
	maps.Copy(names, stored)
	maps.Copy(names, now)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if stored.Identity(name) != now.Identity(name) {
			list = append(list, fmt.Sprintf("%s is %s there, %s now", name, stored.shown(name), now.shown(name)))
		}
	}
	return list
}

// RefuseDifferences returns the error with which dir is not resumed, or nil if there are no differences.
func RefuseDifferences(dir string, differences []string) error {
	if len(differences) == 0 {
		return nil
	}
	advice := "go on with the same settings, or choose another folder"
	if slices.ContainsFunc(differences, func(d string) bool { return strings.HasPrefix(d, "engine is ") }) { // no setting can change it
		advice = "this version of oneking searches differently, so it can read that work but not resume it: choose another folder, or use the version that began it"
	}
	return input.Errorf("%s was made with other settings: %s; %s", dir, strings.Join(differences, "; "), advice)
}
