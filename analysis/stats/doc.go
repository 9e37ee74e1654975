// Package stats is the arithmetic behind the balance figures: estimates with
// 95% intervals for rates, scores, means, entropies and regressions.
//
// The unit of evidence is always the game. Functions take the effective number
// of games apart from the counts, so that copies of one game move an estimate
// but do not narrow its interval; see [Effective].
package stats
