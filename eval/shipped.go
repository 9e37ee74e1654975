package eval

import (
	_ "embed"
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
	//go:embed shipped/linear.weights
	shippedLinear []byte
	//go:embed shipped/nnue.weights
	shippedNetwork []byte
	//go:embed shipped/nnue2.weights
	shippedNetwork2 []byte
	//go:embed shipped/nnue3.weights
	shippedNetwork3 []byte
)

func shipped(name string, file []byte) func() (*Weights, error) {
	return sync.OnceValues(func() (*Weights, error) { return Parse(name, file) })
}

var (
	best    = shipped("nnue3", shippedNetwork3)
	builtIn = map[string]func() (*Weights, error){"material": material, "nnue3": best, "best": best}
)

// The static site plays only best, and its visitors need not download the others.
func init() {
	if runtime.GOOS != "js" {
		builtIn["linear"] = shipped("linear", shippedLinear)
		builtIn["nnue"] = shipped("nnue", shippedNetwork)
		builtIn["nnue2"] = shipped("nnue2", shippedNetwork2)
	}
}

// Load returns built-in weights by name (material, linear, nnue, nnue2, nnue3 or best),
// or else reads a file.
func Load(nameOrPath string) (*Weights, error) {
	if load, ok := builtIn[strings.ToLower(nameOrPath)]; ok {
		return load()
	}
	data, err := input.ReadFile(nameOrPath, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, input.Errorf("no weights %q: give a weights file, or one of %s",
			nameOrPath, strings.Join(slices.Sorted(maps.Keys(builtIn)), ", "))
	}
	if err != nil {
		return nil, err
	}
	return Parse(nameOrPath, data)
}
