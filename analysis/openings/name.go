package openings

import (
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/rules"
)

// NamedPlies is how many of a game's moves make its opening's name.
const NamedPlies = 4

// NamesNote goes wherever a name is shown.
const NamesNote = "Opening names are ours, made from the moves. The game has no traditional ones."

// Name describes the first moves of a game, such as "Rook's pawn, edge defence: inner
// right gold, edge bishop". Openings that differ in those moves have different names. It
// is "" for a game that has no moves, or does not begin at the usual start.
func Name(g *rules.Game) string {
	start := rules.Start(g.Start().Rules())
	if g.Start().Key() != start.Key() {
		return ""
	}
	name, p := "", start
	for ply, m := range g.Moves()[:min(NamedPlies, g.Plies())] {
		term := developingTerm(&p, m)
		switch {
		case term == "" || p.At(m.From()) != start.At(m.From()):
			term = plainTerm(&p, m)
		case ply == 1:
			term = strings.Replace(term, "edge pawn", "edge", 1) + " defence"
		}
		name += [NamedPlies]string{"", ", ", ": ", ", "}[ply] + term
		p.Play(m, &p)
	}
	return prose.Capital(name)
}

// By file, as the mover sees the board: the rook starts on 2, and the bishop on 8.
var (
	pawnTerms = [10]string{
		1: "rook's edge pawn", 2: "rook's pawn", 3: "right silver's pawn", 4: "right gold's pawn", 5: "centre pawn",
		6: "left gold's pawn", 7: "open diagonal", 8: "bishop's pawn", 9: "edge pawn",
	}
	rookTerms = [10]string{
		1: "edge rook", 3: "sleeve rook", 4: "right fourth-file rook", 5: "central rook",
		6: "fourth-file rook", 7: "third-file rook", 8: "opposing rook",
	}
)

// developingTerm names a piece's first move by what it does, in words that are the same
// for both players. It is "" for a move that has no such name.
func developingTerm(p *rules.Position, m rules.Move) string {
	if m.IsDrop() || m.Promotes() || p.IsCapture(m) {
		return ""
	}
	from, to, kind := m.From(), m.To(), p.MovedPiece(m).Kind()
	if p.Side() == rules.Gote {
		from, to = from.Flip(), to.Flip()
	}
	wing, inwards := "right ", to.File()-from.File()
	if from.File() > 5 {
		wing, inwards = "left ", -inwards
	}
	switch steps := from.Rank() - to.Rank(); {
	case kind == rules.Pawn:
		return pawnTerms[to.File()]
	case kind == rules.Rook:
		return rookTerms[to.File()]
	case kind == rules.Bishop && to.File() == 9 && steps == 1:
		return "edge bishop"
	case kind != rules.Gold && kind != rules.Silver && kind != rules.Lance:
		return ""
	case steps == 1:
		return [3]string{"outer ", "raised ", "inner "}[inwards+1] + wing + kind.String()
	case steps == 0 && inwards == 1:
		return "low " + wing + kind.String()
	}
	return ""
}

// plainTerm names any move by its piece and its square.
func plainTerm(p *rules.Position, m rules.Move) string {
	piece, verb := strings.ReplaceAll(p.MovedPiece(m).Kind().String(), "_", " "), " to "
	switch {
	case m.IsDrop():
		verb = " drop on "
	case p.IsCapture(m):
		verb = " takes on "
	}
	if !m.IsDrop() && m.From() == p.King() {
		piece = "King"
	}
	if m.Promotes() {
		return piece + verb + m.To().String() + " and promotes"
	}
	return piece + verb + m.To().String()
}
