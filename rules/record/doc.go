// Package record reads and writes game records: a tree of moves with comments, in a text
// format modelled on PGN. docs/data-format.md describes it.
//
//	[Rules "standard"]
//
//	1. P-2f 2. P-8d?! {Slow.}
//	  (2. P-9d 3. P-2e)
//	3. P-2e 1-0 resignation
//
// [Parse] reads one game, and [Record.Encode] writes one. [Paste] also takes the next moves
// of a game. A [Reader] reads a list of many: a game a line, a spreadsheet, or records one
// after another. A move's [Notes] keep what a review added apart from what the author wrote.
package record
