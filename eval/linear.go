package eval

import (
	"fmt"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// MaxValue bounds the size of a linear weight.
const MaxValue = 10_000

// linear holds the weights, and tables of their sums that let a search update
// a position's value by what has changed.
type linear struct {
	values   [NumFeatures]int16
	groups   [numGroups]int32
	place    [rules.NumPieces][rules.NumSquares]packedScore
	relative [rules.NumPieces][numOffsets]packedScore
	hand     [rules.NumPieces][rules.MaxPieces + 1]packedScore
}

// packedScore holds a value for Sente to move in its low half and one for Gote to move
// in its high half, so that one addition updates both.
type packedScore int64

func (v packedScore) of(mover rules.Color) int {
	if mover == rules.Gote {
		v = (v + 1<<31) >> 32
	}
	return int(int32(v))
}

// NewLinear returns linear weights with a value for each feature, recorded as
// trained under r.
func NewLinear(values []int16, r rules.Rules) (*Weights, error) {
	if len(values) != NumFeatures {
		return nil, fmt.Errorf("%d weights for %d features", len(values), NumFeatures)
	}
	if i := slices.IndexFunc(values, func(v int16) bool { return v < -MaxValue || v > MaxValue }); i >= 0 {
		return nil, fmt.Errorf("the weight of %s is %d, beyond ±%d", FeatureName(i), values[i], MaxValue)
	}
	return &Weights{name: "new weights", rules: &r, linear: newLinear(values)}, nil
}

func newLinear(values []int16) *linear {
	l := new(linear)
	copy(l.values[:], values)
	for group := range l.groups {
		for _, t := range appendGroup(make([]Term, 0, 8), group) {
			l.groups[group] += int32(l.values[t.Feature])
		}
	}
	for mover := range rules.Color(2) {
		value := func(t Term) packedScore {
			return packedScore(l.values[t.Feature]) * packedScore(t.Count) << (32 * mover)
		}
		eachPiece(func(piece rules.Piece) {
			for s := range rules.Square(rules.NumSquares) {
				l.place[piece][s] += value(boardTerm(mover, piece)) + value(squareTerm(mover, piece, s))
			}
			for offset := range numOffsets {
				l.relative[piece][offset] += value(relativeTerm(mover, piece, offset))
			}
			for n := 1; n < len(l.hand[piece]) && piece.Kind() <= rules.Gold; n++ {
				each, holding := handTerms(mover, piece, n)
				l.hand[piece][n] += value(each) + value(holding)
			}
		})
	}
	return l
}

func (l *linear) value(p *rules.Position, maps *rules.AttackMaps, pieces packedScore) int {
	var groups zoneGroups
	groups.load(p, maps)
	sum := pieces.of(p.Side())
	for _, group := range &groups {
		sum += int(l.groups[group])
	}
	return clamp(sum)
}

// materialValues returns the untuned start: rough shogi piece values, and no more.
func materialValues() []int16 {
	values := make([]int16, NumFeatures)
	copy(values[boardAt:], []int16{100, 300, 350, 500, 800, 950, 550, 550, 550, 550, 550, 1050, 1200})
	copy(values[handAt:], []int16{110, 330, 385, 550, 880, 1045, 605})
	return values
}

// PieceValue is what the linear model gives for a piece, wherever it stands.
// Hand is 0 for a kind that cannot be held.
type PieceValue struct {
	Kind        rules.Kind
	Board, Hand int
}

// PieceValues returns the material weights of linear weights, or nil for a network.
func (w *Weights) PieceValues() []PieceValue {
	if w.linear == nil {
		return nil
	}
	var values []PieceValue
	for _, k := range ownedKinds {
		v := PieceValue{Kind: k, Board: int(w.linear.values[boardFeature(k)])}
		if k <= rules.Gold {
			v.Hand = int(w.linear.values[handAt+int(k-rules.Pawn)])
		}
		values = append(values, v)
	}
	return values
}

// Values returns a copy of each feature's linear weight, or nil for a network.
func (w *Weights) Values() []int16 {
	if w.linear == nil {
		return nil
	}
	return slices.Clone(w.linear.values[:])
}
