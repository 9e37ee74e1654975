package selfplay

import (
	"bytes"
	"context"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// parseStart reads a POSITION from which a game of at most maxPlies can go on.
func parseStart(text string, r rules.Rules, maxPlies int) (*rules.Game, error) {
	game, err := rules.ParseGame(text, r)
	if err != nil {
		return nil, err
	}
	return game, checkStart(game, maxPlies)
}

func checkStart(game *rules.Game, maxPlies int) error {
	switch {
	case game.Result() != rules.Ongoing:
		return input.Errorf("the game is already over there, by %v: give a position with moves left to play", game.Termination())
	case game.Plies() >= maxPlies:
		return input.Errorf("its %d moves already reach max-plies, which is %d: raise that", game.Plies(), maxPlies)
	}
	return nil
}

// parsePositions reads a list in any form that a record.Reader takes, and returns each
// POSITION in canonical form. A record gives one for each variation that leaves moves to play.
func parsePositions(name string, data []byte, r rules.Rules, maxPlies int) ([]string, error) {
	var positions []string
	reader := record.Reader{Name: name, Rules: &r, IgnoreRules: true}
	err := reader.Read(context.Background(), bytes.NewReader(data), func(e record.Entry) error {
		before := len(positions)
		add := func(game *rules.Game) error {
			if checkStart(game, maxPlies) == nil {
				positions = append(positions, game.String())
			}
			return nil
		}
		if e.Record == nil {
			_ = add(e.Game) // it never fails
		} else if err := e.Record.Lines(add); err != nil {
			return err
		}
		if len(positions) == before {
			return input.Errorf("%s, line %d: %w", name, e.Line, checkStart(e.Game, maxPlies))
		}
		return nil
	})
	if err == nil && len(positions) == 0 {
		err = input.Errorf("%s holds no positions: write one a line, as an SFEN or as \"startpos moves 7g7f\"", name)
	}
	return positions, err
}

// neighboursBeginAlike reports whether a list is grouped by its first moves, as a sorted
// one is, or the variations of a record. Its first lines are then no sample of the whole.
// The test is that neighbours share at least one move more, on average, than lines that
// lie half the list apart.
func neighboursBeginAlike(positions []string) bool {
	excess, n := 0, len(positions)
	for i, position := range positions {
		excess += sharedMoves(position, positions[(i+1)%n]) - sharedMoves(position, positions[(i+n/2)%n])
	}
	return excess >= n
}

// sharedMoves counts the first moves that two canonical POSITIONs have in common.
func sharedMoves(a, b string) (n int) {
	startA, a, _ := strings.Cut(a, " moves ")
	startB, b, _ := strings.Cut(b, " moves ")
	movesA, movesB := strings.Fields(a), strings.Fields(b)
	for startA == startB && n < min(len(movesA), len(movesB)) && movesA[n] == movesB[n] {
		n++
	}
	return n
}

// shuffle is written out, since stored games depend on an order that math/rand does not promise.
func shuffle(positions []string, seed uint64) {
	rng := newRandomSource(DeriveSeed(seed, "lines"), 0)
	for i := range positions {
		j := i + rng.below(len(positions)-i)
		positions[i], positions[j] = positions[j], positions[i]
	}
}
