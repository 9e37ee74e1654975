package eval

import "github.com/onekingshogi/oneking/rules"

// The linear model's features of the King's zone come in groups, so that a search looks
// up the sum of a group's weights at once. A feature's own number stands for it alone, and these are
// where each sort of larger group starts.
const (
	neighbourGroups = NumFeatures                       // mover, pair of neighbours, their two states
	escapeGroups    = neighbourGroups + 2*4*256         // side, escapes, counter-checks, can uncover a check, pins
	threatGroups    = escapeGroups + 2*9*9*4            // side, the other's escapes, set of kinds
	dropCheckGroups = threatGroups + 2*escapeLevels*128 // likewise
	numGroups       = dropCheckGroups + 2*escapeLevels*128
)

// offBoard is the state of a neighbour beyond the edge: as if both players stood on it.
const offBoard = 0b1100

// zoneGroups holds the groups of one position.
type zoneGroups [12]int

func (g *zoneGroups) load(p *rules.Position, maps *rules.AttackMaps) {
	var z kingZone
	z.load(p, maps)
	mover := p.Side()
	states, pairs := z.states(mover)|spread(^z.squares)*offBoard, neighbourGroups+int(mover)*4*256
	g[0], g[1] = pairs+int(uint8(states)), pairs+256+int(uint8(states>>8))
	g[2], g[3] = pairs+2*256+int(uint8(states>>20)), pairs+3*256+int(uint8(states>>28))
	for side := range 2 {
		c := (mover ^ rules.Color(side)) & 1
		escapes, shields := z.escapes(c), p.Blockers(c)
		g[4+3*side] = escapeGroups + ((side*9+popCount(escapes))*9+popCount(escapes&z.control[c]))*4 +
			shields.Meets(p.ByColor(c))*2 + shields.Meets(p.ByColor(c.Other()))
		level := (side*escapeLevels + min(popCount(z.escapes(c.Other())), escapeLevels-1)) * 128
		g[5+3*side] = threatGroups + level + int(p.Hand(c).Kinds()>>rules.Pawn)
		g[6+3*side] = dropCheckGroups + level + int(z.dropCheckers(p, c)>>rules.Pawn)
	}
	g[10] = tempoAt
	g[11] = kingAt + halfSquare(mover, p.King())
}

// directions folds each neighbour, as each player sees it, into an index of directionNames.
var directions = [2 * 8]int{1, 2, 3, 0, 4, 1, 2, 3, 3, 2, 1, 4, 0, 3, 2, 1}

// appendGroup appends the features of a group.
func appendGroup(dst []Term, group int) []Term {
	add := func(present bool, feature int) {
		if present {
			dst = append(dst, Term{uint16(feature), 1})
		}
	}
	kinds := func(i, first int) {
		side, level := i/128/escapeLevels, i/128%escapeLevels
		for kind := range 7 {
			add(i>>kind&1 != 0, first+(side*7+kind)*escapeLevels+level)
		}
	}
	switch {
	case group < neighbourGroups:
		add(true, group)
	case group < escapeGroups:
		i := group - neighbourGroups
		for second, state := range [2]int{i % 16, i / 16 % 16} {
			add(state < offBoard, neighbourAt+directions[i/256*2+second]*neighbourStates+state)
		}
	case group < threatGroups:
		i := group - escapeGroups
		side := i / (9 * 9 * 4)
		add(true, escapesAt+i/(9*4))
		add(true, counterAt+side*9+i/4%9)
		add(i&2 != 0, discoveryAt+side)
		add(i&1 != 0, pinnedAt+1-side)
	case group < dropCheckGroups:
		kinds(group-threatGroups, threatAt)
	default:
		kinds(group-dropCheckGroups, dropCheckAt)
	}
	return dst
}
