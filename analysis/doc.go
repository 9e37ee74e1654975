// Package analysis measures the balance of One King Shogi from stored games:
// who wins, how games end, what play is like, and what the pieces are worth.
//
// [Analyze] reads datasets once and returns a [Summary], which holds numbers only;
// package report presents it. Every estimate has a 95% interval. Its unit is the
// line for games from an opening theory. For other games it is the game, and copies
// of one game do not narrow it. [Compare] gives the differences between
// the cells of a study. No figure depends on the number of workers.
package analysis
