// Package board is the board that the report and the server both show: its
// JavaScript and styles, and the data that they draw.
//
// The scripts know nothing of the rules. They are given a [Frame] for every
// position that they can reach, and web/shared/types.js mirrors the types here.
// Every score is from Sente's side.
package board
