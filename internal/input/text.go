package input

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// MaxLine is the longest line, in bytes, that Lines accepts.
const MaxLine = 1 << 20

// Text returns data as UTF-8 without a byte-order mark, with LF line ends.
// It takes UTF-8, and UTF-16 that has a mark.
func Text(data []byte) []byte {
	text, _ := io.ReadAll(decode(bytes.NewReader(data))) // reading memory cannot fail
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}

// Lines calls each for every line of r, numbered from 1, in any encoding that
// Text takes. It stops at the first error, which it returns unchanged. Name
// stands for r in errors of its own.
func Lines(name string, r io.Reader, each func(number int, line string) error) error {
	lines := bufio.NewScanner(decode(r))
	lines.Buffer(nil, MaxLine)
	lines.Split(splitLines())
	number := 1
	for ; lines.Scan(); number++ {
		if bytes.IndexByte(lines.Bytes(), 0) >= 0 {
			return NotUTF8(name, number)
		}
		// Joining files leaves byte-order marks in the middle.
		if err := each(number, string(bytes.TrimPrefix(lines.Bytes(), byteOrderMark))); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return Errorf("%s, line %d: longer than the limit of %d bytes", name, number, MaxLine)
	}
	return lines.Err()
}

// NotUTF8 returns the error for a line of text in another encoding.
func NotUTF8(name string, line int) error {
	return Errorf("%s, line %d: this text is not UTF-8: save it as UTF-8", name, line)
}

// splitLines ends a line at LF, CRLF or CR, without waiting for what follows a CR.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			skip = 1
		}
		rest := data[skip:]
		if i := bytes.IndexAny(rest, "\r\n"); i >= 0 {
			afterCR = rest[i] == '\r'
			return skip + i + 1, rest[:i], nil
		}
		if atEOF && len(rest) > 0 {
			return len(data), rest, nil
		}
		return 0, nil, nil
	}
}

var byteOrderMark = []byte("\uFEFF")

// decode returns r as UTF-8, going by its byte-order mark alone. Bytes that are not UTF-8
// pass through unchanged, so that a reader can refuse them.
func decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// Normalize replaces full-width letters, digits, signs and spaces by their ASCII forms
// (Unicode's NFKC). It is for notation, and not for comments or names.
func Normalize(text string) string { return norm.NFKC.String(text) }
