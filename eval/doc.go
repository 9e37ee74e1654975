// Package eval is the static evaluation: what a position is worth to the side to
// move, in the engine's score points.
//
// There are two models. The linear one is a sum of named features times their
// weights. The network is a small quantised one (NNUE). Both use integers only,
// so a value is the same on every processor, and both are exactly symmetric
// under mirroring the board and exchanging the players.
//
// Most programs need only [Load], [Weights.Evaluate] and [WinningChance]. A search
// uses an [Evaluator], which gives the same values faster.
//
// The other names are for trainers. One reads positions through [AppendTerms] and
// returns a linear model to [NewLinear], or reads them through [AppendInputs] and
// returns a [Network].
package eval
