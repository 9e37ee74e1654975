package rules

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// crowded has as many pieces as a position may.
const crowded = "lnsgggsnl/1r5b1/ppppppppp/9/4K4/9/PPPPPPPPP/1B5R1/LNSGGGSNL b RBPrbp 1"

// eachPosition visits the positions of seeded random games under many sets of
// rules. Checks are preferred, to drive the King all over the board.
func eachPosition(games int, visit func(p *Position)) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range games {
		g := NewGame(Start(Sample(i)))
		if i%7 == 6 {
			g, _ = ParseGame(crowded, Sample(i))
		}
		for g.Result() == Ongoing && g.Plies() < 250 {
			visit(g.Position())
			moves := g.Position().LegalMoves()
			var m Move
			var next Position
			for range 1 + i%3 {
				m = moves[random.IntN(len(moves))]
				if g.Position().Play(m, &next); next.InCheck() {
					break
				}
			}
			if err := g.Play(m); err != nil {
				panic(err)
			}
		}
		visit(g.Position())
	}
}

func TestGeneratorsAgreeWithThePlainOne(t *testing.T) {
	eachPosition(160, func(p *Position) {
		q := plainOf(p)
		want, got := q.moves(), p.LegalMoves()
		if moveText(got) != moveText(want) || p.CountMoves() != len(want) || p.HasMoves() != (len(want) > 0) || p.InCheck() != q.inCheck(q.side) {
			t.Fatalf("%s under %s, %d counted:\n got %s\nwant %s", p.SFEN(), p.rules, p.CountMoves(), moveText(got), moveText(want))
		}
		var next Position
		for _, m := range got {
			if p.Play(m, &next); plainOf(&next) != *q.after(m) {
				t.Fatalf("%s: %s gives %s", p.SFEN(), m, next.SFEN())
			}
			if p.KeyAfter(m) != next.Key() {
				t.Fatalf("%s under %s: KeyAfter(%s) is not the next position's key", p.SFEN(), p.rules, m)
			}
		}
		var forcing, captures, quiets MoveList
		p.GenerateForcing(&forcing, p.AttackMaps())
		if moveText(forcing.Moves()) != moveText(slices.DeleteFunc(p.LegalMoves(), func(m Move) bool { return !p.InCheck() && !p.IsCapture(m) })) {
			t.Fatalf("%s: the forcing moves are %s", p.SFEN(), moveText(forcing.Moves()))
		}
		if p.InCheck() {
			return
		}
		p.GenerateCaptures(&captures)
		p.GenerateQuiets(&quiets, Anywhere(), Anywhere())
		if moveText(slices.Concat(captures.Moves(), quiets.Moves())) != moveText(want) || slices.ContainsFunc(quiets.Moves(), p.IsCapture) {
			t.Fatalf("%s: the stages differ from the whole", p.SFEN())
		}
		var moves, drops Destinations
		for kind := range moves {
			moves[kind] = squaresWhere(func(s Square) bool { return (p.Key()+uint64(kind))*uint64(s+1)%5 < 2 })
			drops[kind] = allSquares.Without(moves[kind])
		}
		wanted := slices.DeleteFunc(slices.Clone(quiets.Moves()), func(m Move) bool {
			var next Position
			p.Play(m, &next)
			kind := next.At(m.To()).Kind()
			return kind != King && moves[kind].Has(m.To()) == m.IsDrop()
		})
		if p.GenerateQuiets(&quiets, &moves, &drops); !slices.Equal(quiets.Moves(), wanted) {
			t.Fatalf("%s: the wanted moves are %s, not %s", p.SFEN(), moveText(wanted), moveText(quiets.Moves()))
		}
	})
}

func TestIsLegalAcceptsExactlyTheGeneratedMoves(t *testing.T) {
	seen := 0
	eachPosition(48, func(p *Position) {
		if seen++; seen%5 != 0 {
			return
		}
		var accepted []Move
		for m := range 1 << 16 {
			if p.IsLegal(Move(m)) {
				accepted = append(accepted, Move(m))
			}
		}
		if moveText(accepted) != moveText(p.LegalMoves()) {
			t.Fatalf("%s: accepted %s", p.SFEN(), moveText(accepted))
		}
	})
}

