package safetensors

import (
	"bytes"
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// narrow returns a network of the least width, with weights at both ends of their range.
func narrow(attacks bool) *eval.Weights {
	n := must(eval.Load("nnue2")).Network()
	if n.Units = n.Units[:eval.NetMinWidth]; attacks {
		n.AddAttacks()
	}
	n.Units[1].In[2], n.Units[3].Out[1], n.OutBias = eval.NetMaxWeight, -eval.NetMaxWeight, 0.1234
	return must(origin.Origin{Fitted: []origin.Games{{ID: "old", Count: 5}}}.Attach(must(n.Quantise(rules.Ko))))
}

func TestARoundTripChangesNothing(t *testing.T) {
	for _, w := range []*eval.Weights{narrow(false), narrow(true), must(eval.Load("nnue"))} {
		if again := must(Import("f", must(Export(w)), nil)); !bytes.Equal(again.Encode(), w.Encode()) {
			t.Errorf("a network of %d units changed", w.Width())
		}
	}
}

func setWeight(f file, name string, i int, v float64) {
	binary.LittleEndian.PutUint32(f.tensors[name].data[4*i:], math.Float32bits(float32(v)))
}

func TestTrainedWeightsNameTheirParent(t *testing.T) {
	w := narrow(false)
	f := must(decode(must(Export(w))))
	setWeight(f, "output_bias", 0, 1)
	f.metadata["training"] = `{"validation_loss": 0.5, "fitted": [{"id": "new", "count": 1}]}`
	o := origin.Of(must(Import("dir/f", f.encode(), nil)))
	if o.Parent.Hash != w.Hash() || o.Imported.Name != "dir/f" || *o.ValidationLoss != 0.5 || len(o.Fitted) != 2 {
		t.Errorf("the origin is %+v", o)
	}
	f.metadata = nil
	delete(f.tensors, viewsName)
	if bare := must(Import("f", f.encode(), nil)); *bare.Rules() != rules.Standard || origin.Of(bare).Parent != nil {
		t.Errorf("without metadata, the rules are %s and the origin %s", bare.Rules(), bare.Origin())
	}
}

func TestFaultsAreNamed(t *testing.T) {
	good := must(Export(narrow(false)))
	changed := func(change func(f file)) []byte {
		f := must(decode(bytes.Clone(good)))
		change(f)
		return f.encode()
	}
	replaced := func(old, now string) []byte { return bytes.Replace(good, []byte(old), []byte(now), 1) }
	for want, data := range map[string][]byte{
		"input_weight[2, 1] is NaN":            changed(func(f file) { setWeight(f, inputWeight, 2*eval.NetMinWidth+1, math.NaN()) }),
		"input_bias[3] is -Inf":                changed(func(f file) { setWeight(f, "input_bias", 3, math.Inf(-1)) }),
		"output_weight[0, 4] is 100":           changed(func(f file) { setWeight(f, "output_weight", 4, 100) }),
		"input_weight has the shape [32 5]":    changed(func(f file) { f.tensors[inputWeight].Shape = []int{32, 5} }),
		"input_bias has the shape []":          changed(func(f file) { f.tensors["input_bias"].Shape = []int{} }),
		`input_bias has the type "BF16"`:       changed(func(f file) { f.tensors["input_bias"].Type = "BF16" }),
		"input_bias has 128 bytes":             changed(func(f file) { f.tensors["input_bias"].Type = "F64" }),
		"lacks the tensor output_bias":         changed(func(f file) { delete(f.tensors, "output_bias") }),
		`no tensor "layer2"`:                   changed(func(f file) { f.tensors["layer2"] = new(tensor) }),
		"views is not this build's":            changed(func(f file) { f.tensors[viewsName].data[4]++ }),
		`oneking_version is "2"`:               changed(func(f file) { f.metadata["oneking_version"] = "2" }),
		`"output_bias" is given twice`:         replaced(`"output_weight"`, `"output_bias"  `),
		`"input_bias" has the offsets [4 128]`: replaced(`[0,128]`, `[4,128]`),
		"header is damaged":                    replaced(`"dtype"`, `'dtype'`),
		"cut short within its header":          good[:100],
		`cut short within the tensor "views"`:  good[:len(good)-1],
		"1 bytes after its last tensor":        append(bytes.Clone(good), 0),
		"not a safetensors file":               narrow(false).Encode(),
		"torch.save":                           []byte("PK\x03\x04"),
	} {
		if _, err := Import("f", data, nil); !input.IsBad(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}
