package configs

import (
	"cmp"

	"github.com/onekingshogi/oneking/analysis/atlas"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

var (
	atlasOut    = declare("atlas.out", text("DIR"), unset, "folder for the page, atlas.json, openings.csv and the games")
	atlasTheory = declare("atlas.theory", text("DIR"), unset, "the theory whose openings to play; the built-in one if not given")
	atlasGames  = declare("atlas.games", count(1, atlas.MaxGames), "120", "games for each opening")
	atlasNodes  = declare("atlas.nodes", nodeLimit(), "500", "nodes to search for each move, on average")
)

// Atlas returns the options of an atlas, with what the user did not give taken from its folder.
func (s *Settings) Atlas() (atlas.Options, error) {
	if err := atlasOut.required(s); err != nil {
		return atlas.Options{}, err
	}
	out := atlasOut.get(s)
	if err := s.recallGoals(out, atlasGames.name, atlasTheory.name); err != nil {
		return atlas.Options{}, err
	}
	// A manifest that cannot be read is reported when the dataset is opened.
	if spec, _, _ := dataset.RecordedSpec(atlas.GamesDir(out)); len(spec.Weights) == 1 {
		atlasNodes.recall(s, spec.Nodes)
		recallWeights(s, weightsKey, spec.Weights[0])
		s.recallParams(spec.Settings["params"])
	}
	weights, params, engineErr := s.engine()
	t, err := theory.Load(atlasTheory.get(s))
	return atlas.Options{
		Out: out, Theory: t, Weights: weights, Params: params, Nodes: atlasNodes.get(s), Games: atlasGames.get(s), Seed: s.givenSeed(),
	}, cmp.Or(engineErr, err)
}
