// Package tuning fits evaluation weights to games: the linear model by L-BFGS,
// and the network by mini-batch Adam.
//
// Both minimise the cross-entropy between Sigmoid(evaluation/eval.Scale) and each
// position's expected result, a blend of the game's outcome and the search
// score. The same data and settings give the same weights on one kind of
// processor, however many workers there are.
package tuning
