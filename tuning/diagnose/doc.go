// Package diagnose shows where an evaluation is wrong. It sets the static value of
// each stored position against the search's score and the game's outcome, overall
// and by kind of position.
//
// The positions that are measured are those that a fit would learn from, in the
// games that the weights' origin does not list. Shards are read a few at a time
// and summed in order, so memory does not grow with the data, and the number of
// workers changes nothing.
package diagnose
