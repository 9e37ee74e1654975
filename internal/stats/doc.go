// Package stats is the arithmetic behind the balance figures: estimates with
// 95% intervals for rates, scores, means, entropies and regressions.
//
// Functions take the effective number of games apart from the counts. So copies
// of one game move an estimate but do not narrow its interval; see [Effective].
// For games that share opening lines, that number comes from package linestats.
package stats
