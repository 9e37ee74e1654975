package eval

import (
	"math"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// plainAttackRows lists the attack inputs square by square, as docs/engine.md defines them.
func plainAttackRows(p *rules.Position) (rows []uint16) {
	price := map[rules.Kind]int{rules.Pawn: 0, rules.Lance: 1, rules.Knight: 1, rules.Bishop: 3, rules.Rook: 3, rules.Horse: 3, rules.Dragon: 3}
	for s := range rules.Square(rules.NumSquares) {
		if s == p.King() {
			continue
		}
		count, cheapest := [2]int{}, [2]int{4, 4}
		for c := range rules.Color(2) {
			for from := range p.Attackers(c, s, p.Occupied().Without(p.King().Bitboard())).All() {
				rank, listed := price[p.At(from).Kind()]
				if !listed {
					rank = 2
				}
				count[c], cheapest[c] = count[c]+1, min(cheapest[c], rank)
			}
		}
		occupant := 0
		if piece := p.At(s); piece != rules.NoPiece {
			owner, class := piece.Color(), classOf[piece.Kind()]
			if occupant = 1 + int(owner); class == classOf[rules.Gold] && piece.Kind() != rules.Gold {
				class = numClasses
			}
			if count[owner.Other()] > 0 || count[owner] == 0 && piece.Kind() >= rules.Silver {
				rows = append(rows, uint16(threatRows+(int(owner)*10+class)*10+cheapest[owner.Other()]*2+min(count[owner], 1)))
			}
		}
		files, ranks := s.File()-p.King().File(), s.Rank()-p.King().Rank()
		if max(files, -files, ranks, -ranks) <= 2 && count != [2]int{} {
			rows = append(rows, uint16(areaRows+((files+2)*5+ranks+2)*27+occupant*9+min(count[0], 2)*3+min(count[1], 2)))
		}
	}
	return rows
}

// crowdedPositions have the pieces packed within three squares of the King.
func crowdedPositions(t *testing.T) (positions []rules.Position) {
	for _, sfen := range []string{
		"9/1ppppppp1/1+P+p+P+p+P+p+P1/1lG1n1gL1/1Sb1K1Bs1/1sR1N1rS1/1LnG1gNl1/9/9 b - 1",
		"9/2ppppp2/1sgrbrgs1/1nl3ln1/1+p+P1K1+p+P1/1NL3LN1/1SG+PB+PGS1/2PPPPP2/9 b - 1",
	} {
		p, err := rules.ParseSFEN(sfen, rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		positions = append(positions, p)
	}
	return positions
}

func TestAttackInputsEqualTheirPlainTwin(t *testing.T) {
	eachPosition(64, func(p *rules.Position) {
		want := slices.DeleteFunc(AppendInputs(nil, p, false), func(row uint16) bool { return neighbourRows <= row && row < escapeRows })
		want = slices.Sorted(slices.Values(append(want, plainAttackRows(p)...)))
		if got := slices.Sorted(slices.Values(AppendInputs(nil, p, true))); !slices.Equal(got, want) {
			t.Fatalf("%s: rows %v, want %v", p.SFEN(), got, want)
		}
	})
}

func TestCrowdedPositionsDoNotOverflow(t *testing.T) {
	for _, weight := range []float32{NetMaxWeight, -NetMaxWeight} {
		f := networkOf(t, NetMinWidth, true, func() float32 { return weight }).Network()
		f.Layer = [NetLayerUnits]LayerUnit{}
		for i := range f.Units {
			f.Units[i].Out = [2]float32{0.01, 0.02} // which keeps the score below MaxScore
		}
		w, err := f.Quantise(rules.Standard)
		if err != nil {
			t.Fatal(err)
		}
		e := NewEvaluator(w)
		for _, p := range crowdedPositions(t) {
			if rows := len(AppendInputs(nil, &p, true)); float64(rows)*maxQuantised(rowOne) <= math.MaxInt16 {
				t.Fatalf("%s: its %d rows fit 16 bits, so it tests nothing", p.SFEN(), rows)
			}
			if fresh, want := w.Evaluate(&p), floatValue(&f, &p); math.Abs(float64(fresh)-want) > 1.1 || e.Evaluate(&p) != fresh {
				t.Errorf("%s: fresh %d and incremental %d, want %.1f", p.SFEN(), fresh, e.Evaluate(&p), want)
			}
		}
	}
}

func TestAddingAttackInputsChangesNoValue(t *testing.T) {
	before := randomNetwork(t)
	f := before.Network()
	f.AddAttacks()
	after, err := f.Quantise(rules.Standard)
	if err != nil || !after.HasAttackInputs() || before.HasAttackInputs() {
		t.Fatalf("the inputs were not added: %v", err)
	}
	eachPosition(16, func(p *rules.Position) {
		if got, want := after.Evaluate(p), before.Evaluate(p); got != want {
			t.Fatalf("%s: %d, want %d", p.SFEN(), got, want)
		}
	})
}
