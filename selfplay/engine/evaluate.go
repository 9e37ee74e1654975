package engine

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// evalCache remembers the evaluations of positions that have no mate in one. From
// the lowest bits, an entry holds the score, the mover's control and part of the key.
type evalCache [1 << evalCacheBits]uint64

const (
	evalCacheBits = 14
	evalKeyShift  = 16 + 9
)

// entry returns the place for a key. The side to move is its lowest bit, which a multiplication spreads upwards.
func (c *evalCache) entry(key uint64) *uint64 { return &c[key*golden>>(64-evalCacheBits)] }

// evaluate sets the control and the static evaluation of a node that is not in
// check. If it finds a mate in one, it returns that instead.
func (s *searcher) evaluate(ply int) (mate rules.Move) {
	n := &s.stack[ply]
	p := &n.position
	entry := s.evalCache.entry(p.Key())
	if check := p.Key() * golden << evalCacheBits; (*entry^check)>>evalKeyShift != 0 {
		maps := n.attacks()
		control := p.RingOf(maps[p.Side()].Once)
		if m := mateInOne(p, &s.stack[ply+1].position, maps, control); m != rules.NoMove {
			return m
		}
		*entry = check>>evalKeyShift<<evalKeyShift | uint64(control)<<16 | uint64(uint16(s.evaluator.EvaluateWith(p, maps)))
	}
	n.control = rules.Ring(*entry>>16) % 512
	hands, zone, last := s.corrections.counters(n)
	correction := (int(*hands)*s.params[correctionHands] + int(*zone)*s.params[correctionZone] + int(*last)*s.params[correctionMove]) >> 8
	n.static = max(-eval.MaxScore, min(int(int16(*entry))+correction, eval.MaxScore))
	return rules.NoMove
}

// golden is an odd multiplier that mixes bits well: 2⁶⁴ over the golden ratio.
const golden = 0x9E3779B97F4A7C15

// corrections is the correction history. It learns how far searches end above the
// evaluation, in positions with the same hands, the same pieces round the King, or the same last move.
type corrections struct{ hands, zone, last [1 << correctionBits]int16 }

const correctionBits = 12

func (c *corrections) counters(n *node) (hands, zone, last *int16) {
	p := &n.position
	side := uint64(p.Side())
	held := (uint64(p.Hand(rules.Sente))>>8*golden + uint64(p.Hand(rules.Gote))>>7 + side) * golden
	around := uint64(p.King()) | uint64(n.control)<<7 | uint64(p.RingOf(p.ByColor(rules.Sente)))<<16 | uint64(p.RingOf(p.ByColor(rules.Gote)))<<25 | side<<34
	return &c.hands[held>>(64-correctionBits)], &c.zone[around*golden>>(64-correctionBits)], &c.last[n.continuation>>(16-correctionBits)]
}

// update learns from a node's best score, and any move that raised alpha. It skips captures,
// whose gain the evaluation cannot see, and bounds that do not show the evaluation to be wrong.
func (c *corrections) update(n *node, depth, best int, move rules.Move) {
	raised := move != rules.NoMove
	if n.position.InCheck() || decisive(best) || raised && n.position.IsCapture(move) || raised != (best > n.static) {
		return
	}
	bonus := max(-maxHistory/4, min((best-n.static)*depth/4, maxHistory/4))
	hands, zone, last := c.counters(n)
	addWithGravity(hands, bonus)
	addWithGravity(zone, bonus)
	addWithGravity(last, bonus)
}
