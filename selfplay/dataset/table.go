package dataset

import "github.com/onekingshogi/oneking/selfplay/dataset/plaintable"

// Column is plaintable.Column.
type Column = plaintable.Column

// Row is plaintable.Row.
type Row = plaintable.Row

// The functions of package plaintable.
var (
	ReadTable      = plaintable.Read
	WriteTable     = plaintable.Write
	NewTableWriter = plaintable.NewWriter
)
