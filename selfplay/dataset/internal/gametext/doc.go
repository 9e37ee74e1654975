// Package gametext reads and writes lists of games as text, one game a line.
//
// [Append] writes the strict form that `data export` prints. A [Reader] also
// accepts what people type: move numbers, "1-0", comments and the separators
// that spreadsheets add. docs/data-format.md describes both.
package gametext
