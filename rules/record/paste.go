package record

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// Paste reads text that a person gives while looking at the last position of a game, whose
// rules hold unless the text states others. If the text continues that game, the record's
// main line is the game's moves and then the text's.
//
// One move continues the game, and so do moves that are numbered as its next. Other bare
// moves are a game from the usual start, unless only as the next moves are they legal.
// Anything else is read by [Parse].
func Paste(text string, game *rules.Game) (_ *Record, continues bool, _ error) {
	const name = "the text"
	r := game.Start().Rules()
	text = string(input.Text([]byte(text)))
	numbers := moveNumbers(text)
	whole, wholeErr := Parse(name, []byte(text), r)
	if len(numbers) == 0 {
		if words := movetext.Words(text); wholeErr != nil && len(words) == 1 && !isGameWord(words[0]) {
			wholeErr = input.Errorf("%s is not a move, such as 7g7f or P-7f", input.Quote(words[0]))
		}
		return whole, false, wholeErr
	}
	onward, fromStart := newParser(text, 1, r), newParser(text, 1, r)
	onward.before = game
	onwardErr := onward.parse()
	switch first := numbers[0]; {
	case len(numbers) == 1 || isNext(numbers, game):
	case first > 1:
		return nil, false, input.Errorf("the moves are numbered from %d, but the next move is number %d; go to their position, or leave out the numbers", first, game.Plies()+1)
	case game.Plies() == 0 && onwardErr == nil:
	case wholeErr == nil:
		return whole, false, nil
	case onwardErr != nil:
		// The reading that gets further is the one that was meant.
		_ = fromStart.parse() // wholeErr has its fault
		if lead := fromStart.moves - (onward.moves - game.Plies()); lead > 0 || lead == 0 && first == 1 {
			return nil, false, wholeErr
		}
	}
	if onwardErr == nil {
		return &onward.record, true, nil
	}
	if !strings.Contains(strings.TrimSpace(text), "\n") {
		return nil, false, input.Errorf("%w", errors.Unwrap(onwardErr)) // without the line's number
	}
	return nil, false, input.Errorf("%s, %w", name, onwardErr)
}

// moveNumbers returns the number that stands before each of a text's first two moves, or
// 0 for none. It is empty unless the text begins with a move.
func moveNumbers(text string) (numbers []int) {
	number := 0
	for s := newScanner(text, 1); len(numbers) < 2; {
		t, err := s.next()
		if err != nil || t.kind == endToken || t.kind != wordToken && t.kind != commentToken && numbers == nil {
			return numbers
		}
		if t.kind != wordToken {
			continue
		}
		for _, word := range movetext.Words(t.text) {
			move, _ := movetext.Cut(word)
			if digits := movetext.LeadingDigits(word); digits != "" && (move == "" || !strings.HasPrefix(word, move)) {
				number, _ = strconv.Atoi(digits) // out of range, it is the largest int
			}
			if movetext.IsMove(word) {
				numbers, number = append(numbers, number), 0
			} else if move != "" && numbers == nil && !strings.EqualFold(word, "moves") {
				return nil
			}
		}
	}
	return numbers
}

// isNext reports whether two moves are numbered as a game's next: by ply, from its start
// or as its SFEN does, or in pairs as in chess.
func isNext(numbers []int, game *rules.Game) bool {
	sfen := strings.Fields(game.Position().SFEN())
	bySFEN, _ := strconv.Atoi(sfen[len(sfen)-1]) // SFEN always writes it
	inPairs := numbers[0] == game.Plies()/2+1 && (game.Plies()%2 == 1 || numbers[1] != numbers[0]+1)
	return numbers[0] > 1 && (inPairs || slices.Contains([]int{game.Plies() + 1, bySFEN}, numbers[0]))
}
