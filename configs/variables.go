package configs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

const variablePrefix = "ONEKING_"

// reservedVariables are the ONEKING_* variables that do not set a key.
var reservedVariables []string

// reserve declares a variable that does not set a key, so that it causes no warning.
// Secrets are passed this way, because the value of every key is printed and saved.
func reserve(variable string) string {
	reservedVariables = append(reservedVariables, variable)
	return variable
}

var configVariable = reserve("ONEKING_CONFIG")

// readVariables returns the keys that environ sets, and the config that it
// names. An empty variable counts as absent.
func (s *Settings) readVariables(environ []string) (values layer, config string, _ error) {
	values = layer{}
	keys := Keys()
	for _, pair := range environ {
		name, text, _ := strings.Cut(pair, "=")
		if name = strings.ToUpper(name); !strings.HasPrefix(name, variablePrefix) {
			continue
		}
		i := slices.IndexFunc(keys, func(k Key) bool { return k.variable() == name })
		switch {
		case name == configVariable:
			config = text
		case slices.Contains(reservedVariables, name):
			s.reserved[name] = text
		case i < 0:
			s.warnings = append(s.warnings, unknownVariable(name))
		case strings.TrimSpace(text) != "":
			v, err := keys[i].parse([]string{text})
			if err != nil {
				return nil, "", input.Errorf("%s: %w", name, err)
			}
			v.source, v.origin = fromVariable, name
			values[keys[i].Name] = v
		}
	}
	return values, config, nil
}

func unknownVariable(variable string) string {
	name := normalise(strings.TrimPrefix(variable, variablePrefix))
	if stage, flag, ok := strings.Cut(name, "-"); ok && isStage(stage) {
		name = stage + "." + flag
	}
	return fmt.Sprintf("%s is no setting, and is ignored: %s", variable, suggest(nearestKeys(name), Key.variable))
}

func suggest(keys []Key, spell func(Key) string) string {
	if len(keys) == 0 {
		return "`oneking config` lists them all"
	}
	var names []string
	for _, k := range keys {
		names = append(names, spell(k))
	}
	return "did you mean " + strings.Join(names, " or ") + "?"
}
