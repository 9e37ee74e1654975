package work

import (
	"context"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// ErrOtherBuild is wrapped by a decoder's error if this build would not give
// the results that the job's author would.
var ErrOtherBuild = errors.New("this build plays differently from the one that made the job")

// Weights stands for evaluation weights in a job's text. It also records how
// the author's engine searches with them, so that another engine refuses the job.
type Weights struct {
	// Hash names the weights among the job's files.
	Hash string `json:"hash"`
	// Engine is the author's engine.Signature.
	Engine int64 `json:"engine"`
	// Probe is the node count of a short search with these weights and the job's
	// rules. The signature uses others, so it misses a change that touches only these.
	Probe int64 `json:"probe"`
}

// AddWeights stores the weights that a job searches with under the rules r.
func (f Files) AddWeights(weights *eval.Weights, r rules.Rules) (Weights, error) {
	nodes, err := probe(weights, r)
	return Weights{Hash: f.Add(weights.Encode()), Engine: engine.Signature, Probe: nodes}, err
}

// Load is the inverse of Files.AddWeights. It fails with ErrOtherBuild if this
// build searches differently.
func (w Weights) Load(fetch Fetch, r rules.Rules) (*eval.Weights, error) {
	if w.Engine != engine.Signature {
		return nil, fmt.Errorf("%w: its engine is %d, and the job needs %d", ErrOtherBuild, int64(engine.Signature), w.Engine)
	}
	data, err := fetch(w.Hash)
	if err != nil {
		return nil, err
	}
	weights, err := eval.Parse(w.Hash, data)
	if err != nil {
		return nil, err
	}
	nodes, err := probe(weights, r)
	if err != nil {
		return nil, err
	}
	if nodes != w.Probe {
		return nil, fmt.Errorf("%w: a trial search takes it %d nodes, not %d", ErrOtherBuild, nodes, w.Probe)
	}
	return weights, nil
}

// probe counts the nodes of a few milliseconds' search.
func probe(weights *eval.Weights, r rules.Rules) (int64, error) {
	const depth = 3
	result, err := engine.Bench(context.Background(), weights, r, depth)
	return result.Nodes, err
}
