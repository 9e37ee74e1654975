// Package pipeline is the whole of a run: the generations of tuning/loop, a
// batch of sampled games by the best weights, and the report on both.
//
// The report's balance and opening figures come from that last batch alone,
// since the random openings of training games would distort them.
package pipeline
