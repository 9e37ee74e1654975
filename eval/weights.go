package eval

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// Weights is an evaluation: linear weights or a network. It never changes, so
// goroutines may share it.
type Weights struct {
	name    string
	rules   *rules.Rules // nil if untrained
	linear  *linear
	network *network
	origin  string

	hashOnce sync.Once
	hash     string
}

// Parse reads a weights file of either model. Errors call it by name.
func Parse(name string, data []byte) (*Weights, error) {
	parse := parseNetwork
	if !bytes.HasPrefix(data, []byte(networkMagic)) {
		parse, data = parseLinear, input.Text(data)
		// Text with zero bytes is in another encoding. A damaged network is no text at all.
		if zero := bytes.IndexByte(data, 0); zero >= 0 && utf8.Valid(data) && len(bytes.Trim(data, "\x00")) > 0 {
			return nil, input.NotUTF8("weights "+name, lineOf(data, zero))
		}
	}
	w, err := parse(data)
	if err != nil {
		return nil, input.Errorf("weights %s: %w", name, err)
	}
	w.name = name
	return w, nil
}

// Encode returns the weights as a file that Parse reads.
func (w *Weights) Encode() []byte {
	if w.network != nil {
		return encodeNetwork(w, w.origin)
	}
	return encodeLinear(w)
}

// Hash returns the SHA-256 of what Encode returns, in hex, for the same weights
// without an origin. The layout of an edited file does not change it.
func (w *Weights) Hash() string {
	w.hashOnce.Do(func() { w.hash = fmt.Sprintf("%x", sha256.Sum256(w.withOrigin("").Encode())) })
	return w.hash
}

// Name returns the built-in name or the path that the weights came from.
func (w *Weights) Name() string { return w.name }

// Origin returns what the file says of how the weights were made, or "". Package origin reads it.
func (w *Weights) Origin() string { return w.origin }

// WithOrigin returns the same weights, with a value's JSON as their origin.
func (w *Weights) WithOrigin(origin any) (*Weights, error) {
	text, err := json.Marshal(origin)
	if err = cmp.Or(err, checkOrigin(string(text))); err != nil {
		return nil, err
	}
	return w.withOrigin(string(text)), nil
}

func (w *Weights) withOrigin(origin string) *Weights {
	return &Weights{name: w.name, rules: w.rules, linear: w.linear, network: w.network, origin: origin}
}

// maxOrigin bounds the bytes of an origin, so that the file of any weights can be loaded.
const maxOrigin = 4 << 20

func checkOrigin(origin string) error {
	if len(origin) > maxOrigin {
		return input.Errorf("the record of how the weights were made has %d bytes, and the limit is %d: give fewer, larger datasets or tables", len(origin), maxOrigin)
	}
	return nil
}

// Rules returns the rules that the weights were trained under, or nil if they are untrained.
func (w *Weights) Rules() *rules.Rules {
	if w.rules == nil {
		return nil
	}
	return new(*w.rules)
}

// Model returns "linear" or "nnue".
func (w *Weights) Model() string {
	if w.network != nil {
		return "nnue"
	}
	return "linear"
}

// Warning returns what to tell a user who plays under r with these weights, or
// "" if they were not trained under other rules.
func (w *Weights) Warning(r rules.Rules) string {
	if w.rules == nil || *w.rules == r {
		return ""
	}
	return fmt.Sprintf("the weights %s were trained under the rules %s, and may misjudge %s", w.name, w.rules, r)
}

// Evaluate returns what p is worth to the side to move, without a search.
func (w *Weights) Evaluate(p *rules.Position) int {
	if w.network != nil {
		return w.network.evaluate(p)
	}
	return w.linear.value(p, p.AttackMaps(), w.linear.delta(new(rules.Position), p))
}
