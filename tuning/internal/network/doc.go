// Package network trains the network evaluation by mini-batch Adam.
//
// A batch is cut into micro-batches of fixed size. Each sums its own sparse
// gradient, and those are added in order, so the number of workers does not
// change a bit of the result. The order of positions follows from the seed and
// the step alone, so a checkpoint needs to hold no data.
package network
