package main

import (
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// loadWeights loads a weights file or a built-in name, and warns if they were
// trained under other rules than r.
func (a *app) loadWeights(name string, r rules.Rules) (*eval.Weights, error) {
	w, err := eval.Load(name)
	if err != nil {
		return nil, err
	}
	a.reporter().Warn(w.Warning(r))
	return w, nil
}
