package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// ParseGame reads a POSITION: "startpos" or an SFEN, optionally after "position" or
// "sfen", and then any moves, as [Game.PlayText] takes them. Before moves, "startpos"
// may be left out. A result after the moves is checked, and dropped.
func ParseGame(text string, r Rules) (*Game, error) {
	g, _, err := ParseGameAndEnding(text, r)
	return g, err
}

// ParseGameAndEnding is ParseGame, and also returns how the game ended: by its moves, or
// as the text states. The Ending is zero if the game is unfinished.
func ParseGameAndEnding(text string, r Rules) (*Game, Ending, error) {
	if len(text) > input.MaxLine {
		return nil, Ending{}, input.Errorf("invalid position: longer than the limit of %d bytes", input.MaxLine)
	}
	if err := r.Validate(); err != nil {
		return nil, Ending{}, err
	}
	words, stated := movetext.CutEnding(movetext.Words(text))
	if len(words) > 0 && (movetext.IsDigits(words[0]) || movetext.IsMoveNumber(words[0])) && (len(words) > 1 || stated.Found) {
		words = words[1:] // the number of the game, or of its first move
	}
	if len(words) == 0 && stated.Found {
		return nil, Ending{}, input.Errorf("a result stands alone; put each game on one line, with its result last")
	}
	start, words, err := cutStart(words, r)
	if err != nil {
		return nil, Ending{}, err
	}
	g := NewGame(start)
	ending, err := g.playWords(words, stated)
	if err != nil {
		return nil, Ending{}, err
	}
	return g, ending, nil
}

// PlayText plays the moves of a text, each as [Position.ReadMove] takes it. A result, a
// termination or "resign" may follow them. It returns how the game has ended, by its
// moves or as the text states, or the zero Ending. After an error, the moves before the
// faulty one have been played.
func (g *Game) PlayText(text string) (Ending, error) {
	return g.playWords(movetext.CutEnding(movetext.Words(text)))
}

func isKeyword(word, keyword string) bool {
	return strings.EqualFold(strings.TrimSuffix(word, ":"), keyword)
}

// cutStart reads the start position from the front of words, and returns the rest.
func cutStart(words []string, r Rules) (Position, []string, error) {
	for _, label := range []string{"position", "sfen"} {
		if len(words) == 0 {
			break
		}
		if before, after, _ := strings.Cut(words[0], ":"); strings.EqualFold(before, label) {
			if words[0] = after; after == "" {
				words = words[1:]
			}
		}
	}
	startsMoves := func(word string) bool {
		return isKeyword(word, "moves") || movetext.IsMove(word) || movetext.IsMoveNumber(word)
	}
	switch {
	case len(words) == 0:
	case isKeyword(words[0], "startpos"):
		return Start(r), words[1:], nil
	case startsMoves(words[0]):
		return Start(r), words, nil
	case strings.Contains(words[0], "/"):
		fields := words[:min(len(words), 4)]
		if i := slices.IndexFunc(fields, func(word string) bool { return isKeyword(word, "moves") }); i >= 0 {
			fields = fields[:i]
		} else if len(fields) == 4 && startsMoves(fields[3]) {
			fields = fields[:3]
		}
		start, err := parseFields(fields, r)
		return start, words[len(fields):], err
	}
	return Position{}, nil, input.Errorf("invalid position: %s is neither startpos nor an SFEN, nor a move such as 7g7f or P-7f",
		input.Quote(strings.Join(words[:min(len(words), 1)], "")))
}

func (g *Game) playWords(words []string, stated movetext.Ending) (Ending, error) {
	if len(words) > 0 && len(g.moves) == 0 && isKeyword(words[0], "moves") {
		words = words[1:]
	}
	for i, word := range words {
		var err error
		if m, ok := parseUSI(word); ok { // strict USI, which most lists hold, needs no search
			err = g.Play(m)
		} else if movetext.IsDigits(word) && !g.mayBeMoveNumber(word, i == len(words)-1 && !stated.Found) {
			err = g.explainWord(words[i:])
		} else {
			err = g.playWord(words[i:])
		}
		if err != nil {
			return Ending{}, err
		}
	}
	return g.resolveEnding(stated)
}

// mayBeMoveNumber reports whether a bare number can safely be skipped. It cannot if it
// may be meant for a move, like 7776, or for the result, like a last 1.
func (g *Game) mayBeMoveNumber(digits string, last bool) bool {
	n, _ := strconv.Atoi(digits) // out of range, it is the largest int
	likeMove := len(digits) == 4 && !strings.Contains(digits, "0") && n > int(g.now.number)
	return !likeMove && (!last || g.result != Ongoing)
}

// playWord plays left[0], unless it is only a move number, a mark or a glyph.
func (g *Game) playWord(left []string) error {
	word, _ := movetext.Cut(left[0])
	if _, isGlyph := movetext.Glyph(word); word == "" || isGlyph {
		return nil
	}
	written, ok := movetext.ParseMove(word)
	if !ok {
		return g.explainWord(left)
	}
	name := fmt.Sprintf("%s at ply %d", word, len(g.moves)+1)
	if g.result != Ongoing {
		return input.Errorf("illegal move %s: the game has ended by %s", name, g.termination)
	}
	m, err := g.now.resolve(written, name)
	if err != nil {
		return err
	}
	return g.Play(m)
}

// explainWord returns the error for left[0], a word that is not a move.
func (g *Game) explainWord(left []string) error {
	word, ply := input.Quote(left[0]), len(g.moves)+1
	switch {
	case !movetext.IsResult(left[0]):
		return input.Errorf("ply %d: %s is not a move (7g7f, P-7f, P*5d), nor a result (1-0, 0-1, 1/2-1/2, resign)", ply, word)
	case len(left) == 1:
		return input.Errorf("ply %d: %s is the first of two results; keep one", ply, word)
	}
	return input.Errorf("%s follows the result %s, where only a termination may: %s",
		input.Quote(strings.Join(left[1:], " ")), word, strings.Join(terminationNames[1:], ", "))
}
