package usi

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

// line is one line of input. If it is longer than input.MaxLine, its text is only its first word.
type line struct {
	text    string
	tooLong bool
}

// readLines sends the lines of r until r ends or stop is closed, and then
// closes the channel. Unlike a Scanner, it survives a line that is too long.
func readLines(r io.Reader, stop <-chan struct{}) <-chan line {
	lines := make(chan line, 64)
	go func() {
		defer close(lines)
		in := bufio.NewReader(r)
		for {
			next, err := readLine(in)
			if next != (line{}) {
				select {
				case lines <- next:
				case <-stop:
					return
				}
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

func readLine(in *bufio.Reader) (line, error) {
	var text []byte
	for {
		part, err := in.ReadSlice('\n')
		if len(text) <= input.MaxLine {
			text = append(text, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
		case len(text) > input.MaxLine:
			word, _ := cutWord(string(text))
			return line{text: word, tooLong: true}, err
		default:
			return line{text: strings.TrimSpace(strings.TrimPrefix(string(text), "\uFEFF"))}, err
		}
	}
}

// cutWord splits text into its first word and the rest, without the space between.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}
