package record

import (
	"regexp"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
)

const whatIsRead = "what is read is text with moves in USI or Western notation (7g7f, P-7f): a game a line, a record, or CSV"

// kanjiSquare matches the destination of a Japanese move, after NFKC.
const kanjiSquare = `(?:[1-9][一二三四五六七八九]|同)`

// otherFormats knows each of shogi's record formats by one of its lines.
var otherFormats = []struct {
	name     string
	pattern  *regexp.Regexp
	shiftJIS string // how a line begins in the encoding that such files mostly have
}{
	{"KIF", regexp.MustCompile(`^(?:\d+\s*[▲△☗☖]?` + kanjiSquare + `|手数--)`), "\x8e\xe8\x90\x94--"},
	{"KI2", regexp.MustCompile(`^[▲△☗☖]\s*` + kanjiSquare), "\x81\xa3\x82"},
	{"CSA", regexp.MustCompile(`^(?:V[23]\.\d$|[+-]\d{4}[A-Z]{2})`), ""},
}

var kifMove = regexp.MustCompile(`^\d+ .*\([1-9]{2}\)`) // in any encoding, by its origin: "1 ...(77)"

// refuseOtherFormat returns an error if line shows that the file is in a format that is not read.
func refuseOtherFormat(name, line string) error {
	line = strings.TrimSpace(line)
	normal := input.Normalize(line)
	for _, f := range otherFormats {
		if f.pattern.MatchString(normal) || f.shiftJIS != "" && strings.HasPrefix(line, f.shiftJIS) || f.name == "KIF" && kifMove.MatchString(line) {
			return input.Errorf("%s is a %s record, which is not read; %s", name, f.name, whatIsRead)
		}
	}
	return nil
}

// refuseBinary returns an error if a file's first line shows that it is not text.
func refuseBinary(name, line string) error {
	switch {
	case strings.HasPrefix(line, "\x1f\x8b"):
		return input.Errorf("%s is compressed with gzip; unpack it first, with gunzip", name)
	case strings.HasPrefix(line, "PK\x03\x04"):
		return input.Errorf("%s is a zip archive or a workbook; unpack it, or save the sheet as CSV", name)
	case strings.HasPrefix(line, "ARROW1"):
		return input.Errorf("%s is not text, but an Arrow table; tune takes tables as they are, and data export prints a dataset's games", name)
	case strings.Contains(line, "\x00"):
		return input.Errorf("%s is not text; %s", name, whatIsRead)
	}
	return nil
}
