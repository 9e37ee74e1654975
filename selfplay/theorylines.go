package selfplay

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// enoughLines is the number of lines below which an interval says little.
const enoughLines = 20

// theoryOrigin describes the theory whose lines a job plays.
type theoryOrigin struct {
	Hash      string `json:"hash"`
	Positions int    `json:"positions"`
	Nodes     int64  `json:"nodes"`
}

// newTheoryJob makes a job of a theory's lines, in an order drawn from the seed.
// Only the lines go to other machines, and not the theory.
func newTheoryJob(setup Setup, players []Player) (*Job, error) {
	t, err := theory.Load(setup.Opening.Policy)
	if err != nil {
		return nil, input.Errorf("opening: %w", err)
	}
	if setup.Opening, err = setup.Opening.resolve(len(players) == 2, true); err != nil {
		return nil, err
	}
	start, err := theoryStart(t, setup)
	if err != nil {
		return nil, err
	}
	setup.Start = start.String()
	lines := t.LinesFrom(start, setup.Opening.Margin)
	if lines == nil {
		return nil, input.Errorf("start: the theory %s does not have that position. Add it with `oneking theory grow --line`, or grow a theory with that --start", t.Name())
	}
	var list []byte
	for _, line := range lines {
		game := followLine(start, line)
		if limit := cmp.Or(setup.MaxPlies, DefaultMaxPlies); limit > 0 && game.Plies() >= limit {
			return nil, input.Errorf("max-plies is %d, and a line of the theory has %d moves: raise it", limit, game.Plies())
		}
		list = fmt.Appendln(list, game)
	}
	return newJob(setup, players, list, &theoryOrigin{t.Hash(), t.Positions(), t.Spec().Nodes})
}

// followLine returns the game after a line, stopping short of a move that would end it.
// That can happen only by a repetition of the start's own moves.
func followLine(start *rules.Game, line []rules.Move) *rules.Game {
	game := start.Clone()
	for i, m := range line {
		if game.Play(m) != nil || game.Result() != rules.Ongoing {
			return followLine(start, line[:i])
		}
	}
	return game
}

// theoryStart returns where the lines begin: the theory's own start, unless the setup has another.
func theoryStart(t *theory.Theory, setup Setup) (*rules.Game, error) {
	if grown := t.Spec().Rules; grown != setup.Rules {
		return nil, input.Errorf("opening: the theory %s is of the rules %s, and these games are under %s. "+
			"Give the same --rules, or grow a theory with `oneking theory grow --rules %s`", t.Name(), grown, setup.Rules, setup.Rules)
	}
	start, err := rules.ParseGame(cmp.Or(setup.Start, "startpos"), setup.Rules)
	if err != nil {
		return nil, input.Errorf("start: %w", err)
	}
	if start.String() == "startpos" {
		return t.Start(), nil
	}
	return start, nil
}

// startOnLine begins a game at the end of its line. The lines are taken in turn,
// by games in self-play and by pairs in a match.
func (j *Job) startOnLine(index int) (*gameState, error) {
	game, err := j.startGame(index / len(j.players))
	if err != nil {
		return nil, err
	}
	s := newGameState(index, game)
	s.vary = new(newRandomSource(*j.setup.Seed, index))
	return s, nil
}

// limits draws a node limit between half and twice the given one, as often below
// it as above. This is what makes the games on one line differ. A nil source changes nothing.
func (rng *randomSource) limits(l engine.Limits) engine.Limits {
	if rng != nil && l.Nodes > 0 {
		l.Nodes += int64(rng.Uint64() % uint64(l.Nodes+1))
		l.Nodes = max(1, l.Nodes>>rng.below(2))
	}
	return l
}

// lines returns how many lines of a theory the games take in turn, or 0 if they follow none.
func (j *Job) lines() int {
	if j.source.theory == nil {
		return 0
	}
	return len(j.source.starts)
}

func (j *Job) describeTheory(spec *dataset.Spec) {
	spec.Opening = Theory
	spec.Settings["margin"] = strconv.Itoa(j.setup.Opening.Margin)
	spec.Settings["theory"] = j.source.theory.Hash
	spec.Settings["theory-positions"] = strconv.Itoa(j.source.theory.Positions)
	spec.Settings["theory-nodes"] = strconv.FormatInt(j.source.theory.Nodes, 10)
	spec.Settings["theory-lines"] = strconv.Itoa(j.lines())
}

func (j *Job) fewLinesWarning() string {
	if j.source.theory == nil || j.lines() >= enoughLines {
		return ""
	}
	return fmt.Sprintf("the theory has few lines within a margin of %d (%d), so more games will add little: grow it, or widen --margin",
		j.setup.Opening.Margin, j.lines())
}
