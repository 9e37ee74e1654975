package record

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

// Load reads a file that holds one game. See [Parse].
func Load(path string, r rules.Rules) (*Record, error) {
	data, err := input.ReadFile(path, MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(path, data, r)
}

// Parse reads one game: a record, a POSITION, what `oneking show` prints, or any list of one
// game that a [Reader] takes. The rules are r unless the text states others.
// Errors are bad input, and give name, the line and the cause.
func Parse(name string, data []byte, r rules.Rules) (*Record, error) {
	if len(data) > MaxBytes {
		return nil, input.Errorf("%s is larger than the limit of %d MiB for a record", name, MaxBytes>>20)
	}
	text := string(input.Text(data))
	p := newParser(text, 1, r)
	err := p.parse()
	if err == nil {
		return &p.record, nil
	}
	if shown, err := parseShown(text); err != nil {
		return nil, input.Errorf("%s: %w", name, err)
	} else if shown != nil {
		return shown, nil
	}
	if errors.Is(err, errNoGame) { // no line is to blame
		return parseList(name, text, r, input.Errorf("%s: %w", name, errNoGame))
	}
	return parseList(name, text, r, input.Errorf("%s, %w", name, err))
}

// parseList reads text that is no record as a list of one game. If it is no list either,
// the error is notRecord.
func parseList(name, text string, r rules.Rules, notRecord error) (*Record, error) {
	var record *Record
	list := Reader{Name: name, fallback: r}
	list.BadGame = func(err error) error {
		if list.table != nil || errors.Is(err, errNotUTF8) {
			return err
		}
		return notRecord
	}
	err := list.Read(context.Background(), strings.NewReader(text), func(e Entry) error {
		if record != nil {
			return input.Errorf("%s, line %d: a second game begins here, but one is wanted; save it in a file of its own", name, e.Line)
		}
		if record = e.Record; record == nil {
			record = New(e.Game)
			record.Ending = e.Ending
		}
		return nil
	})
	if err != nil || record == nil {
		return nil, cmp.Or(err, notRecord)
	}
	return record, nil
}
