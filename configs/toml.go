package configs

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlWalker reads the syntax tree, which keeps numbers as they were written.
type tomlWalker struct {
	unstable.Parser
	visit func(entry) error
}

// maxBrackets bounds the nesting, since the parser recurses with no limit of its own.
const maxBrackets = 10_000

func walkTOML(data []byte, visit func(entry) error) error {
	if bytes.Count(data, []byte("["))+bytes.Count(data, []byte("{")) > maxBrackets {
		return fmt.Errorf("it has more than %d opening brackets: lists and tables may not be nested so deeply", maxBrackets)
	}
	w := &tomlWalker{visit: visit}
	w.Reset(data)
	for prefix := ""; w.NextExpression(); {
		var err error
		if node := w.Expression(); node.Kind == unstable.KeyValue {
			err = w.pair(node, prefix)
		} else {
			e := w.entry(node, "")
			e.shape, prefix = section, e.name+"."
			err = visit(e)
		}
		if err != nil {
			return err
		}
	}
	if syntax := new(unstable.ParserError); errors.As(w.Error(), &syntax) {
		// The highlight is a slice of data, so its capacity tells where it starts.
		return syntaxError(data, lineAt(data, cap(data)-cap(syntax.Highlight)), syntax.Message, quoteAdvice)
	}
	return w.Error()
}

func (w *tomlWalker) entry(node *unstable.Node, prefix string) entry {
	var parts []string
	offset := 0
	for key := node.Key(); key.Next(); {
		parts, offset = append(parts, string(key.Node().Data)), int(key.Node().Raw.Offset)
	}
	return entry{name: prefix + strings.Join(parts, "."), line: lineAt(w.Data(), offset)}
}

func (w *tomlWalker) pair(node *unstable.Node, prefix string) error {
	e, value := w.entry(node, prefix), node.Value()
	switch value.Kind {
	case unstable.InlineTable:
		e.shape = section
		err := w.visit(e)
		for pairs := value.Children(); err == nil && pairs.Next(); {
			err = w.pair(pairs.Node(), e.name+".")
		}
		return err
	case unstable.Array:
		e.shape = list
		for items := value.Children(); items.Next(); {
			if kind := items.Node().Kind; kind == unstable.Array || kind == unstable.InlineTable {
				return fmt.Errorf("line %d: %s: %w", e.line, e.name, errNested)
			}
			e.texts = append(e.texts, string(items.Node().Data))
		}
	default:
		e.texts = []string{string(value.Data)}
	}
	return w.visit(e)
}
