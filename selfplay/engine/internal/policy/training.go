package policy

import (
	"context"

	"github.com/onekingshogi/oneking/rules"
)

// Sample is a node of a search, with the truth about its moves.
type Sample struct {
	Position  rules.Position
	Situation Situation
	// Raising holds the moves that scored above alpha, and Failing those that did not.
	Raising, Failing []rules.Move
}

// Training has a search play with another network, and take samples of its nodes.
type Training struct {
	Network *Network
	// Wants is asked at each node of the main search, and Record gets those that it wants.
	Wants  func(depth int, inCheck bool) bool
	Record func(Sample)
}

type trainingKey struct{}

// WithTraining returns a context whose searches follow t on their main thread.
func WithTraining(ctx context.Context, t *Training) context.Context {
	return context.WithValue(ctx, trainingKey{}, t)
}

// TrainingOf returns what WithTraining was given, or nil.
func TrainingOf(ctx context.Context) *Training {
	t, _ := ctx.Value(trainingKey{}).(*Training)
	return t
}
