package diagram

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// Options say how a position is drawn. The zero value has letters, and Sente at the bottom.
type Options struct {
	// LastMove, unless it is rules.NoMove, has its squares marked.
	LastMove rules.Move
	// Marked are further squares to mark in the same way.
	Marked []rules.Square
	// Arrows are moves to draw, legal or not. A drop must be of a piece that the side to move holds.
	Arrows []rules.Move
	// Caption is plain text, which is wrapped below the picture.
	Caption string
	// Flipped puts Gote at the bottom.
	Flipped bool
	// Kanji writes the pieces' names in Japanese.
	Kanji bool
}

// SVG returns an <svg> element that shows the board, both hands, the side to move and
// any check. It has no script, style sheet, id or outside reference, so it can be saved
// as a file or put into a page any number of times.
func SVG(p *rules.Position, o Options) string {
	d := &drawing{Options: o}
	caption := wrap(o.Caption)
	height := 1196 + len(caption)*captionLeading
	// A square is 100 wide, and the board's corner is at the origin.
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="-16 -160 968 %d" width="387" height="%d" role="img"`+
		` font-family="sans-serif" text-anchor="middle"><title>%s</title>`, height, height*2/5, p.SFEN())
	d.printf(`<rect x="-16" y="-160" width="968" height="%d" rx="16" fill="#fff"/>`, height)
	d.board()
	if m := o.LastMove; m != rules.NoMove {
		if !m.IsDrop() {
			d.mark(m.From(), lastMoveFill)
		}
		d.mark(m.To(), lastMoveFill)
	}
	for _, s := range o.Marked {
		d.mark(s, lastMoveFill)
	}
	if p.InCheck() {
		d.mark(p.King(), checkFill)
	}
	for s := range rules.Square(rules.NumSquares) {
		if x, y := d.centre(s); s == p.King() {
			d.king(x, y)
		} else if p.At(s) != rules.NoPiece {
			d.piece(p.At(s), x, y)
		}
	}
	d.hand(p, rules.Gote)
	d.hand(p, rules.Sente)
	for _, m := range o.Arrows {
		d.arrow(p, m)
	}
	d.caption(caption)
	d.printf("</svg>")
	return d.String()
}

const (
	lastMoveFill = `fill="#2f9ee0" opacity=".42"`
	checkFill    = `fill="#e5231b"`
	grain        = "#6f5426"
	ink          = "#1c1710"
	softInk      = "#59626b"
)

// Blue and orange stay apart for the colour-blind.
var sides = [...]struct{ name, colour, body string }{
	rules.Sente: {"Sente", "#0072b2", "#fffaec"},
	rules.Gote:  {"Gote", "#d55e00", "#f8dcb0"},
}

var handOrder = []rules.Kind{rules.Rook, rules.Bishop, rules.Gold, rules.Silver, rules.Knight, rules.Lance, rules.Pawn}

var kanji = map[string]string{
	"P": "歩", "L": "香", "N": "桂", "S": "銀", "G": "金", "B": "角", "R": "飛", "K": "王",
	"+P": "と", "+L": "杏", "+N": "圭", "+S": "全", "+B": "馬", "+R": "龍",
}

type drawing struct {
	strings.Builder
	Options
}

func (d *drawing) printf(format string, args ...any) { fmt.Fprintf(d, format+"\n", args...) }

func (d *drawing) centre(s rules.Square) (x, y int) {
	x, y = 950-100*s.File(), 100*s.Rank()-50
	if d.Flipped {
		return 900 - x, 900 - y
	}
	return x, y
}

func (d *drawing) atTop(c rules.Color) bool { return (c == rules.Gote) != d.Flipped }

func (d *drawing) board() {
	d.printf(`<rect width="900" height="900" fill="#e9c680" stroke="%s" stroke-width="4"/>`, grain)
	var lines string
	for at := 100; at < 900; at += 100 {
		lines += fmt.Sprintf("M%d 0v900M0 %[1]dh900", at)
	}
	d.printf(`<path d="%s" stroke="%s" stroke-width="2"/>`, lines, grain)
	for i := range 4 {
		d.printf(`<circle cx="%d" cy="%d" r="6" fill="%s"/>`, 300+i%2*300, 300+i/2*300, grain)
	}
	d.printf(`<g font-size="28" fill="%s">`, softInk)
	for i := 1; i <= 9; i++ {
		x, y := d.centre(rules.NewSquare(i, i))
		d.printf(`<text x="%d" y="-10">%d</text><text x="924" y="%d">%c</text>`, x, i, y+9, 'a'+i-1)
	}
	d.printf(`</g>`)
}

func (d *drawing) mark(s rules.Square, fill string) {
	x, y := d.centre(s)
	d.printf(`<rect x="%d" y="%d" width="100" height="100" %s/>`, x-50, y-50, fill)
}

// king draws the King round, so that it points at nobody.
func (d *drawing) king(x, y int) {
	name := "K"
	if d.Kanji {
		name = kanji[name]
	}
	d.printf(`<g transform="translate(%d %d)"><circle r="44" fill="#352a4d"/><circle r="37" fill="none" stroke="#f3d36b" stroke-width="2.5"/>`+
		`<text y="17" font-size="47" font-weight="bold" fill="#fbe7a1">%s</text></g>`, x, y, name)
}

// piece draws a piece that points at its opponent. Kanji turn with it, and letters stay upright.
func (d *drawing) piece(piece rules.Piece, x, y int) {
	name, side := strings.ToUpper(piece.String()), sides[piece.Color()]
	turn, textTurn, size, colour := "", "", 47, ink
	if d.atTop(piece.Color()) {
		turn = ` transform="rotate(180)"`
	}
	if len(name) > 1 {
		size, colour = 34, "#b3130b"
	}
	if d.Kanji {
		name, textTurn, size = kanji[name], turn, 50
	}
	d.printf(`<g transform="translate(%d %d)"><g stroke="#4a3a1c" stroke-width="2.4"%s><path d="M0-44 29-32 39 43H-39L-29-32Z" fill="%s"/>`+
		`<path d="M37.8 34 39 43H-39L-37.8 34Z" fill="%s"/></g><text y="17" font-size="%d" font-weight="bold" fill="%s"%s>%s</text></g>`,
		x, y, turn, side.body, side.colour, size, colour, textTurn, name)
}

func (d *drawing) handY(c rules.Color) int {
	if d.atTop(c) {
		return -96
	}
	return 968
}

// handX returns where a kind stands in a hand.
func handX(hand rules.Hand, kind rules.Kind) int {
	x := 245
	for _, earlier := range handOrder[:slices.Index(handOrder, kind)] {
		x += 100 * min(1, hand.Count(earlier))
	}
	return x
}

func (d *drawing) hand(p *rules.Position, c rules.Color) {
	y := d.handY(c)
	d.printf(`<rect y="%d" width="900" height="104" rx="10" fill="#efebe0"/>`, y-52)
	if name := sides[c].name; c == p.Side() {
		d.printf(`<text x="96" y="%d" font-size="34" font-weight="bold" fill="%s">%s</text><text x="96" y="%d" font-size="28" fill="%[2]s">to move</text>`, y-4, ink, name, y+32)
	} else {
		d.printf(`<text x="96" y="%d" font-size="34" fill="%s">%s</text>`, y+12, softInk, name)
	}
	for _, kind := range handOrder {
		count, x := p.Hand(c).Count(kind), handX(p.Hand(c), kind)
		if count == 0 {
			continue
		}
		if d.piece(rules.NewPiece(c, kind), x, y); count > 1 {
			d.printf(`<circle cx="%d" cy="%d" r="20" fill="%s"/><text x="%[1]d" y="%[4]d" font-size="25" font-weight="bold" fill="#fff">%[5]d</text>`, x+33, y+28, ink, y+37, count)
		}
	}
}
