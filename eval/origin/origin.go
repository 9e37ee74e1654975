// Package origin is the record of how weights were made, which their file keeps as JSON.
//
// An origin is no part of the weights' hash, so it changes no game. It holds no time and
// no absolute path, so one build writes the same file wherever and whenever it fits.
package origin

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"runtime/debug"

	"github.com/onekingshogi/oneking/eval"
)

// Origin says how weights were made. What is not known is nil or empty.
type Origin struct {
	// Hash is that of the weights that this describes. Editing a file makes the two differ.
	Hash string `json:"hash"`
	// Parent is the weights that training began from, or nil for random ones.
	Parent *File    `json:"parent"`
	Data   []Source `json:"data"`
	// Settings are by their keys.
	Settings map[string]string `json:"settings"`
	// The losses are mean cross-entropies, in nats, before rounding to integers.
	TrainingLoss   *float64 `json:"training_loss"`
	ValidationLoss *float64 `json:"validation_loss"`
	// Build is the version of oneking that wrote the weights.
	Build string `json:"build"`
	// Imported is the safetensors file that they came from, if another program trained them.
	Imported *File `json:"imported,omitempty"`
	// Fitted lists the games that these weights, or their ancestors, learnt from.
	Fitted []Games `json:"fitted,omitempty"`
}

// File names weights, or a file.
type File struct {
	Name string `json:"name"`
	Hash string `json:"hash"`
}

// String returns the name, and the start of the hash.
func (f File) String() string { return fmt.Sprintf("%s (%.12s)", f.Name, f.Hash) }

// Source is a dataset or a table, and its size before any filter.
type Source struct {
	File
	Games     int `json:"games,omitempty"` // zero for a table
	Positions int `json:"positions"`
}

// Of returns the origin of w, or nil if its file gives none that this package wrote.
func Of(w *eval.Weights) *Origin { return Parse(w.Origin()) }

// Parse reads an origin from its JSON, and returns nil for any other text.
func Parse(text string) *Origin {
	var o Origin
	if json.Unmarshal([]byte(text), &o) != nil || o.Hash == "" {
		return nil
	}
	return &o
}

// Child returns the start of an origin for weights that are trained from parent, or
// from random weights if that is nil.
func Child(parent *eval.Weights) Origin {
	if parent == nil {
		return Origin{}
	}
	o := Origin{Parent: &File{Name(".", parent.Name()), parent.Hash()}}
	if before := Of(parent); before != nil {
		o.Fitted = before.Fitted
	}
	return o
}

// Attach returns w with o as its origin, and fills in the hash and the build.
func (o Origin) Attach(w *eval.Weights) (*eval.Weights, error) {
	o.Hash, o.Build = w.Hash(), "oneking (devel)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		o.Build = "oneking " + info.Main.Version
	}
	return w.WithOrigin(o)
}

// Name returns what an origin calls a path: the way to it from the folder root, or its
// last element if it lies elsewhere.
func Name(root, path string) string {
	if inside, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return filepath.Base(path)
}
