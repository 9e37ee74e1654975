package policy

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/onekingshogi/oneking/rules"
)

// eachStep plays random games under all rules, and visits each move with the position after it.
func eachStep(visit func(after *rules.Position, s Situation)) {
	for seed := range uint64(32) {
		random := rand.New(rand.NewPCG(seed, 0))
		p := rules.Start(rules.Sample(int(seed)))
		for ply := 0; ply < 150 && p.HasMoves(); ply++ {
			moves, before := p.LegalMoves(), p
			m := moves[random.IntN(len(moves))]
			p.Play(m, &p)
			visit(&p, Situation{m, before.IsCapture(m), random.IntN(20_000) - 10_000, random.IntN(64_000) - 32_000})
		}
	}
}

func plainLogit(w *Weights, inputs []uint16) (logit int) {
	for unit := range Units {
		sum := 0
		for _, input := range inputs {
			sum += int(w[input][unit])
		}
		logit += max(sum, 0) * (1 - unit/(Units/2)*2)
	}
	return logit
}

func TestPackedSumsEqualPlainOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, weight := range map[string]func() int{
		"random":   func() int { return random.IntN(2*MaxWeight+1) - MaxWeight },
		"greatest": func() int { return MaxWeight },
		"least":    func() int { return -MaxWeight },
	} {
		w := new(Weights)
		for input := range w {
			for unit := range Units - 1 { // so that the halves do not cancel
				w[input][unit] = int16(weight())
			}
		}
		network := NewNetwork(w)
		var n Node
		eachStep(func(p *rules.Position, s Situation) {
			shared := slices.Clone(n.Describe(p, p.AttackMaps(), s))
			n.Load(network, p, p.AttackMaps(), s)
			sums := network.addGo(row{signBits, signBits, signBits, signBits}, shared)
			for i, m := range p.LegalMoves() {
				if i%5 != 0 {
					continue
				}
				var in MoveInputs
				n.Inputs(m, &in)
				got, portable := n.Logit(m), network.logitGo(&sums, &in)
				if want := plainLogit(w, slices.Concat(shared, in[:])); got != want || portable != want {
					t.Fatalf("%s weights, %s in %s: logit %d, and %d in portable Go, want %d", name, m, p.SFEN(), got, portable, want)
				}
			}
		})
	}
}

func TestBothPlayersAndBothWingsHaveTheSameLogit(t *testing.T) {
	for name, symmetry := range map[string]struct {
		position func(*rules.Position) rules.Position
		square   func(rules.Square) rules.Square
	}{"mirrored": {(*rules.Position).Mirror, rules.Square.Mirror}, "turned": {(*rules.Position).Flip, rules.Square.Flip}} {
		move := func(m rules.Move) rules.Move {
			if m.IsDrop() {
				return rules.NewDrop(m.Dropped(), symmetry.square(m.To()))
			}
			return rules.NewMove(symmetry.square(m.From()), symmetry.square(m.To()), m.Promotes())
		}
		var n, other Node
		eachStep(func(p *rules.Position, s Situation) {
			q := symmetry.position(p)
			n.Load(Shipped(), p, p.AttackMaps(), s)
			s.Last = move(s.Last)
			other.Load(Shipped(), &q, q.AttackMaps(), s)
			for _, m := range p.LegalMoves() {
				if n.Logit(m) != other.Logit(move(m)) {
					t.Fatalf("%s in %s: logit %d, but %d when %s", m, p.SFEN(), n.Logit(m), other.Logit(move(m)), name)
				}
			}
		})
	}
}

// kingMoves counts the King's legal moves, up to four, and those of them that check, up to three.
func kingMoves(p *rules.Position) (escapes, checks int) {
	for _, m := range p.LegalMoves() {
		if m.From() == p.King() {
			escapes, checks = escapes+1, checks+flag(p.GivesCheck(m))
		}
	}
	return min(escapes, 4), min(checks, 3)
}

func TestZonesCountTheKingsLegalMoves(t *testing.T) {
	var n Node
	limited := 0
	eachStep(func(p *rules.Position, s Situation) {
		if !p.InCheck() || p.Rules().Has(rules.Ko) {
			return
		}
		limited += flag(p.Rules().Has(rules.KingLimits))
		escapes, checks := kingMoves(p)
		if !slices.Contains(n.Describe(p, p.AttackMaps(), s), uint16(zoneAt+escapes*4+checks)) {
			t.Fatalf("%s under %s: no input for %d escapes, of which %d check", p.SFEN(), p.Rules(), escapes, checks)
		}
		// The inputs of a King's check count the replies, but for the step back.
		for _, m := range p.LegalMoves() {
			var next rules.Position
			if p.Play(m, &next); m.From() != p.King() || p.IsCapture(m) || !next.InCheck() {
				continue
			}
			replies := slices.DeleteFunc(next.LegalMoves(), func(r rules.Move) bool { return r.From() != m.To() || r.To() == m.From() })
			var in MoveInputs
			if n.Inputs(m, &in); int(in[3]-attackAt-kingCheck*numZones)/4 != min(len(replies), 4) {
				t.Fatalf("%s in %s under %s: the inputs miscount the replies %v", m, p.SFEN(), p.Rules(), replies)
			}
		}
	})
	if limited < 30 {
		t.Errorf("only %d checks with a limited King", limited)
	}
}

func TestShippedFileFitsTheInputs(t *testing.T) {
	if want := binary.Size(Weights{}); len(shippedFile) != want {
		t.Fatalf("shipped.bin has %d bytes, and the inputs need %d: run the command in fit", len(shippedFile), want)
	}
	for input, row := range shippedWeights() {
		if size := int(max(slices.Max(row[:]), -slices.Min(row[:]))); size > MaxWeight || input == 0 && size != 0 {
			t.Errorf("input %d has a weight of size %d", input, size)
		}
	}
}