func TestSFENRoundTripRebuildsAllThatPlayUpdates(t *testing.T) {
	keys := map[uint64]plain{}
	eachPosition(320, func(p *Position) {
		q, err := ParseSFEN(p.SFEN(), p.rules)
		if q.ban = p.ban; err != nil || q != *p {
			t.Fatalf("%s: differs after a round trip, error %v", p.SFEN(), err)
		}
		identity := plainOf(p)
		identity.ban, identity.rules = 0, 0
		if other, ok := keys[p.Key()]; ok && other != identity {
			t.Fatalf("%s shares its key with another position", p.SFEN())
		}
		keys[p.Key()] = identity
	})
}

func TestSymmetry(t *testing.T) {
	eachPosition(64, func(p *Position) {
		for _, symmetry := range []struct {
			image  Position
			square func(Square) Square
		}{{p.Mirror(), Square.Mirror}, {p.Flip(), Square.Flip}} {
			moves := p.LegalMoves()
			for i, m := range moves {
				if m.IsDrop() {
					moves[i] = NewDrop(m.Dropped(), symmetry.square(m.To()))
				} else {
					moves[i] = NewMove(symmetry.square(m.From()), symmetry.square(m.To()), m.Promotes())
				}
			}
			if moveText(moves) != moveText(symmetry.image.LegalMoves()) {
				t.Fatalf("%s and its image %s have other moves", p.SFEN(), symmetry.image.SFEN())
			}
		}
	})
}

func TestDifferences(t *testing.T) {
	var last Position
	eachPosition(64, func(p *Position) {
		for _, other := range []Position{last, {}, p.Flip()} {
			want := squaresWhere(func(s Square) bool { return p.At(s) != other.At(s) })
			if got := p.Differences(&other); got != want {
				t.Fatalf("%s: differences %x, want %x", p.SFEN(), got, want)
			}
		}
		last = *p
	})
}

func TestAttackMapsCountEachPiecesAttacks(t *testing.T) {
	eachPosition(160, func(p *Position) {
		var got, portable, want AttackMaps
		got.Load(p)
		portable.loadGo(p)
		for from := range p.ByColor(Sente).Or(p.ByColor(Gote)).All() {
			piece := p.At(from)
			m, kind := &want[piece.Color()], piece.Kind()
			attacks := walk(from, piece.Color(), stepOffsets[kind], allSquares).
				Or(walk(from, piece.Color(), slideOffsets[kind], p.occupied.Without(p.king.Bitboard())))
			m.Once, m.Twice = m.Once.Or(attacks), m.Twice.Or(m.Once.And(attacks))
			if kind == Pawn {
				m.UpToPawn = m.UpToPawn.Or(attacks)
			}
			if kind <= Knight {
				m.UpToKnight = m.UpToKnight.Or(attacks)
			}
			if kind.Demoted() != Bishop && kind.Demoted() != Rook {
				m.UpToGold = m.UpToGold.Or(attacks)
			}
		}
		if got != want || portable != want {
			t.Fatalf("%s: maps %x, and %x in portable Go, want %x", p.SFEN(), got, portable, want)
		}
	})
}

func TestControl(t *testing.T) {
	eachPosition(160, func(p *Position) {
		q := plainOf(p)
		q.board[p.king] = NoPiece
		for c := range Color(2) {
			var want Ring
			for bit := range 9 {
				file, rank := p.king.File()+bit/3-1, p.king.Rank()+bit%3-1
				if bit != 4 && onBoard(file, rank) && q.attacked(c, NewSquare(file, rank)) {
					want |= 1 << bit
				}
			}
			if got := p.RingAttacks(c); got != want {
				t.Fatalf("%s: %s controls %09b, want %09b", p.SFEN(), c, got, want)
			}
		}
	})
}
