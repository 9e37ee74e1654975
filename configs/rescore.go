package configs

import (
	"github.com/onekingshogi/oneking/tuning/rescore"
)

var (
	rescoreOut   = declare("rescore.out", text("DIR"), unset, "the dataset to make, resume or extend")
	rescoreNodes = declare("rescore.nodes", nodeLimit(), "1000", "nodes to search for each position")
)

// Rescore returns the options for searching the given datasets' positions again.
// What the user did not give is taken from the dataset in Out.
func (s *Settings) Rescore(data []string) (rescore.Options, error) {
	if !rescoreOut.given(s) {
		return rescore.Options{}, rescoreOut.missing()
	}
	if scorer, found := rescore.RecordedScorer(rescoreOut.get(s)); found {
		rescoreNodes.recall(s, scorer.Nodes)
		s.recallParams(scorer.Params)
		recallWeights(s, weightsKey, scorer.Weights)
	}
	weights, params, err := s.engine()
	return rescore.Options{Data: data, Out: rescoreOut.get(s), Nodes: rescoreNodes.get(s), Weights: weights, Params: params}, err
}
