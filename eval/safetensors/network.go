// Package safetensors carries a network to and from other trainers, as floats in a
// safetensors file. docs/pytorch.md describes its tensors and its metadata.
package safetensors

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// MaxFileSize is the size of the largest file to import. The widest network fits, in 64-bit floats.
const MaxFileSize = 64 << 20

const (
	version = "1"

	inputWeight = "input_weight"
	viewsName   = "views"
	numViews    = 4
)

// parameter is one tensor of weights. At points to the weight with an index in row-major order.
type parameter struct {
	name  string
	shape []int
	at    func(i int) *float32
}

func (p parameter) size() int {
	size := 1
	for _, n := range p.shape {
		size *= n
	}
	return size
}

// parameters lays out a network's weights as tensors.
func parameters(n *eval.Network) []parameter {
	width := len(n.Units)
	all := []parameter{
		{inputWeight, []int{n.Inputs(), width}, func(i int) *float32 { return &n.Units[i%width].In[i/width] }},
		{"input_bias", []int{width}, func(i int) *float32 { return &n.Units[i].Bias }},
		{"output_weight", []int{len(eval.Unit{}.Out), width}, func(i int) *float32 { return &n.Units[i%width].Out[i/width] }},
		{"output_bias", []int{1}, func(int) *float32 { return &n.OutBias }},
	}
	if !n.Attacks {
		return all
	}
	return append(all,
		parameter{"layer_weight", []int{eval.NetLayerUnits, 2 * width}, func(i int) *float32 { return &n.Units[i%width].Layer[i/width/2][i/width%2] }},
		parameter{"layer_bias", []int{eval.NetLayerUnits}, func(i int) *float32 { return &n.Layer[i].Bias }},
		parameter{"layer_output_weight", []int{eval.NetLayerUnits}, func(i int) *float32 { return &n.Layer[i].Out }})
}

func views(inputs int) []int32 {
	table := make([]int32, inputs*numViews)
	for i := range table {
		table[i] = int32(eval.ViewRow(uint16(i/numViews), i%numViews))
	}
	return table
}

// Export returns a network as a file.
func Export(w *eval.Weights) ([]byte, error) {
	n := w.Network()
	if len(n.Units) == 0 {
		return nil, input.Errorf("the weights %s are linear, and only a network is exported; a linear model's file is JSON already", w.Name())
	}
	f := file{
		tensors: map[string]*tensor{viewsName: newTensor("I32", views(n.Inputs()), n.Inputs(), numViews)},
		metadata: map[string]string{
			"oneking_version": version, "rules": w.Rules().String(), "name": origin.Name(".", w.Name()), "hash": w.Hash(), "origin": w.Origin(),
			"score_scale": strconv.Itoa(eval.NetScale), "logit_scale": fmt.Sprint(float64(eval.NetScale) / eval.Scale), "max_weight": fmt.Sprint(eval.NetMaxWeight),
			"layer_gain": strconv.Itoa(eval.NetLayerGain),
		},
	}
	for _, p := range parameters(&n) {
		values := make([]float32, p.size())
		for i := range values {
			values[i] = *p.at(i)
		}
		f.tensors[p.name] = newTensor("F32", values, p.shape...)
	}
	return f.encode(), nil
}

// Import rounds the network in a file to weights that the engine plays. They are recorded as
// trained under r if that is not nil, and otherwise under the file's rules or the standard ones.
func Import(path string, data []byte, r *rules.Rules) (*eval.Weights, error) {
	f, err := decode(data)
	var w *eval.Weights
	if err == nil {
		w, err = f.weights(r)
	}
	if err == nil {
		w, err = f.withOrigin(w, origin.File{Name: origin.Name(".", path), Hash: fmt.Sprintf("%x", sha256.Sum256(data))})
	}
	if err != nil {
		return nil, input.Errorf("%s: %w", path, err)
	}
	return w, nil
}

