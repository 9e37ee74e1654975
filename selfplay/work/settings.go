package work

import (
	"context"
	"encoding"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

// jobText is a job's settings, with what another build needs to tell whether it would give the same results.
type jobText struct {
	Build string `json:"build"`
	// Probe is the node count of short searches with the job's weights and rules. The
	// engine's signature uses others, so it misses a change that touches only these.
	Probe    int64           `json:"probe"`
	Settings json.RawMessage `json:"settings"`
}

func build(version int) string {
	return fmt.Sprintf("engine %v, solver %v and job version %d", engine.Signature, solver.Signature, version)
}

func encodeSettings(version int, settings any) ([]byte, Files, error) {
	c := codec{files: Files{}}
	tree, err := c.encode(reflect.ValueOf(settings))
	if err != nil {
		return nil, nil, err
	}
	job := jobText{Build: build(version)}
	if job.Settings, err = json.Marshal(tree); err != nil {
		return nil, nil, err
	}
	if job.Probe, err = c.probe(); err != nil {
		return nil, nil, err
	}
	text, err := json.Marshal(job)
	return text, c.files, err
}

func decodeSettings(text []byte, version int, fetch Fetch, settings any) error {
	const otherBuild = "this build plays differently from the one that made the job"
	var job jobText
	if err := unmarshal(text, &job); err != nil {
		return fmt.Errorf("cannot read the job: %w", err)
	}
	if job.Build != build(version) {
		return fmt.Errorf("%s: it has %s, and the job needs %s", otherBuild, build(version), job.Build)
	}
	c := codec{fetch: fetch}
	if err := c.decode(job.Settings, reflect.ValueOf(settings).Elem()); err != nil {
		return fmt.Errorf("cannot read the job: %w", err)
	}
	nodes, err := c.probe()
	if err == nil && nodes != job.Probe {
		err = fmt.Errorf("%s: a trial search takes it %d nodes, not %d", otherBuild, nodes, job.Probe)
	}
	return err
}

// A conversion is what SendAs registers.
type conversion struct {
	sentType     reflect.Type
	pack, unpack func(any) (any, error)
}

// conversions is written only while packages are initialised.
var conversions = map[reflect.Type]conversion{}

// SendAs lets settings hold a *T that cannot travel field by field: it goes as a Sent
// instead. Call it from an init function. unpack must check what it is given.
func SendAs[T, Sent any](pack func(*T) (Sent, error), unpack func(Sent) (*T, error)) {
	conversions[reflect.TypeFor[*T]()] = conversion{
		reflect.TypeFor[Sent](),
		func(v any) (any, error) { return pack(v.(*T)) },
		func(v any) (any, error) { return unpack(v.(Sent)) },
	}
}

func init() {
	SendAs(func(w *eval.Weights) ([]byte, error) { return w.Encode(), nil },
		func(file []byte) (*eval.Weights, error) { return eval.Parse("the job's weights", file) })
}

// codec turns settings into a JSON tree and files, or back. It notes the weights and rules that pass.
type codec struct {
	files   Files // when encoding
	fetch   Fetch // when decoding
	weights []*eval.Weights
	rules   rules.Rules
}

func (c *codec) note(v reflect.Value) {
	switch value := v.Interface().(type) {
	case *eval.Weights:
		c.weights = append(c.weights, value)
	case rules.Rules:
		c.rules = value
	}
}

func (c *codec) probe() (total int64, err error) {
	const depth = 3 // a few milliseconds
	for _, weights := range c.weights {
		result, err := engine.Bench(context.Background(), weights, c.rules, depth)
		if err != nil {
			return 0, err
		}
		total += result.Nodes
	}
	return total, nil
}

// shape is the kind of v, or Invalid if v has a JSON form of its own.
func shape(v reflect.Value) reflect.Kind {
	switch v.Interface().(type) {
	case json.Marshaler, encoding.TextMarshaler:
		return reflect.Invalid
	}
	return v.Kind()
}

func (c *codec) encode(v reflect.Value) (tree any, err error) {
	c.note(v)
	if to, found := conversions[v.Type()]; found {
		if v.IsNil() {
			return nil, fmt.Errorf("the job's %v is nil", v.Type())
		}
		sent, err := to.pack(v.Interface())
		if err != nil {
			return nil, err
		}
		return c.encode(reflect.ValueOf(sent))
	}
	switch shape(v) {
	case reflect.Pointer:
		if !v.IsNil() {
			return c.encode(v.Elem())
		}
	case reflect.Slice:
		if v.IsNil() {
			return nil, nil
		}
		if file, ok := v.Interface().([]byte); ok {
			return c.files.add(file), nil
		}
		items := make([]any, v.Len())
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = c.encode(v.Index(i))
		}
		return items, err
	case reflect.Struct:
		fields := map[string]any{}
		for field, value := range v.Fields() {
			if !field.IsExported() {
				return nil, fmt.Errorf("%v.%s cannot travel to a worker, since it is not exported", v.Type(), field.Name)
			}
			if fields[field.Name], err = c.encode(value); err != nil {
				return nil, err
			}
		}
		return fields, nil
	case reflect.Array, reflect.Map, reflect.Interface:
		return nil, fmt.Errorf("%v cannot travel to a worker: use a slice or a struct", v.Type())
	}
	return v.Interface(), nil
}

// decode refuses a missing or unknown field, since a worker that guessed at a setting would return wrong results.
func (c *codec) decode(text json.RawMessage, v reflect.Value) (err error) {
	defer c.note(v)
	if from, found := conversions[v.Type()]; found {
		sent := reflect.New(from.sentType).Elem()
		if err := c.decode(text, sent); err != nil {
			return err
		}
		value, err := from.unpack(sent.Interface())
		v.Set(reflect.ValueOf(value))
		return err
	}
	switch kind := shape(v); {
	case kind == reflect.Struct:
		return c.decodeFields(text, v)
	case string(text) == "null":
		return nil
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return c.decode(text, v.Elem())
	case v.Type() == reflect.TypeFor[[]byte]():
		var hash string
		if err := json.Unmarshal(text, &hash); err != nil {
			return err
		}
		file, err := c.fetch(hash)
		v.SetBytes(file)
		return err
	case kind == reflect.Slice:
		var items []json.RawMessage
		err := json.Unmarshal(text, &items)
		v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		for i := 0; i < len(items) && err == nil; i++ {
			err = c.decode(items[i], v.Index(i))
		}
		return err
	}
	return json.Unmarshal(text, v.Addr().Interface())
}

func (c *codec) decodeFields(text json.RawMessage, v reflect.Value) error {
	var fields map[string]json.RawMessage
	if err := json.Unmarshal(text, &fields); err != nil {
		return err
	}
	for field, value := range v.Fields() {
		if fields[field.Name] == nil || !field.IsExported() {
			return errors.New("it lacks the setting " + field.Name)
		}
		if err := c.decode(fields[field.Name], value); err != nil {
			return fmt.Errorf("%s: %w", field.Name, err)
		}
		delete(fields, field.Name)
	}
	for name := range fields {
		return fmt.Errorf("this build does not know the setting %q", name)
	}
	return nil
}
