package configs

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// yamlAdvice covers the usual slips, after which the parser often blames a later line.
const yamlAdvice = "write `key: value`, with a space after the colon, and indent with spaces"

func walkYAML(data []byte, visit func(entry) error) error {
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
			return syntaxError(data, root.Line, "this is no key with a value", yamlAdvice)
		default:
			if err := walkMapping(root, "", visit); err != nil {
				return err
			}
		}
	}
}

func yamlError(data []byte, err error) error {
	cause := strings.TrimPrefix(err.Error(), "yaml: ")
	var line int
	if _, err := fmt.Sscanf(cause, "line %d:", &line); err != nil {
		return fmt.Errorf("not YAML: %s (%s)", cause, yamlAdvice)
	}
	_, cause, _ = strings.Cut(cause, ": ")
	return syntaxError(data, line, cause, yamlAdvice)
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