func (f file) weights(r *rules.Rules) (*eval.Weights, error) {
	if found := cmp.Or(f.metadata["oneking_version"], version); found != version {
		return nil, fmt.Errorf("its oneking_version is %s, but this build reads only %s", input.Quote(found), version)
	}
	if r == nil {
		stated, err := rules.ParseRules(cmp.Or(f.metadata["rules"], rules.Standard.String()))
		if err != nil {
			return nil, err
		}
		r = &stated
	}
	n, err := f.shape()
	if err != nil {
		return nil, err
	}
	var largest float64
	var where string // of the largest weight, or of the first NaN
	for _, p := range parameters(&n) {
		values, err := read[float32, float64](f, p.name, "F32", "F64", p.shape...)
		if err != nil {
			return nil, err
		}
		for i, v := range values {
			if *p.at(i) = float32(v); !math.IsNaN(largest) && !(math.Abs(v) <= math.Abs(largest)) {
				largest, where = v, p.name+index(i, p.shape)
			}
		}
	}
	w, err := n.Quantise(*r)
	if err != nil { // its shape is right, so a weight is at fault
		return nil, fmt.Errorf("%s is %.6g, but every weight must be a number within ±%g: clamp them after each step of training", where, largest, eval.NetMaxWeight)
	}
	return w, nil
}

// index formats the place of a tensor's i'th value, as in [3, 17].
func index(i int, shape []int) string {
	if len(shape) == 1 {
		return fmt.Sprintf("[%d]", i)
	}
	return fmt.Sprintf("[%d, %d]", i/shape[1], i%shape[1])
}

// shape returns a network of zeros with the file's inputs and width. It checks the file's other tensors' names, and its views.
func (f file) shape() (n eval.Network, err error) {
	t := f.tensors[inputWeight]
	if t == nil {
		return n, fmt.Errorf("it lacks the tensor %s", inputWeight)
	}
	n.Attacks = len(t.Shape) == 2 && t.Shape[0] == eval.NetInputs
	if len(t.Shape) != 2 || t.Shape[0] != n.Inputs() || t.Shape[1] < eval.NetMinWidth || t.Shape[1] > eval.NetMaxWidth {
		return n, fmt.Errorf("the tensor %s has the shape %v, but must have %d rows, or %d with attack inputs, of %d to %d units",
			inputWeight, t.Shape, eval.NetBasicInputs, eval.NetInputs, eval.NetMinWidth, eval.NetMaxWidth)
	}
	n.Units = make([]eval.Unit, t.Shape[1])
	known := []string{viewsName}
	for _, p := range parameters(&n) {
		known = append(known, p.name)
	}
	for _, name := range slices.Sorted(maps.Keys(f.tensors)) {
		if !slices.Contains(known, name) {
			return n, fmt.Errorf("a network with these inputs has no tensor %s, only %q", input.Quote(name), known)
		}
	}
	if f.tensors[viewsName] == nil {
		return n, nil
	}
	found, err := read[int32, int64](f, viewsName, "I32", "I64", n.Inputs(), numViews)
	if err == nil && !slices.EqualFunc(found, views(n.Inputs()), func(a int64, b int32) bool { return a == int64(b) }) {
		err = fmt.Errorf("the tensor %s is not this build's table of views, so the rows would mean other inputs", viewsName)
	}
	return n, err
}

// withOrigin returns w with the origin that it was exported with, if it is unchanged. Otherwise
// the exported weights become its parent, and the trainer's own record gives the rest.
func (f file) withOrigin(w *eval.Weights, source origin.File) (*eval.Weights, error) {
	exported := f.metadata["origin"]
	if w.Hash() == f.metadata["hash"] {
		n := w.Network()
		n.Origin = exported
		return n.Quantise(*w.Rules())
	}
	var o origin.Origin
	if err := json.Unmarshal([]byte(cmp.Or(f.metadata["training"], "{}")), &o); err != nil {
		return nil, fmt.Errorf("the metadata \"training\": %w", err)
	}
	if o.Imported = &source; f.metadata["hash"] != "" {
		o.Parent = &origin.File{Name: f.metadata["name"], Hash: f.metadata["hash"]}
		if parent := origin.Parse(exported); parent != nil {
			o.Fitted = origin.Merge(parent.Fitted, o.Fitted...)
		}
	}
	return o.Attach(w)
}
