package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// opensLoosely reports whether self-play opened with random or sampled moves.
func (c Conditions) opensLoosely() bool {
	return c.Opening == "random" || c.Sampled() && c.Settings["opening-plies"] != "0"
}

// describe says whose play the figures describe.
func (s *Summary) describe() string {
	switch s.Kind {
	case dataset.KindSelfplay:
	case dataset.KindMatch:
		return fmt.Sprintf("These figures describe a match of %s, and not play between equals.", s.WeightNames(" against "))
	default:
		return "These figures describe imported games, by players of unknown strength."
	}
	nodes := prose.Plural(s.Nodes, "node")
	if s.FromTheory() {
		nodes = "about " + nodes
	}
	engine := fmt.Sprintf("the engine with the weights %s at %s a move", s.WeightNames(", "), nodes)
	switch {
	case s.FromTheory():
		return fmt.Sprintf("These figures describe the best play known to an opening theory of %s, searched at %s each. %s Then %s plays its best.",
			s.counted("theory-positions", "position"), s.counted("theory-nodes", "node"), s.describeLines(), engine)
	case s.Opening == "random":
		return fmt.Sprintf("These figures describe loose play: %s at random, and then %s.", s.counted("opening-plies", "ply"), engine)
	case s.opensLoosely():
		return fmt.Sprintf("These figures describe loose play by %s: %s. Good play may give other figures.", engine, s.describeSampling())
	case s.Sampled():
		return fmt.Sprintf("These figures describe %s, which always plays its best move, with no opening theory.", engine)
	}
	source := strings.Replace(s.Opening, "file", "list", 1)
	if s.Settings["opening-plies"] == "0" {
		return fmt.Sprintf("These figures describe the openings of a %s, played on by %s.", source, engine)
	}
	return fmt.Sprintf("These figures describe the openings of a %s, and then loose play by %s: %s.", source, engine, s.describeSampling())
}

func (s *Summary) describeLines() string {
	text := fmt.Sprintf("The games follow %s of it, on which neither player gives away more than %s score points", prose.Plural(s.Lines, "line"), s.Settings["margin"])
	if shared := s.SharedLine; shared != nil && shared.Games == s.Games {
		text += "; all begin " + s.sharedMoves()
	} else if shared != nil {
		text += "; most begin " + s.sharedMoves()
	}
	return text + "."
}

func (c Conditions) describeSampling() string {
	return fmt.Sprintf("for %s it picks at random among moves up to %s score points worse than its best", c.counted("opening-plies", "ply"), c.Settings["margin"])
}

// counted writes a setting that is a count, with its noun.
func (c Conditions) counted(setting, noun string) string {
	n, err := strconv.Atoi(c.Settings[setting])
	if err != nil {
		return "some " + prose.Nouns(noun)
	}
	return prose.Plural(n, noun)
}

// DescribeStudy says whose play the figures of a study's cells describe. There must be a cell.
func DescribeStudy(cells []Cell) string {
	first := cells[0]
	switch {
	case first.FromTheory():
		return fmt.Sprintf("These figures describe the best play known to %s. "+
			"The games follow its lines on which neither player gives away more than %s score points, and then the engine plays its best.%s",
			theoriesOf(cells), first.Settings["margin"], commonBeginning(cells))
	case first.Sampled() && first.opensLoosely():
		return fmt.Sprintf("These figures describe loose play by the engine: %s. Good play may give other figures.", first.describeSampling())
	}
	return fmt.Sprintf("These figures describe play by the engine from %s openings.", first.Opening)
}

// commonBeginning returns a sentence on the moves that most games of every cell share, or "".
func commonBeginning(cells []Cell) string {
	first := cells[0].SharedLine
	if first == nil {
		return ""
	}
	moves := first.Moves
	for _, c := range cells {
		if c.SharedLine == nil || c.SharedLine.From != first.From {
			return ""
		}
		n := 0
		for n < min(len(moves), len(c.SharedLine.Moves)) && moves[n] == c.SharedLine.Moves[n] {
			n++
		}
		moves = moves[:n]
	}
	if len(moves) == 0 {
		return ""
	}
	return " Most games begin " + prose.Moves(first.From, cells[0].Rules, moves...) + "."
}

func theoriesOf(cells []Cell) string {
	first, most := cells[0], cells[0]
	several := false
	for _, c := range cells {
		several = several || c.Settings["theory"] != first.Settings["theory"]
		if c.Theory != nil && most.Theory != nil && c.Theory.Positions > most.Theory.Positions {
			most = c
		}
	}
	size := fmt.Sprintf("(%s, searched at %s each)", most.counted("theory-positions", "position"), most.counted("theory-nodes", "node"))
	if several {
		return "a theory of each set of rules and each start " + size
	}
	return "an opening theory " + size
}
