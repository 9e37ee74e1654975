package configs

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxFileSize is the largest settings file, in bytes.
const maxFileSize = 1 << 20

// presetKey names the preset that a file builds on.
const presetKey = "preset"

//go:embed presets/*.yaml
var presets embed.FS

// Presets returns the names of the embedded presets, sorted.
func Presets() []string {
	files, _ := fs.ReadDir(presets, "presets") // the folder is embedded
	var names []string
	for _, f := range files {
		names = append(names, strings.TrimSuffix(f.Name(), ".yaml"))
	}
	return names
}

// entry is one key as a file wrote it.
type entry struct {
	name  string // the full name, such as "selfplay.games"
	line  int
	shape shape
	texts []string
}

type shape int

const (
	scalar shape = iota
	list
	empty
	section // comes before the entries within it
)

// walker calls visit for each entry of a file, and stops at the first error. Recursion
// stays shallow on any input, because visit refuses unknown sections.
type walker func(data []byte, visit func(entry) error) error

var walkers = map[string]walker{".yaml": walkYAML, ".yml": walkYAML, ".toml": walkTOML, ".json": walkJSON}

// file is a settings file or a preset.
type file struct {
	origin string
	source source
	base   string
	values layer
	lines  map[string]int
}

func readConfig(config string) (*file, error) {
	if data, err := presets.ReadFile("presets/" + normalise(config) + ".yaml"); err == nil {
		return parseFile("preset "+normalise(config), fromPreset, walkYAML, data)
	}
	config, err := input.Path(config)
	if err != nil {
		return nil, err
	}
	extension := strings.ToLower(filepath.Ext(config))
	if _, err := os.Stat(config); err != nil && extension == "" {
		return nil, input.Errorf("there is no preset or file %s: the presets are %s",
			input.Quote(config), strings.Join(Presets(), ", "))
	}
	data, err := input.ReadFile(config, maxFileSize)
	if err != nil {
		return nil, err
	}
	if walkers[extension] == nil {
		return nil, input.Errorf("%s: cannot tell the format: end the name with .yaml, .toml or .json", config)
	}
	// Text pasted from a web page is often indented with no-break spaces.
	data = bytes.ReplaceAll(input.Text(data), []byte("\u00a0"), []byte(" "))
	for i, line := range bytes.Split(data, []byte("\n")) {
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return nil, input.NotUTF8(config, i+1)
		}
	}
	return parseFile(config, fromFile, walkers[extension], data)
}

func parseFile(origin string, from source, walk walker, data []byte) (*file, error) {
	f := &file{origin: origin, source: from, values: layer{}, lines: map[string]int{}}
	err := walk(data, func(e entry) error {
		if err := f.add(e); err != nil {
			return fmt.Errorf("line %d: %w", e.line, err)
		}
		return nil
	})
	if err != nil {
		return nil, input.Errorf("%s, %w", origin, err)
	}
	return f, nil
}

func (f *file) add(e entry) error {
	name := normalise(e.name)
	if first, seen := f.lines[name]; seen {
		return fmt.Errorf("%s is given twice, first on line %d: keep one", name, first)
	}
	f.lines[name] = e.line
	k, known := registry[name]
	switch {
	case known:
		return f.addValue(k, e)
	case name == presetKey:
		if f.base = normalise(strings.Join(e.texts, ",")); !slices.Contains(Presets(), f.base) {
			return fmt.Errorf("preset: %s is not one of %s", input.Quote(f.base), strings.Join(Presets(), ", "))
		}
		return nil
	case !isStage(name):
		return unknownKey(name)
	case e.shape == section, e.shape == empty:
		return nil
	}
	return fmt.Errorf("%s is a stage, and takes no value: put keys such as %s under it", name, Keys(name + ".*")[0].Flag())
}

func (f *file) addValue(k Key, e entry) error {
	blank := strings.TrimSpace(strings.Join(e.texts, "")) == ""
	switch {
	case e.shape == section, e.shape == list && !k.Repeats && !k.commas:
		return fmt.Errorf("%s takes one value: write it straight after the key", k.Name)
	case blank && k.defaultValue.plain == nil:
		f.values[k.Name] = value{}
		return nil
	case blank:
		return fmt.Errorf("%s has no value: give one, or remove the key", k.Name)
	}
	v, err := k.parse(e.texts)
	if err != nil {
		return fmt.Errorf("%s: %w", k.Name, err)
	}
	v.source, v.origin = f.source, f.origin
	f.values[k.Name] = v
	return nil
}

func unknownKey(name string) error {
	stages := []string{presetKey}
	for _, k := range Keys() {
		if k.stage() != "" {
			stages = append(stages, k.stage())
		}
	}
	unknown, near := Key{Name: name}, nearestKeys(name)
	misplaced := len(near) > 0 && near[0].Flag() == unknown.Flag()
	if stage := input.Nearest(name, stages); stage != "" && unknown.stage() == "" && !misplaced {
		near = []Key{{Name: stage}}
	}
	advice := suggest(near, func(k Key) string { return k.Name })
	if _, err := strconv.Atoi(unknown.Flag()); err == nil { // YAML splits {games: 1,500} in two
		advice = "write numbers without commas"
	}
	return fmt.Errorf("unknown key %s: %s", input.Quote(name), advice)
}

var errNested = errors.New("a list may hold only plain values")

// syntaxError quotes the faulty line, so that the user sees which key it is about.
func syntaxError(data []byte, line int, cause, advice string) error {
	lines := strings.Split(string(data), "\n")
	line = min(max(line, 1), len(lines))
	if strings.Contains(lines[line-1], `\`) && strings.Contains(lines[line-1], `"`) {
		advice = "a backslash between double quotes begins an escape: write / for each backslash, or use single quotes"
	}
	return fmt.Errorf("line %d: cannot read %s: %s (%s)", line, input.Quote(strings.TrimSpace(lines[line-1])), cause, advice)
}
