package rules

import (
	"slices"

	"github.com/onekingshogi/oneking/internal/input"
)

// MaxGamePlies is the most moves that a Game holds.
const MaxGamePlies = 10_000

// Game is a start position and the legal moves played from it.
type Game struct {
	start, now  Position
	moves       []Move
	keys        []uint64 // of the start, and after each move
	checks      []bool   // likewise
	result      Result
	termination Termination
}

// NewGame returns a game with no moves. It is over if the start has no legal move.
func NewGame(start Position) *Game {
	g := new(Game)
	g.Reset(start)
	return g
}

// Reset starts g again from a position, reusing its memory.
func (g *Game) Reset(start Position) {
	g.start, g.now = start, start
	g.moves, g.keys, g.checks = g.moves[:0], g.keys[:0], g.checks[:0]
	g.recordPosition()
}

// Play plays a move. If it is illegal, the game stays as it was, and the error
// names the move, its ply (from 1) and the reason.
func (g *Game) Play(m Move) error {
	ply := len(g.moves) + 1
	if g.result != Ongoing {
		return input.Errorf("illegal move %s at ply %d: the game has ended by %s", m, ply, g.termination)
	}
	if ply > MaxGamePlies {
		return input.Errorf("move %s at ply %d: a game may have at most %d plies", m, ply, MaxGamePlies)
	}
	if why := g.now.whyIllegal(m); why != "" {
		return input.Errorf("illegal move %s at ply %d: %s", m, ply, why)
	}
	g.now.apply(m)
	g.moves = append(g.moves, m)
	g.recordPosition()
	return nil
}

// recordPosition records the current position, and judges whether it ends the game.
func (g *Game) recordPosition() {
	p := &g.now
	g.keys, g.checks = append(g.keys, p.key), append(g.checks, p.InCheck())
	g.result, g.termination = Ongoing, 0
	if !p.HasMoves() {
		g.result, g.termination = Win(p.side.Other()), Stalemate
		if p.InCheck() {
			g.termination = Checkmate
		}
		return
	}
	last, seen := len(g.keys)-1, 1
	for i := last - 2; i >= 0; i -= 2 {
		if g.keys[i] != p.key {
			continue
		}
		if seen++; seen == 4 {
			g.result, g.termination = p.rules.JudgeRepetition(p.side.Other(), g.allChecks(i, last), g.allChecks(i, last-1), g.FirstChecker())
			return
		}
	}
}

// allChecks reports whether the move to ply last, and its player's every
// earlier move after ply first, gave check.
func (g *Game) allChecks(first, last int) bool {
	for i := last; i > first; i -= 2 {
		if !g.checks[i] {
			return false
		}
	}
	return true
}

// FirstChecker returns the player who began the unbroken run of checks in which the game stands.
// A check in the start position counts as the first. Out of check it returns the side to move,
// who would begin the next run.
func (g *Game) FirstChecker() Color {
	first := g.now.Side()
	for i := len(g.checks) - 1; i >= 0 && g.checks[i]; i-- {
		first = first.Other()
	}
	return first
}

// NeedsMoves reports whether an SFEN of the current position would lose part of the game's state:
// a ko ban, an ending by repetition, or under first-checker who began the run of checks.
func (g *Game) NeedsMoves() bool {
	p := &g.now
	return p.ban != NoSquare || g.result != Ongoing && p.HasMoves() ||
		p.rules.Has(FirstChecker) && p.InCheck() && g.FirstChecker() == p.Side()
}

// Start returns the first position. The caller must not change it.
func (g *Game) Start() *Position { return &g.start }

// Position returns the current position, which the next move changes in place.
func (g *Game) Position() *Position { return &g.now }

// Moves returns the moves played. The caller must not change them.
func (g *Game) Moves() []Move { return g.moves }

// Plies returns the number of moves played.
func (g *Game) Plies() int { return len(g.moves) }

// History returns the key of the position after some plies, from 0 to Plies, and
// whether it was in check.
func (g *Game) History(ply int) (key uint64, check bool) { return g.keys[ply], g.checks[ply] }

// Result returns who has won by the rules, or Ongoing.
func (g *Game) Result() Result { return g.result }

// Termination returns how the game has ended by the rules, or zero.
func (g *Game) Termination() Termination { return g.termination }

// Clone returns a copy that shares no memory with g.
func (g *Game) Clone() *Game {
	c := *g
	c.moves, c.keys, c.checks = slices.Clone(g.moves), slices.Clone(g.keys), slices.Clone(g.checks)
	return &c
}

// A Savepoint is a moment of a game, to which Rewind returns.
type Savepoint struct {
	position Position
	plies    int
	ending   Ending
}

// Save returns the present moment. Unlike Clone, its cost does not grow with the game.
func (g *Game) Save() Savepoint {
	return Savepoint{g.now, len(g.moves), Ending{g.result, g.termination}}
}

// Rewind takes back the moves played since s was saved. The moves before s must
// still be g's.
func (g *Game) Rewind(s Savepoint) {
	g.now, g.result, g.termination = s.position, s.ending.Result, s.ending.Termination
	g.moves, g.keys, g.checks = g.moves[:s.plies], g.keys[:s.plies+1], g.checks[:s.plies+1]
}

// String returns the game as USI's position command takes it: "startpos" or
// "sfen ...", and then the moves, if any.
func (g *Game) String() string {
	b := []byte("startpos")
	if sfen := g.start.SFEN(); sfen != StartSFEN {
		b = []byte("sfen " + sfen)
	}
	if len(g.moves) > 0 {
		b = append(b, " moves"...)
	}
	for _, m := range g.moves {
		b = m.Append(append(b, ' '))
	}
	return string(b)
}
