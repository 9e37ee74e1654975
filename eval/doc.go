// Package eval is the static evaluation: what a position is worth to the side to
// move, in the engine's score points.
//
// There are two models. The linear one is a sum of named features times their
// weights. The network is a small quantised one (NNUE). Both use integers only,
// so a value is the same on every processor, and both are exactly symmetric
// under mirroring the board and exchanging the players.
//
// # Where to start
//
// [Load] returns built-in [Weights], or reads a file. [Weights.Evaluate] scores a position,
// [Weights.Explain] divides that score into parts, and [WinningChance] says what it means.
//
// # For the engine and the trainers
//
// Other programs can ignore the rest:
//
//   - A search uses an [Evaluator], which gives the same values faster.
//   - The linear trainer reads positions through [AppendTerms], and gives its result to [NewLinear].
//   - The network's trainer reads them through [AppendInputs] and [ViewRow], and ends with
//     [Network.Quantise]. The constants that begin with Net give a network's shape.
package eval
