// Package match measures one player against another.
//
// A match plays each opening twice with the colours swapped, so its unit of
// evidence is the pair of games. [Counts] tallies pairs by A's points,
// stats.Summarize turns the tally into Elo, normalised Elo and the likelihood of
// superiority, and [SPRT] decides when there are enough pairs to stop.
package match
