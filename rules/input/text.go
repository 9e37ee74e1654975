package input

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"unicode/utf16"
	"unicode/utf8"
)

// MaxLine is the longest line, in bytes, that Lines accepts.
const MaxLine = 1 << 20

// Open opens a file that the user named. A missing or unreadable file, or a
// folder, is bad input.
func Open(path string) (*os.File, error) {
	f, err := os.Open(path)
	if err != nil {
		if pathErr := new(fs.PathError); errors.As(err, &pathErr) {
			err = pathErr.Err
		}
		return nil, Errorf("cannot read %s: %w", path, err)
	}
	if info, err := f.Stat(); err == nil && info.IsDir() {
		_ = f.Close()
		return nil, Errorf("%s is a folder, but a file is needed", path)
	}
	return f, nil
}

// ReadFile returns the bytes of a file that the user named, refusing one of
// more than limit bytes.
func ReadFile(path string, limit int64) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	data, err := io.ReadAll(io.LimitReader(f, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, Errorf("%s is larger than the limit of %d bytes for such a file", path, limit)
	}
	return data, nil
}

// Text returns data as UTF-8 without a byte-order mark, with LF line ends.
// It takes UTF-8, and UTF-16 of either byte order with or without a mark.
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

func decode(r io.Reader) io.Reader {
	in := bufio.NewReader(r)
	head, _ := in.Peek(2) // a read error comes again with the first read
	var order binary.ByteOrder
	switch {
	case len(head) < 2:
	case head[0] == 0xFF && head[1] == 0xFE, head[0] != 0 && head[1] == 0:
		order = binary.LittleEndian
	case head[0] == 0xFE && head[1] == 0xFF, head[0] == 0 && head[1] != 0:
		order = binary.BigEndian
	}
	if order != nil {
		in = bufio.NewReader(&utf16Reader{in: in, order: order})
	}
	if first, _, err := in.ReadRune(); err == nil && first != '\uFEFF' {
		_ = in.UnreadRune() // always possible straight after ReadRune
	}
	return in
}

type utf16Reader struct {
	in    *bufio.Reader
	order binary.ByteOrder
}

// Read needs room for one character, which the bufio.Reader around it gives.
func (u *utf16Reader) Read(p []byte) (int, error) {
	n := 0
	for n+utf8.UTFMax <= len(p) && (n == 0 || u.in.Buffered() >= 2) {
		r, err := u.unit()
		if err != nil {
			return n, err
		}
		if utf16.IsSurrogate(r) {
			low, _ := u.unit() // half a pair decodes to the replacement character
			r = utf16.DecodeRune(r, low)
		}
		n += utf8.EncodeRune(p[n:], r)
	}
	return n, nil
}

func (u *utf16Reader) unit() (rune, error) {
	pair, err := u.in.Peek(2)
	_, _ = u.in.Discard(len(pair)) // peeked bytes can always be discarded
	switch len(pair) {
	case 2:
		return rune(u.order.Uint16(pair)), nil
	case 1:
		return utf8.RuneError, nil
	}
	return 0, err
}
