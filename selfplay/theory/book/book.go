package book

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
)

// Entry is one book move.
type Entry struct {
	Move   rules.Move
	Ponder rules.Move // the expected reply, or rules.NoMove
	Value  int        // the score for the side to move
	Depth  int
	Count  int // the move's weight in Pick
}

// Book maps positions to moves. Once filled, it is safe for concurrent use.
type Book struct {
	rules rules.Rules
	nodes map[uint64]*node
}

// node holds one position's moves, the most played first.
type node struct {
	sfen    string
	entries []Entry
}

// New returns an empty book for games under r.
func New(r rules.Rules) *Book { return &Book{rules: r, nodes: map[uint64]*node{}} }

// Rules returns the rules that the book was made under.
func (b *Book) Rules() rules.Rules { return b.rules }

// Len returns the number of positions that have a move.
func (b *Book) Len() int { return len(b.nodes) }

// Warning returns a sentence for the user if the book was made under other
// rules than r, and otherwise "".
func (b *Book) Warning(r rules.Rules) string {
	if r == b.rules {
		return ""
	}
	return fmt.Sprintf("the book was made under the rules %s, and its moves may be poor under %s", b.rules, r)
}

// Add adds a move for the position p. It refuses a move that is illegal or already
// there, and a negative depth or count.
func (b *Book) Add(p *rules.Position, e Entry) error { return b.add(p, e, false) }

func (b *Book) add(p *rules.Position, e Entry, mayMerge bool) error {
	if !p.IsLegal(e.Move) {
		return fmt.Errorf("%s is not a legal move in this position under the rules %s", e.Move, b.rules)
	}
	if e.Depth < 0 || e.Count < 0 {
		return fmt.Errorf("the depth and count of %s may not be negative", e.Move)
	}
	n := b.nodes[p.Key()]
	if n == nil {
		n = &node{sfen: p.SFEN()}
		b.nodes[p.Key()] = n
	}
	if i := slices.IndexFunc(n.entries, func(o Entry) bool { return o.Move == e.Move }); i >= 0 {
		if !mayMerge {
			return fmt.Errorf("%s is given twice for this position: remove one", e.Move)
		}
		e = merge(n.entries[i], e)
		n.entries = slices.Delete(n.entries, i, i+1)
	}
	at, _ := slices.BinarySearchFunc(n.entries, e, func(x, y Entry) int {
		return cmp.Or(cmp.Compare(y.Count, x.Count), cmp.Compare(y.Value, x.Value), cmp.Compare(x.Move.String(), y.Move.String()))
	})
	n.entries = slices.Insert(n.entries, at, e)
	return nil
}

// merge returns the more deeply searched of two entries for one move, with the games of both.
func merge(first, second Entry) Entry {
	count := int(min(int64(first.Count)+int64(second.Count), math.MaxInt32))
	if second.Depth > first.Depth {
		first = second
	}
	first.Count = count
	return first
}

// Probe returns the book's moves that are legal in p, the most played first. Legality
// is checked here because a book position has no ko ban, and p's rules may differ from
// the book's. An illegal Ponder is replaced by rules.NoMove.
func (b *Book) Probe(p *rules.Position) []Entry {
	n := b.nodes[p.Key()]
	if n == nil {
		return nil
	}
	var legal []Entry
	for _, e := range n.entries {
		if !p.IsLegal(e.Move) {
			continue
		}
		var next rules.Position
		p.Play(e.Move, &next)
		if !next.IsLegal(e.Ponder) {
			e.Ponder = rules.NoMove
		}
		legal = append(legal, e)
	}
	return legal
}

// Pick chooses one of Probe's moves, with a chance proportional to its count, using
// the uniform random number given. A move with a count of 0 is never chosen, unless
// all counts are 0: then the moves are equally likely. Pick reports false if p is out
// of book.
func (b *Book) Pick(p *rules.Position, random uint64) (Entry, bool) {
	entries := b.Probe(p)
	if len(entries) == 0 {
		return Entry{}, false
	}
	var total uint64
	for _, e := range entries {
		total += uint64(e.Count)
	}
	if total == 0 {
		return entries[random%uint64(len(entries))], true
	}
	i := 0
	for left := random % total; left >= uint64(entries[i].Count); i++ {
		left -= uint64(entries[i].Count)
	}
	return entries[i], true
}
