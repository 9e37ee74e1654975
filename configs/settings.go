package configs

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/viper"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// source says where a value came from, in rising order of precedence.
type source int

const (
	fromDefault source = iota
	fromPreset
	fromFile
	fromVariable
	fromFlag
)

// value is a checked value of one key. The zero value is an unset key's.
type value struct {
	typed  any // what the stage reads
	plain  any // what a settings file would hold
	source source
	// implied marks a value of the command's own preset, which the user did not name.
	implied bool
	origin  string // the flag, variable, file or preset, as `oneking config` shows it
}

// layer holds the values that one source gives, by key.
type layer map[string]value

// Flag is what the command line gave for one key.
type Flag struct {
	Key    string   // such as "selfplay.games"
	Name   string   // such as "--games", for errors
	Values []string // one for each time the flag was given
}

// Sources says where settings come from. The zero value gives the defaults.
type Sources struct {
	Flags   []Flag
	Environ []string // in the form of os.Environ
	Config  string   // a file or a preset; if empty, the variable ONEKING_CONFIG
	Preset  string   // applies unless Config is a preset, or a file that names one
}

// Settings are the checked values in force.
type Settings struct {
	values   *viper.Viper
	name     string
	warnings []string
	params   engine.Params     // those of the folder that is resumed
	reserved map[string]string // the values of reservedVariables
	goalsDir string            // see trackGoals
	goalKeys []string
}

// Load reads and checks every source, overridden values included. Its errors
// are bad input, and name the place, the key and the fix.
func Load(from Sources) (*Settings, error) {
	s := &Settings{values: viper.New(), reserved: map[string]string{}}
	for _, k := range registry {
		s.values.SetDefault(k.Name, k.defaultValue)
	}
	variables, config, err := s.readVariables(from.Environ)
	if err != nil {
		return nil, err
	}
	if err := s.mergeConfig(cmp.Or(from.Config, config), from.Preset, false); err != nil {
		return nil, err
	}
	for name, v := range variables {
		s.values.Set(name, v)
	}
	for _, flag := range from.Flags {
		if err := s.set(flag); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// mergeConfig merges a file or preset over the presets that it builds on. The command's
// own preset, base, lies under no config, or under a file that names no preset.
func (s *Settings) mergeConfig(config, base string, implied bool) error {
	switch {
	case config == "" && base == "":
		return nil
	case config == "":
		return s.mergeConfig(base, "", true)
	}
	f, err := readConfig(config)
	if err != nil {
		return err
	}
	if f.source == fromPreset {
		base, config = "", normalise(config)
	}
	if f.source == fromFile && len(f.lines) == 0 {
		s.warnings = append(s.warnings, config+" holds no settings")
	}
	if err := s.mergeConfig(f.base, base, implied); err != nil {
		return err
	}
	s.name = strings.TrimSuffix(filepath.Base(config), filepath.Ext(config))
	return s.values.MergeConfigMap(nest(f.values, func(v value) any {
		v.implied = implied
		return v
	}))
}

// nest groups values by stage.
func nest(values layer, convert func(value) any) map[string]any {
	tree := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		k, branch := registry[name], tree
		if k.stage() != "" {
			if branch, _ = tree[k.stage()].(map[string]any); branch == nil {
				branch = map[string]any{}
				tree[k.stage()] = branch
			}
		}
		branch[k.Flag()] = convert(values[name])
	}
	return tree
}

// set overrides a key as its flag would. It also serves to record a value that
// was settled later, such as a drawn seed. It panics on an unknown key.
func (s *Settings) set(flag Flag) error {
	k, texts := Keys(flag.Key)[0], flag.Values
	if !k.Repeats && len(texts) > 1 {
		if k.commas {
			return input.Errorf("%s is given twice: give it once, with commas between its parts", flag.Name)
		}
		texts = texts[len(texts)-1:]
	}
	if strings.TrimSpace(strings.Join(texts, "")) == "" {
		return input.Errorf("%s is empty: give it a value, or leave it out", flag.Name)
	}
	v, err := k.parse(texts)
	if err != nil {
		return input.Errorf("%s: %w", cmp.Or(flag.Name, k.Name), err)
	}
	v.source, v.origin = fromFlag, flag.Name
	s.values.Set(k.Name, v)
	return nil
}

func (s *Settings) value(key string) value {
	v, ok := s.values.Get(key).(value)
	if !ok {
		panic("configs: no key " + key)
	}
	return v
}

// Given reports whether a flag, variable, file or preset gave the key a value.
// It panics on an unknown key.
func (s *Settings) Given(key string) bool { return s.value(key).source != fromDefault }

// Name returns the name of the preset or, without its extension, of the file
// that was loaded. It is empty if there was neither.
func (s *Settings) Name() string { return s.name }

// Warnings returns warnings for the user, such as about unknown variables.
func (s *Settings) Warnings() []string { return s.warnings }
