// Package pipeline is the whole of a run: the generations of tuning/loop, an opening
// theory grown by the best weights, a batch of games on its lines, and the report.
// Under other rules or starts, replicas of the best weights each grow a theory and play.
//
// The report's balance and opening figures come from that last batch alone,
// since the random openings of training games would distort them.
package pipeline
