// Package plaintable reads and writes Arrow files that stand alone, with no
// manifest and no hash.
//
// [Read] takes the tables of positions that users save with polars or pyarrow,
// and accepts every column type that those tools may choose. [Write] saves any
// flat table.
package plaintable
