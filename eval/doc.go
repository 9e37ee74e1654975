// Package eval is the static evaluation: what a position is worth to the side to
// move, in the engine's score points.
//
// There are two models. The linear one is a sum of named features times their
// weights. The network is a small quantised one (NNUE). Both use integers only,
// so a value is the same on every processor, and both are exactly symmetric
// under mirroring the board and exchanging the players.
//
// [Weights] holds either model. A tuner sees positions through [AppendTerms] or
// [AppendInputs], and a search through an [Evaluator], which is built from the
// same definitions.
package eval
