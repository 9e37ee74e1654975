package configs

import (
	"cmp"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

var (
	selfplayOut   = declare("selfplay.out", text("DIR"), unset, "the dataset to make, resume or extend")
	selfplayGames = declare("selfplay.games", count(1, 1e9), "1000", "games that the dataset should hold")
	selfplayNodes = declare("selfplay.nodes", nodeLimit(), "1000", "nodes to search for each move")
	selfplayGame  = declareGame("selfplay", selfplay.DefaultMargin, "24 sampled or 8 random")
)

func nodeLimit() kind[int64] { return whole[int64](1, selfplay.MaxNodes) }

// Selfplay returns the options of self-play, with its weights loaded. Out is
// empty unless it was given.
func (s *Settings) Selfplay() (selfplay.Options, error) {
	weights, params, err := s.engine()
	return selfplay.Options{
		Out: selfplayOut.get(s), Games: selfplayGames.get(s), Nodes: selfplayNodes.get(s),
		Setup: selfplayGame.setup(s), Weights: weights, Params: params,
	}, err
}

// ResumeSelfplay is Selfplay, with what the user did not give taken from the dataset in Out.
func (s *Settings) ResumeSelfplay() (selfplay.Options, error) {
	if selfplayOut.given(s) {
		// A manifest that cannot be read is reported when the dataset is opened.
		if spec, _, _ := dataset.RecordedSpec(selfplayOut.get(s)); spec.Kind == dataset.KindSelfplay && len(spec.Weights) == 1 {
			selfplayGame.recall(s, spec)
			selfplayNodes.recall(s, spec.Nodes)
			recallWeights(s, weightsKey, spec.Weights[0])
		}
	}
	err := s.recallGoals(selfplayOut.get(s), selfplayGames.name)
	o, optionsErr := s.Selfplay()
	if !selfplayGames.given(s) {
		o.Games = max(o.Games, dataset.RecordedGames(o.Out))
	}
	return o, cmp.Or(err, optionsErr)
}
