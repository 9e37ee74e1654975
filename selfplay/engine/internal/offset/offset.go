// Package offset numbers where one square lies from another, as an index for tables.
package offset

import "github.com/onekingshogi/oneking/rules"

// Count is more than any offset.
const Count = 512

// grid numbers the squares so that the difference of two tells their offset.
var grid = func() (numbers [128]uint16) {
	for s := range rules.Square(rules.NumSquares) {
		numbers[s] = Of(s.File(), s.Rank())
	}
	return numbers
}()

// Of returns the offset of so many files and ranks, each from -8 to 8.
func Of(files, ranks int) uint16 { return uint16(17*files+ranks) % Count }

// Between returns the offset of a square from another.
func Between(s, from rules.Square) uint16 { return (grid[s&127] - grid[from&127]) % Count }
