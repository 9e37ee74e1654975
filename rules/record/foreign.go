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
	name    string
	pattern *regexp.Regexp
}{
	{"KIF", regexp.MustCompile(`^(?:\d+\s*[▲△☗☖]?` + kanjiSquare + `|手数--)`)},
	{"KI2", regexp.MustCompile(`^[▲△☗☖]\s*` + kanjiSquare)},
	{"CSA", regexp.MustCompile(`^(?:V[23]\.\d$|[+-]\d{4}[A-Z]{2})`)},
}

// refuseOtherFormat returns an error if line shows that the file is in a format that is not read.
func refuseOtherFormat(name, line string) error {
	line = input.Normalize(strings.TrimSpace(line))
	for _, f := range otherFormats {
		if f.pattern.MatchString(line) {
			return input.Errorf("%s is a %s record, which is not read; %s", name, f.name, whatIsRead)
		}
	}
	return nil
}

// refuseBinary returns an error if a file's first bytes show that it is not text.
func refuseBinary(name, start string) error {
	switch {
	case strings.HasPrefix(start, "\x1f\x8b"):
		return input.Errorf("%s is compressed with gzip; unpack it first, with gunzip", name)
	case strings.HasPrefix(start, "PK\x03\x04"):
		return input.Errorf("%s is a zip archive or a workbook; unpack it, or save the sheet as CSV", name)
	case strings.HasPrefix(start, "ARROW1"):
		return input.Errorf("%s is not text, but an Arrow table; tune takes tables as they are, and data export prints a dataset's games", name)
	}
	return nil
}
