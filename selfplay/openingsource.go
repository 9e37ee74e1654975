package selfplay

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/theory/book"
)

// openingSource makes the part of an opening that needs no search.
type openingSource struct {
	// starts holds the POSITIONs that games begin with in turn.
	starts   []string
	shuffled bool
	book     *book.Book
	// theory is set if starts are a theory's lines.
	theory *theoryOrigin
	// file is the list or the book in canonical form, and hash is its SHA-256.
	file []byte
	hash string
}

func readOpenings(path string) ([]byte, error) {
	data, err := input.ReadFile(path, book.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		err = input.Errorf("opening: %s is not %s, %s or %s (or %s, in a match), nor a file or folder that exists",
			input.Quote(path), Theory, Sampled, Random, Even)
	}
	return data, err
}

func newOpeningSource(setup Setup, file []byte, origin *theoryOrigin) (s openingSource, err error) {
	s.starts, s.theory = []string{setup.Start}, origin
	switch name := setup.Opening.file(); {
	case name == "":
		return s, nil
	case book.Is(file):
		if s.book, err = book.Parse(name, file); err != nil {
			return s, err
		}
		s.file = s.book.Encode()
		if start, err := rules.ParseGame(setup.Start, setup.Rules); err != nil || len(s.book.Probe(start.Position())) == 0 {
			return s, input.Errorf("the book %s has no move for the start position: give the --start that it was made from", name)
		}
	case setup.Start != "startpos" && origin == nil:
		return s, input.Errorf("both start and the list %s say where games begin: give one of them", name)
	default:
		if s.starts, err = parsePositions(name, file, setup.Rules, setup.MaxPlies); err != nil {
			return s, err
		}
		s.file = []byte(strings.Join(s.starts, "\n") + "\n")
		if s.shuffled = origin != nil || !setup.Opening.InOrder && neighboursBeginAlike(s.starts); s.shuffled {
			shuffle(s.starts, *setup.Seed)
		}
	}
	s.hash = fmt.Sprintf("%x", sha256.Sum256(s.file))
	return s, nil
}

// unsearchedOpening returns the nth start position, followed by the book's line
// and the random plies. The game may be over.
func (j *Job) unsearchedOpening(n int, rng randomSource) (*rules.Game, error) {
	game, err := j.startGame(n)
	// Stop at a repeated position, since a cycle in the book would never end.
	for seen := map[uint64]bool{}; err == nil && j.source.book != nil && j.continues(game) && !seen[game.Position().Key()]; {
		seen[game.Position().Key()] = true
		entry, found := j.source.book.Pick(game.Position(), rng.Uint64())
		if !found {
			break
		}
		err = game.Play(entry.Move)
	}
	for random, _ := j.setup.Opening.plies(); err == nil && random > 0 && j.continues(game); random-- {
		moves := game.Position().LegalMoves()
		err = game.Play(moves[rng.below(len(moves))])
	}
	return game, err
}

// startGame returns a game at the nth start position, going round the list.
func (j *Job) startGame(n int) (*rules.Game, error) {
	return rules.ParseGame(j.source.starts[n%len(j.source.starts)], j.setup.Rules)
}

func (j *Job) continues(game *rules.Game) bool {
	return game.Result() == rules.Ongoing && game.Plies() < j.setup.MaxPlies
}

// selfPlayOpening returns the unsearched start of game i. If the random moves
// end the game it draws others, a limited number of times: from some starts they always do.
func (j *Job) selfPlayOpening(i int, rng randomSource) (game *rules.Game, err error) {
	const draws = 20
	for range draws {
		if game, err = j.unsearchedOpening(i, rng); err != nil || game.Result() == rules.Ongoing {
			break
		}
	}
	return game, err
}
