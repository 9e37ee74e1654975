// Package study plays a grid of rules, start positions and strengths, and sets
// the results side by side. Its folder holds:
//
//	index.html, study.json   the comparison
//	cells/NAME/              each cell's games, an ordinary dataset
//	reports/NAME/            each cell's own report
//	theories/NAME/           the theory of each set of rules and each start
//	screen/NAME/             the small theory of each set-up
//	refit/RULES/             games, weights and matches of each refit
//	plan.json                the seed and the settings that all cells share
//
// Running with the same options resumes a study. More games, a finer precision or
// further cells extend it, and only the missing games are played.
//
// A study can be resumed by a version whose engine plays differently. Finished
// cells and refits are kept; unfinished ones are set aside and played again.
package study
