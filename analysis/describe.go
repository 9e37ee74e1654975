package analysis

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/words"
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
	text := fmt.Sprintf("The games follow %s of it, on which neither player gives away more than %s", prose.Plural(s.Lines, "line"), s.counted("margin", "score point"))
	if shared := s.SharedLine; shared != nil && shared.Games == s.Games {
		text += "; all begin " + s.sharedMoves()
	} else if shared != nil {
		text += "; most begin " + s.sharedMoves()
	}
	return text + "."
}

func (c Conditions) describeSampling() string {
	return fmt.Sprintf("for %s it picks at random among moves up to %s worse than its best", c.counted("opening-plies", "ply"), c.counted("margin", "score point"))
}

// counted writes a setting that is a count, with its noun.
func (c Conditions) counted(setting, noun string) string {
	n, err := strconv.Atoi(c.Settings[setting])
	if err != nil {
		return "some " + words.Noun(2, noun)
	}
	return prose.Plural(n, noun)
}
