// Package study plays a grid of rules, start positions and strengths, and sets
// the results side by side. Each cell is played by several replicas, which have
// weights and theories of their own. Its folder holds:
//
//	index.html, study.json   the comparison
//	reports/NAME/            each cell's own report
//	plan.json                the seed and the settings that all cells share
//	replicas/N/              each replica's work, which a study without replicas has at its top:
//	  refit/RULES/           the games, weights and matches of each refit
//	  theories/NAME/         the theory of each set of rules and each start
//	  screen/NAME/           the small theory of each set-up
//	  cells/NAME/            each cell's games, an ordinary dataset
//	  depth/NAME/            each cell's match against twice its nodes
//
// Running with the same options resumes a study. More games or replicas, a finer
// precision or further cells extend it, and only the missing games are played.
//
// A study can be resumed by a version whose engine plays differently. Finished
// cells and refits are kept; unfinished ones are set aside and played again.
package study
