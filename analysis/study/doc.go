// Package study plays a grid of rules, start positions and strengths, and sets
// the results side by side. Its folder holds:
//
//	index.html, study.json   the comparison
//	cells/NAME/              each cell's games, an ordinary dataset
//	reports/NAME/            each cell's own report
//	refit/RULES/             games, weights and match of each refit
//	plan.json                the seed and the settings that all cells share
//
// The same options again resume. More games, a finer precision or further cells
// extend a study, and play only what is missing.
package study
