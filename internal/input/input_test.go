package input

import (
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

func wide(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

func TestEveryEncodingReadsAlike(t *testing.T) {
	plain := strings.Repeat("a: 王 🀄\n\nb\n", 1000)
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	for name, data := range map[string]string{
		"plain":  plain,
		"mark":   "\uFEFF" + plain,
		"crlf":   crlf,
		"cr":     strings.ReplaceAll(plain, "\n", "\r"),
		"little": wide("\uFEFF"+crlf, binary.LittleEndian),
		"big":    wide("\uFEFF"+plain, binary.BigEndian),
	} {
		if string(Text([]byte(data))) != plain {
			t.Errorf("%s: Text differs", name)
		}
		var lines []string
		err := Lines(name, strings.NewReader(data), func(_ int, line string) error {
			lines = append(lines, line)
			return nil
		})
		if err != nil || !slices.Equal(append(lines, ""), strings.Split(plain, "\n")) {
			t.Errorf("%s: Lines differs, error %v", name, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	dir := t.TempDir()
	big := filepath.Join(dir, "big")
	if err := os.WriteFile(big, make([]byte, 11), 0o600); err != nil {
		t.Fatal(err)
	}
	read := func(path string) error { _, err := ReadFile(path, 10); return err }
	long := strings.NewReader("ok\n" + strings.Repeat("x", MaxLine+1))
	for want, err := range map[string]error{
		"limit of 10 bytes": read(big),
		"save it as UTF-8":  Lines("f", strings.NewReader(wide("P-2f", binary.LittleEndian)), nil),
		"is a folder":       read(dir),
		"cannot read":       read(filepath.Join(dir, "none")),
		"f, line 2: longer": Lines("f", long, func(int, string) error { return nil }),
	} {
		if !IsBad(fmt.Errorf("wrapped: %w", err)) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want bad input with %q", err, want)
		}
	}
}

func TestNearest(t *testing.T) {
	for word, want := range map[string]string{"gmaes": "games", "NODE": "nodes", "colour": ""} {
		if got := Nearest(word, []string{"games", "nodes"}); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
