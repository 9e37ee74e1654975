package analysis

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/internal/replay"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

const (
	maxTheoryTraps = 12
	// mainLinePlies is how much of each move's main line a summary keeps.
	mainLinePlies = 12
)

// Range is a theory's value, in score points, with its 90% range.
type Range struct {
	Value int `json:"value"`
	Low   int `json:"low"`
	High  int `json:"high"`
}

// RangeForSente turns a player's value and range into Sente's.
func RangeForSente(value, low, high int, player rules.Color) Range {
	low, high = board.ForSente(low, player), board.ForSente(high, player)
	return Range{board.ForSente(value, player), min(low, high), max(low, high)}
}

// TheoryStart is what the theory behind some games says of their start.
type TheoryStart struct {
	Positions int    `json:"positions"` // in the whole theory
	Nodes     int64  `json:"nodes"`     // of each search
	Weights   string `json:"weights"`
	// SenteValue is the start's value for Sente, in score points. SenteLow and SenteHigh bound its 90% range.
	SenteValue int `json:"sente_value"`
	SenteLow   int `json:"sente_low"`
	SenteHigh  int `json:"sente_high"`
	// Moves are the theory's moves from the start, best first.
	Moves []TheoryMove `json:"moves"`
}

// TheoryMove is a move with its value for the side that plays it.
type TheoryMove struct {
	Move string `json:"move"`
	Range
	// Support, Checked and Positions are as in a [theory.Move].
	Support   int      `json:"support"`
	Checked   bool     `json:"checked"`
	Positions int      `json:"positions"`
	Line      []string `json:"line"` // the move, and the best play after it
}

// followedTheory returns the theory that the games follow: the given one, or else a
// built-in one. It is nil if it is none of those.
func (c Conditions) followedTheory(given *theory.Theory) (*theory.Theory, error) {
	switch {
	case given != nil && !c.FromTheory():
		return nil, input.Errorf("the theory %s is given, but these games follow no theory: leave it out", given.Name())
	case given != nil && given.Hash() != c.Settings["theory"]:
		return nil, input.Errorf("these games follow a theory of %s, and %s is another, or has grown since: leave it out",
			c.counted("theory-positions", "position"), given.Name())
	case given != nil || !c.FromTheory() || c.Settings["theory"] == "":
		return given, nil
	}
	return theory.BuiltinWithHash(c.Settings["theory"])
}

// evidence says whether games under these conditions speak of the game itself.
func (c Conditions) evidence() (Evidence, error) {
	// A wider margin lets in lines that the theory itself calls mistakes.
	margin, _ := strconv.Atoi(c.Settings["margin"])
	if c.Kind != dataset.KindSelfplay || margin > theory.DefaultMargin {
		return OfGames, nil
	}
	if builtin, err := c.followedTheory(nil); builtin == nil {
		return OfGames, err
	}
	return OfBuiltinTheory, nil
}

// warnOfShallowTheory gives the built-in theory's verdict on the same rules and start,
// if the games follow a theory that had under half its search.
func (s *Summary) warnOfShallowTheory() error {
	if !s.FromTheory() || s.Rules != rules.Standard || s.Start != "startpos" {
		return nil
	}
	builtin, err := theory.Builtin()
	if err != nil {
		return err
	}
	// A missing setting reads as 0.
	positions, _ := strconv.ParseFloat(s.Settings["theory-positions"], 64)
	nodes, _ := strconv.ParseFloat(s.Settings["theory-nodes"], 64)
	if search := positions * nodes; search == 0 || 2*search >= float64(builtin.Positions())*float64(builtin.Spec().Nodes) {
		return nil
	}
	start, _ := builtin.Probe(builtin.Start())
	s.Warnings = append(s.Warnings, fmt.Sprintf(
		"These games follow a shallow theory, which may miss the best lines. The built-in one has %s at %s each, and gives Sente a winning chance of %s after %s. "+
			"To play its lines, run `oneking selfplay --opening theory`.",
		prose.Plural(builtin.Positions(), "position"), prose.Plural(builtin.Spec().Nodes, "node"),
		prose.Chance(start.Value), prose.Moves(s.Start, s.Rules, start.Moves[0].Move.String())))
	return nil
}

// addTheory adds the view of the theory that the games follow, if that is at hand, and
// puts its traps before those of the games.
func (s *Summary) addTheory(given *theory.Theory) error {
	t, err := s.followedTheory(given)
	if t == nil {
		return err
	}
	start, err := rules.ParseGame(s.Start, s.Rules)
	if err != nil {
		return err
	}
	entry, _ := t.Explore(start)
	value := RangeForSente(entry.Value, entry.Low, entry.High, start.Position().Side())
	s.Theory = &TheoryStart{
		Positions: t.Positions(), Nodes: t.Spec().Nodes, Weights: t.Spec().Weights,
		SenteValue: value.Value, SenteLow: value.Low, SenteHigh: value.High,
	}
	for _, m := range entry.Moves {
		line := replay.USIMoves(m.Line[:min(mainLinePlies, len(m.Line))])
		s.Theory.Moves = append(s.Theory.Moves, TheoryMove{m.Move.String(), Range{m.Value, m.Low, m.High}, m.Support, m.Checked, m.Positions, line})
	}
	var traps []openings.Trap
	for _, found := range t.Traps(maxTheoryTraps) {
		// Games may start further down a theory than its own start.
		if trap, ok := s.theoryTrap(t.Start(), found); ok && strings.HasPrefix(trap.Line+" ", start.String()+" ") {
			traps = append(traps, trap)
		}
	}
	s.Traps = slices.Insert(s.Traps, 0, traps...)
	return nil
}

// theoryTrap plays a trap's line in game, and counts the games that fell into it.
func (s *Summary) theoryTrap(game *rules.Game, found theory.Trap) (openings.Trap, bool) {
	if len(board.Follow(game, found.Line)) < len(found.Line) {
		return openings.Trap{}, false
	}
	trap := openings.Trap{
		Line: game.String(), Move: found.Move.String(), Ply: game.Plies() + 1, Refutation: replay.USIMoves(found.Refutation), Example: -1,
		Theory: &openings.TrapValues{Value: found.Value, Low: found.Low, High: found.High, Best: found.Best.String(), BestValue: found.BestValue, Proved: found.Proof != nil},
	}
	node := s.Tree.Find(game.Position().Key())
	trap.Reached = node.Games
	for _, e := range node.Moves {
		if e.Move == trap.Move {
			trap.Games = e.Games
		}
	}
	return trap, true
}
