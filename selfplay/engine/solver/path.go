package solver

import (
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/repetition"
)

// frame is a node on the path: a position, with as much of its past as the search remembers.
type frame struct {
	position rules.Position
	// sharedKey names the node without its streak, key names it with its streak, and
	// pathKey with every ancestor.
	sharedKey, key, pathKey uint64
	// streak holds the earlier positions of the streak, streakSum is a hash of them
	// in any order, and streakStart is the ply of the first.
	streak      signature
	streakSum   uint64
	streakStart int
	// watchedSum is a hash of the question, and of the watched positions on the path.
	watchedSum uint64
	watched    bool
	// inStreak is false where the attacker is to move and is not in check.
	inStreak bool
	// firstChecker is who began the run of checks, or out of check would begin the next.
	firstChecker rules.Color
}

// mix is the finaliser of SplitMix64. Position keys are sums, so sums of unmixed keys would collide.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// ask makes q the question, at the game's current position. The table keeps
// what it knows about other questions.
func (s *Solver) ask(q question) {
	s.question = q
	f := &s.stack[0]
	*f = frame{position: *s.game.Position(), watchedSum: q.hash(), firstChecker: s.game.FirstChecker()}
	inStreak := func(ply int) bool {
		_, check := s.game.History(s.game.Plies() + ply)
		return check || f.position.Side()^rules.Color(ply&1) != q.attacker
	}
	f.inStreak = inStreak(0)
	for f.inStreak && f.streakStart > -s.game.Plies() && inStreak(f.streakStart-1) {
		f.streakStart--
	}
	for ply := s.game.Plies() + f.streakStart; ply < s.game.Plies(); ply++ {
		key, _ := s.game.History(ply)
		_, check := s.game.History(ply + 1)
		f.extendStreak(key, check)
	}
	f.setKeys(0)
}

// play makes the node after a move, at the next ply.
func (s *Solver) play(ply int, m rules.Move) {
	parent, f := &s.stack[ply], &s.stack[ply+1]
	p := &f.position
	parent.position.Play(m, p)
	s.path.Set(ply+1, p.Key(), p.InCheck())

	if f.firstChecker = p.Side(); p.InCheck() {
		f.firstChecker = parent.firstChecker
	}
	f.inStreak = p.InCheck() || p.Side() != s.attacker
	if f.inStreak && parent.inStreak {
		f.streak, f.streakSum, f.streakStart = parent.streak, parent.streakSum, parent.streakStart
		f.extendStreak(parent.position.Key(), p.InCheck())
	} else {
		f.streak, f.streakSum, f.streakStart = signature{}, 0, ply+1
	}
	f.watchedSum = parent.watchedSum
	if f.watched = slices.Contains(s.watched, p.Key()); f.watched {
		f.watchedSum += mix(^p.Key())
	}
	f.setKeys(parent.pathKey)
}

// extendStreak adds a position to the streak. Check says whether the move from it gave check.
func (f *frame) extendStreak(key uint64, check bool) {
	f.streak, f.streakSum = f.streak.with(key), f.streakSum+mix(key)
	if !check { // no repetition across this move is mutual, so the order matters here
		f.streakSum = mix(f.streakSum)
	}
}

func (f *frame) setKeys(parentPath uint64) {
	f.sharedKey = mix(f.position.Key() + f.watchedSum + uint64(f.position.Ban())*0x9E3779B97F4A7C15)
	if f.position.Rules().Has(rules.FirstChecker) && f.firstChecker != f.position.Side() {
		f.sharedKey = mix(f.sharedKey) // even a cycle that lies wholly ahead has another loser
	}
	f.key = f.sharedKey + f.streakSum
	f.pathKey = (parentPath<<7|parentPath>>57)*0xD1342543DE82EF95 + f.key
}

// visit returns the signature that a node shows its parent, given that of its children.
func (f *frame) visit(children signature) signature {
	if !f.inStreak {
		return signature{}
	}
	return children.with(f.position.Key())
}

// ending reports whether the position at a ply stands for the fourth time since
// the ply floor, and whether the attacker wins by that.
func (s *Solver) ending(ply, floor int) (won, ended bool) {
	p := &s.stack[ply].position
	outcome, ended := s.path.Ending(p, ply, floor)
	if !ended || !p.HasMoves() { // ko can leave a repeated position without a move, which comes first
		return false, false
	}
	if outcome == 0 && s.orDraw { // a draw within a streak is a mutual perpetual check
		_, won = s.path.Ending(p, ply, s.stack[ply].streakStart)
		return won, true
	}
	return outcome != 0 && outcome > 0 == (p.Side() == s.attacker), true
}

// repeated returns the value of a node that repetition decides.
func (s *Solver) repeated(ply, left int) (v value, decided bool) {
	f := &s.stack[ply]
	floor := f.streakStart
	if f.watched {
		floor = repetition.WholeGame
	}
	if won, ended := s.ending(ply, floor); won {
		return proved(0, f.visit(signature{})), true
	} else if ended {
		return disproved(unbounded, f.visit(signature{})), true
	}
	// A shortest win never returns to a node. Every cycle has a node outside a streak,
	// so those alone are compared. A bounded search ends without this.
	if left == unbounded && !f.inStreak {
		for earlier := ply - 2; earlier >= 0; earlier -= 2 {
			if s.stack[earlier].key == f.key {
				v = disproved(unbounded, signature{})
				v.assumes = span{int16(earlier), int16(earlier)}
				return v, true
			}
		}
	}
	return v, false
}
