package configs

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
)

// unset is the default of a key that may have no value. Reading such a key
// gives the zero value until one is given.
const unset = ""

// Key describes one setting.
type Key struct {
	Name        string // such as "selfplay.games"
	Help        string
	Placeholder string // stands for the value in help, such as "N"; empty for a switch
	Repeats     bool   // the value is a list, and the flag may repeat

	order        int
	commas       bool
	defaultValue value
	parse        func(texts []string) (value, error)
}

// Flag returns the key's name without its stage.
func (k Key) Flag() string { return k.Name[strings.LastIndex(k.Name, ".")+1:] }

// variable returns the name of the environment variable that sets the key.
func (k Key) variable() string {
	return variablePrefix + strings.ToUpper(strings.NewReplacer(".", "_", "-", "_").Replace(k.Name))
}

// stage is empty for the keys that all stages share.
func (k Key) stage() string { return k.Name[:max(0, strings.LastIndex(k.Name, "."))] }

var registry = map[string]Key{}

// sortedKeys may be called only once the package is initialised, and every key is declared.
var sortedKeys = sync.OnceValue(func() []Key {
	return slices.SortedFunc(maps.Values(registry), func(a, b Key) int {
		return cmp.Or(strings.Compare(a.stage(), b.stage()), a.order-b.order)
	})
})

// Keys returns the keys that the patterns name, in the patterns' order. A
// pattern is a key's name, or "STAGE.*". No patterns mean every key, the shared
// ones first. It panics on a pattern that names nothing.
func Keys(patterns ...string) []Key {
	all := sortedKeys()
	if len(patterns) == 0 {
		return slices.Clone(all)
	}
	var keys []Key
	for _, pattern := range patterns {
		before := len(keys)
		stage, wholeStage := strings.CutSuffix(pattern, ".*")
		for _, k := range all {
			if pattern == k.Name || wholeStage && stage == k.stage() {
				keys = append(keys, k)
			}
		}
		if len(keys) == before {
			panic("configs: no key " + pattern)
		}
	}
	return keys
}

func isStage(name string) bool {
	return slices.ContainsFunc(Keys(), func(k Key) bool { return name != "" && k.stage() == name })
}

// setting is the typed handle through which a stage reads its key.
type setting[T any] struct{ name string }

// declare adds a key. Its default is written as a user would write it, or is unset.
func declare[T any](name string, kind kind[T], defaultText, help string) setting[T] {
	if _, taken := registry[name]; taken || name != normalise(name) || strings.Count(name, ".") > 1 {
		panic("configs: bad or repeated key " + name)
	}
	k := Key{
		Name: name, Help: help, Placeholder: kind.placeholder, Repeats: kind.parseList != nil,
		order: len(registry), commas: kind.commas, parse: kind.value,
	}
	if defaultText != unset {
		var err error
		if k.defaultValue, err = k.parse([]string{defaultText}); err != nil {
			panic(fmt.Sprintf("configs: default of %s: %v", name, err))
		}
	}
	registry[name] = k
	return setting[T]{name}
}

func (k setting[T]) get(s *Settings) T {
	v, _ := s.value(k.name).typed.(T) // an unset key reads as the zero value
	return v
}

// given reports whether a flag, variable, file or preset gave a value.
func (k setting[T]) given(s *Settings) bool { return s.Given(k.name) }

// source returns where the key's value came from. Of two keys that exclude each other,
// a stage takes the one whose source has the higher precedence.
func (k setting[T]) source(s *Settings) source { return s.value(k.name).source }

// missing is the error for a key that is needed and has no value.
func (k setting[T]) missing() error {
	key := registry[k.name]
	return input.Errorf("--%s %s is needed (or the setting %s): %s", key.Flag(), key.Placeholder, key.Name, key.Help)
}

// required returns the error of missing, unless the key was given.
func (k setting[T]) required(s *Settings) error {
	if k.given(s) {
		return nil
	}
	return k.missing()
}

// normalise returns a key's canonical spelling: lower case, with "-" for "_".
func normalise(name string) string {
	return strings.ReplaceAll(strings.ToLower(strings.TrimSpace(name)), "_", "-")
}

// nearestKeys returns what an unknown name may have meant: a near spelling, or
// the same flag in other stages.
func nearestKeys(name string) []Key {
	var names, flags []string
	for _, k := range Keys() {
		names, flags = append(names, k.Name), append(flags, k.Flag())
	}
	word := Key{Name: name}.Flag()
	near, found := registry[input.Nearest(name, names)]
	flag := input.Nearest(word, flags)
	if found && (flag != word || near.Flag() == word) {
		return []Key{near}
	}
	return slices.DeleteFunc(Keys(), func(k Key) bool { return k.Flag() != flag })
}
