package eval

import (
	"embed"
	"errors"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/internal/input"
)

// maxFileSize is about twice the size of the widest network's file.
const maxFileSize = 16 << 20

var material = sync.OnceValues(func() (*Weights, error) {
	return &Weights{name: "material", linear: newLinear(materialValues())}, nil
})

// The presets of the same names made these.
var (
	//go:embed shipped/nnue4.weights
	bestFile []byte
	//go:embed shipped/linear.weights shipped/nnue.weights shipped/nnue[23].weights
	otherFiles embed.FS
)

var builtIn = func() map[string]func() (*Weights, error) {
	best := sync.OnceValues(func() (*Weights, error) { return Parse("nnue4", bestFile) })
	loaders := map[string]func() (*Weights, error){"material": material, "nnue4": best, "best": best}
	if runtime.GOOS == "js" {
		return loaders // the static site plays only best, and its visitors need not download the others
	}
	for _, name := range []string{"linear", "nnue", "nnue2", "nnue3"} {
		loaders[name] = sync.OnceValues(func() (*Weights, error) {
			file, err := otherFiles.ReadFile("shipped/" + name + ".weights")
			if err != nil {
				return nil, err
			}
			return Parse(name, file)
		})
	}
	return loaders
}()

// BuiltInNames lists the names that Load knows, for a command's help.
var BuiltInNames = strings.Join(slices.Sorted(maps.Keys(builtIn)), ", ")

// Load returns built-in weights by one of the [BuiltInNames], or else reads a file.
func Load(nameOrPath string) (*Weights, error) {
	if load, ok := builtIn[strings.ToLower(nameOrPath)]; ok {
		return load()
	}
	data, err := input.ReadFile(nameOrPath, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, input.Errorf("no weights %q: give a weights file, or one of %s", nameOrPath, BuiltInNames)
	}
	if err != nil {
		return nil, err
	}
	return Parse(nameOrPath, data)
}
