// Package network trains the network evaluation by mini-batch Adam.
//
// A batch is cut into micro-batches of fixed size. Each sums its own sparse
// gradient, and those are added in order, so the number of workers does not
// change a bit of the result. The order of positions follows from the seed and
// the step alone, so a checkpoint needs to hold no data.
//
// Training uses mixed precision: the forward pass sums 16-bit weights that are eight times
// as fine as the engine's, and the backward pass sums bfloat16 derivatives into float32.
package network
