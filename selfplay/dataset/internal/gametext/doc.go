// Package gametext turns a dataset's games into text, and back.
//
// [Append] writes the strict form that `data export` prints. [Read] takes every
// list that package record does. docs/data-format.md describes both.
package gametext
