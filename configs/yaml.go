package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

func walkYAML(data []byte, visit func(entry) error) error {
	err := walkDocuments(data, visit)
	if err == nil {
		return nil
	}
	// YAML reads such a line as text, and so fails at another line, or for another reason.
	for i, line := range strings.Split(string(data), "\n") {
		if parts := badSeparator.FindStringSubmatch(line); parts != nil && isKeyOrStage(normalise(parts[1])) {
			return syntaxError(data, i+1, "this is no key with a value", colonAdvice)
		}
	}
	return err
}

const colonAdvice = "write `key: value`, with a space after the colon"

// badSeparator matches "games:50", "games = 50", and a full-width colon.
var badSeparator = regexp.MustCompile(`^\s*([\w.-]+)\s*(?::\S|[=：])`)

func isKeyOrStage(name string) bool {
	return name == presetKey || slices.ContainsFunc(sortedKeys(), func(k Key) bool { return name == k.Name || name == k.Flag() || name == k.stage() })
}

func walkDocuments(data []byte, visit func(entry) error) error {
	documents := yaml.NewDecoder(bytes.NewReader(data))
	for {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return yamlError(data, err)
		}
		switch root := document.Content[0]; {
		case root.Tag == "!!null":
		case root.Kind != yaml.MappingNode:
			return syntaxError(data, root.Line, "this is no key with a value", colonAdvice)
		default:
			if err := walkMapping(root, "", visit); err != nil {
				return err
			}
		}
	}
}

func yamlError(data []byte, err error) error {
	const advice = "write `key: value`, and indent with spaces"
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	var line int
	if _, err := fmt.Sscanf(cause, "line %d:", &line); err != nil {
		return fmt.Errorf("not YAML: %s (%s)", cause, advice)
	}
	_, cause, _ = strings.Cut(cause, ": ")
	return syntaxError(data, line, cause, advice)
}

func walkMapping(mapping *yaml.Node, prefix string, visit func(entry) error) error {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		key, node := mapping.Content[i], resolve(mapping.Content[i+1])
		e := entry{name: prefix + key.Value, line: key.Line}
		switch {
		case node.Kind == yaml.MappingNode:
			e.shape = section
		case node.Kind == yaml.SequenceNode:
			e.shape = list
			for _, item := range node.Content {
				if resolve(item).Kind != yaml.ScalarNode {
					return fmt.Errorf("line %d: %s: %w", item.Line, e.name, errNested)
				}
				e.texts = append(e.texts, resolve(item).Value)
			}
		case node.Tag == "!!null":
			e.shape = empty
		default:
			e.texts = []string{node.Value}
		}
		err := visit(e)
		if err == nil && e.shape == section {
			err = walkMapping(node, e.name+".", visit)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func resolve(node *yaml.Node) *yaml.Node {
	if node.Alias != nil {
		return node.Alias
	}
	return node
}
