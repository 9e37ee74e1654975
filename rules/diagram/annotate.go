package diagram

import (
	"encoding/xml"
	"math"
	"strings"
	"unicode"

	"github.com/onekingshogi/oneking/rules"
)

const (
	arrowFill = `fill="#15781b" opacity=".7"`
	// A caption's lines are captionLeading apart, and captionWidth wide at most.
	captionLeading, captionWidth = 50, 900
)

// arrow draws a move. A drop starts at its piece in the hand of the side to move.
func (d *drawing) arrow(p *rules.Position, m rules.Move) {
	var x, y int
	if m.IsDrop() {
		x, y = handX(p.Hand(p.Side()), m.Dropped()), d.handY(p.Side())
	} else {
		x, y = d.centre(m.From())
	}
	toX, toY := d.centre(m.To())
	dx, dy := float64(toX-x), float64(toY-y)
	// It starts off the centre, so that the piece's name can still be read.
	d.printf(`<path transform="translate(%d %d) rotate(%.1f)" d="M28-9H%.0fV-26l42 26-42 26V9H28Z" %s/>`,
		x, y, math.Atan2(dy, dx)*180/math.Pi, math.Hypot(dx, dy)-42, arrowFill)
}

// caption writes lines of text below the lower hand.
func (d *drawing) caption(lines []string) {
	for i, line := range lines {
		var text strings.Builder
		_ = xml.EscapeText(&text, []byte(line)) // a strings.Builder takes every write
		d.printf(`<text x="450" y="%d" font-size="36" fill="%s">%s</text>`, 1066+i*captionLeading, ink, text.String())
	}
}

// wrap breaks a caption into lines, between words where it can. SVG does not wrap text itself.
func wrap(caption string) (lines []string) {
	for paragraph := range strings.Lines(caption) {
		rest := []rune(strings.Join(strings.Fields(paragraph), " "))
		for len(rest) > 0 {
			end, space := 0, 0
			for width := 0; end < len(rest); end++ {
				if rest[end] == ' ' {
					space = end
				}
				if width += glyphWidth(rest[end]); width > captionWidth {
					break
				}
			}
			if end < len(rest) && space > 0 {
				end = space
			}
			lines, rest = append(lines, strings.TrimSpace(string(rest[:end]))), rest[end:]
		}
	}
	return lines
}

// glyphWidth is about the most that a character of a caption takes, in the common fonts.
func glyphWidth(r rune) int {
	switch {
	case r >= 0x2e80 || strings.ContainsRune("MWmw%@", r): // from there on are the East Asian scripts
		return 36
	case unicode.IsUpper(r):
		return 27
	case strings.ContainsRune(" fijlrt.,:;'!-", r):
		return 14
	}
	return 23
}
