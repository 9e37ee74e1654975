package usi

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

// openingOptions say which moves the engine plays without a search.
type openingOptions struct {
	theory *theory.Theory // nil for none
	book   *book.Book     // nil for none
	// byValue picks the book's moves as the theory's are picked, and not by their counts.
	byValue bool
	// margin is how far below the best value a move may be.
	margin int
	// checked is set once the theory and the book have been compared with the rules in force.
	checked bool
}

func (s *server) setTheory(name string) (err error) {
	var opened *theory.Theory
	if name != "" {
		if opened, err = theory.Load(name); err != nil {
			return err
		}
	}
	s.opening.theory, s.opening.checked = opened, false
	return nil
}

func (s *server) setBook(path string) (err error) {
	var opened *book.Book
	// Hosts send no_book to mean none, since that is YaneuraOu's word for it.
	if path != "" && path != "no_book" {
		if opened, err = book.Load(path); err != nil {
			return err
		}
	}
	s.opening.book, s.opening.checked = opened, false
	return nil
}

func (s *server) setBookPick(value string) error {
	method := strings.ToLower(value)
	if method != "count" && method != "value" {
		return fmt.Errorf("%s is neither count nor value", input.Quote(value))
	}
	s.opening.byValue = method == "value"
	return nil
}

// checkOpeningRules warns once of a theory or book made under other rules. It
// waits for `isready` or `go`, since a host sets options in any order.
func (s *server) checkOpeningRules() {
	o := &s.opening
	if o.checked {
		return
	}
	o.checked = true
	if o.theory != nil && o.theory.Spec().Rules != s.rules {
		s.out.infoString(fmt.Sprintf("the theory was grown under the rules %s, and is not used under %s", o.theory.Spec().Rules, s.rules))
	}
	if o.book != nil && o.book.Rules() != s.rules {
		s.out.infoString(o.book.Warning(s.rules))
	}
}

// openingMove returns a function that answers a `go` from the theory, or else from the book. It is nil if neither has a move.
func (s *server) openingMove() func(context.Context) []rules.Move {
	s.checkOpeningRules()
	if t := s.opening.theory; t != nil {
		if m, found := t.Choose(s.game, s.opening.margin, rand.Uint64()); found {
			return func(context.Context) []rules.Move {
				s.out.infoString("theory move " + m.Move.String())
				s.out.send(fmt.Sprintf("info score %s %s", scoreText(m.Value), withMoves("pv", m.Line)))
				return m.Line
			}
		}
	}
	entry, found := s.opening.pickFromBook(s.game, rand.Uint64())
	if !found {
		return nil
	}
	moves := []rules.Move{entry.Move}
	if entry.Ponder != rules.NoMove {
		moves = append(moves, entry.Ponder)
	}
	return s.answerAtOnce("book move "+entry.Move.String(), moves)
}

// pickFromBook leaves a position that has occurred before to the search, since a book knows nothing of repetition.
func (o *openingOptions) pickFromBook(game *rules.Game, random uint64) (book.Entry, bool) {
	if o.book == nil {
		return book.Entry{}, false
	}
	p := game.Position()
	for ply := range game.Plies() {
		if key, _ := game.History(ply); key == p.Key() {
			return book.Entry{}, false
		}
	}
	entries := o.book.Probe(p)
	if !o.byValue || len(entries) == 0 {
		return o.book.Pick(p, random)
	}
	best := slices.MaxFunc(entries, func(a, b book.Entry) int { return cmp.Compare(a.Value, b.Value) }).Value
	entries = slices.DeleteFunc(entries, func(e book.Entry) bool { return e.Value < best-o.margin })
	return entries[random%uint64(len(entries))], true
}
