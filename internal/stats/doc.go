// Package stats is the arithmetic behind every figure: 95% intervals, Elo and the
// SPRT. It knows nothing of the game.
//
// Every figure is an [Estimate]. [Score], [Rate], [Ratio], [Median], [Entropy] and
// [Logistic] estimate one from games, and [Summarize] from the pairs of a match.
// [Ratings] rates the players of a tournament.
//
// Games are seldom independent, so these take an effective sample size apart from
// the counts. [Effective] gives it for games that may be copies of each other, and
// [Lines] for games that share opening lines.
package stats
