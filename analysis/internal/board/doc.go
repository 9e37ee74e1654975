// Package board holds the data that the board's scripts draw.
//
// The scripts, in analysis/web/assets, know nothing of the rules. They are given
// a [Frame] for every position that they can reach, and shared/types.js mirrors
// the types here. Every score is from Sente's side.
package board
