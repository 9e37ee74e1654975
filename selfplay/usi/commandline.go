package usi

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"unicode"

	"github.com/onekingshogi/oneking/internal/input"
)

// SplitCommand turns an engine's command into the path of its program, followed
// by its arguments. Spaces separate words, except inside single or double
// quotes or where the whole command names a file. No shell is involved, and a
// backslash is an ordinary character.
func SplitCommand(command string) ([]string, error) {
	words := []string{command}
	if info, err := os.Stat(command); err != nil || info.IsDir() {
		if words, err = splitWords(command); err != nil {
			return nil, err
		}
	}
	program, err := exec.LookPath(words[0])
	if err != nil {
		hint := ""
		if _, missing := os.Stat(words[0]); missing == nil && !strings.ContainsAny(words[0], `/\`) {
			hint = "; for a program in this folder, write ./" + words[0]
		}
		return nil, input.Errorf("cannot start the engine %s: %w%s", input.Quote(command), errors.Unwrap(err), hint)
	}
	return append([]string{program}, words[1:]...), nil
}

func splitWords(command string) ([]string, error) {
	var words []string
	var quote rune
	between := true
	for _, c := range command {
		if quote == 0 && unicode.IsSpace(c) {
			between = true
			continue
		}
		if between {
			words, between = append(words, ""), false
		}
		switch {
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		default:
			words[len(words)-1] += string(c)
		}
	}
	if quote != 0 {
		return nil, input.Errorf("the engine command %s has a quote that is not closed", input.Quote(command))
	}
	if len(words) == 0 {
		return nil, input.Errorf("an engine needs a command, as in usi:./my-engine")
	}
	return words, nil
}
