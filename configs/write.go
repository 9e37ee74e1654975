package configs

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML returns the current values as a settings file, with each key's help and origin
// as comments. The patterns select keys, as for Keys.
func (s *Settings) YAML(patterns ...string) []byte {
	var out bytes.Buffer
	chosen, stage, indent := s.selected(patterns), "", ""
	for _, k := range Keys() {
		v, ok := chosen[k.Name]
		if !ok {
			continue
		}
		if k.stage() != stage {
			stage, indent = k.stage(), "  "
			fmt.Fprintf(&out, "\n%s:\n", stage)
		}
		fmt.Fprintf(&out, "%s# %s\n%[1]s%[3]s:", indent, k.Help, k.Flag())
		if v.plain != nil {
			fmt.Fprintf(&out, " %s", yamlValue(v.plain))
		}
		if v.origin != "" {
			fmt.Fprintf(&out, "  # from %s", strings.Join(strings.Fields(v.origin), " "))
		}
		out.WriteByte('\n')
	}
	return bytes.TrimLeft(out.Bytes(), "\n")
}

// Tree returns the values in force grouped by stage, fit for encoding as a JSON
// settings file. An unset key is nil. It holds the keys that the patterns name.
func (s *Settings) Tree(patterns ...string) map[string]any {
	return nest(s.selected(patterns), func(v value) any { return v.plain })
}

// Text returns the key's value as its flag would take it, or "" if it is unset.
func (s *Settings) Text(key string) string {
	switch plain := s.value(key).plain.(type) {
	case nil:
		return ""
	case []any:
		return join(plain, ";", func(item any) string { return fmt.Sprint(item) })
	default:
		return fmt.Sprint(plain)
	}
}

func (s *Settings) selected(patterns []string) layer {
	values := layer{}
	for _, k := range Keys(patterns...) {
		values[k.Name] = s.value(k.Name)
	}
	return values
}

func join(items []any, separator string, spell func(any) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, spell(item))
	}
	return strings.Join(texts, separator)
}

// yamlValue writes a value on one line.
func yamlValue(plain any) string {
	if items, ok := plain.([]any); ok {
		return "[" + join(items, ", ", jsonValue) + "]"
	}
	if text, ok := plain.(string); ok {
		if bare, err := yaml.Marshal(text); err == nil && bytes.Count(bare, []byte("\n")) == 1 {
			return string(bytes.TrimSpace(bare))
		}
	}
	return jsonValue(plain)
}

func jsonValue(plain any) string {
	data, _ := json.Marshal(plain) // plain values are text, switches and finite numbers
	return string(data)
}
