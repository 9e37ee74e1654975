package configs

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

const quoteAdvice = `write numbers without commas, and text such as "10k" in quotes`

func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}

// jsonWalker reads tokens, since decoding into a map would hide repeated keys.
type jsonWalker struct {
	*json.Decoder
	data  []byte
	visit func(entry) error
}

func walkJSON(data []byte, visit func(entry) error) error {
	if len(bytes.TrimSpace(data)) == 0 {
		return nil
	}
	if syntax := new(json.SyntaxError); errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return syntaxError(data, lineAt(data, int(syntax.Offset)-1), syntax.Error(), quoteAdvice)
	}
	w := jsonWalker{json.NewDecoder(bytes.NewReader(data)), data, visit}
	w.UseNumber()
	if w.next() != json.Delim('{') {
		return syntaxError(data, 1, "this is no object", `write {"key": value}`)
	}
	return w.object("")
}

func (w jsonWalker) next() json.Token {
	token, _ := w.Token() // the syntax has been checked
	return token
}

func (w jsonWalker) object(prefix string) error {
	for w.More() {
		e := entry{name: prefix + fmt.Sprint(w.next())}
		e.line = lineAt(w.data, int(w.InputOffset()))
		switch token := w.next(); token {
		case json.Delim('{'):
			e.shape = section
		case json.Delim('['):
			e.shape = list
			for item := w.next(); item != json.Delim(']'); item = w.next() {
				if _, nested := item.(json.Delim); nested || item == nil {
					return fmt.Errorf("line %d: %s: %w", e.line, e.name, errNested)
				}
				e.texts = append(e.texts, fmt.Sprint(item))
			}
		case nil:
			e.shape = empty
		default:
			e.texts = []string{fmt.Sprint(token)}
		}
		err := w.visit(e)
		if err == nil && e.shape == section {
			err = w.object(e.name + ".")
		}
		if err != nil {
			return err
		}
	}
	w.next()
	return nil
}
