package analysis

import (
	"fmt"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
)

// DescribeStudy says whose play the figures of a study's cells describe. There must be a cell.
func DescribeStudy(cells []Cell) string {
	first := cells[0]
	switch {
	case len(first.Replicas) > 1:
		return first.describeReplicas("each cell's replicas") + commonBeginning(cells)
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

// describeReplicas says whose play the pooled games of some replicas describe.
func (s *Summary) describeReplicas(whose string) string {
	text := fmt.Sprintf("These figures are the mean of %s, and their intervals cover the replicas' spread. Each has weights that were fitted to games of its own", whose)
	switch {
	case s.ownTheories():
		return text + fmt.Sprintf(", and a theory that they grew (%s, searched at %s each). "+
			"Its games follow the lines on which neither player gives away more than %s score points, and then the engine plays its best.",
			s.counted("theory-positions", "position"), s.counted("theory-nodes", "node"), s.Settings["margin"])
	case s.FromTheory():
		return text + fmt.Sprintf(". All follow one theory of %s, whose mistakes the intervals do not cover.", s.counted("theory-positions", "position"))
	case s.Sampled() && s.opensLoosely():
		return text + fmt.Sprintf(". Their play is loose: %s. Good play may give other figures.", s.describeSampling())
	}
	return text + fmt.Sprintf(", and plays from %s openings.", s.Opening)
}
