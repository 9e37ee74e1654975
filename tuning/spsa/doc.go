// Package spsa tunes the search's parameters by simultaneous perturbation
// stochastic approximation (SPSA), with fishtest's schedule.
//
// Each pair of games is between two copies of the engine. One has every tuned
// parameter moved a step up or down at random, and the other has the opposite
// moves. The values then move towards those of the winner.
//
// A pair's values depend on the results of the pairs at least Options.Lag before
// it, and on no others. So workers need not wait for each other, and neither
// their number nor an interruption changes the outcome.
package spsa
