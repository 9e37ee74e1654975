// Package tournament rates several players together, by a round robin or a gauntlet.
//
// Each pairing is a match, and all play the same openings. The ratings maximise
// the likelihood of all results at once, in the Bradley-Terry model. Their
// intervals take the opening, with every game played from it, as the unit of evidence.
package tournament
