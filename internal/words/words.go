// Package words makes nouns agree with their counts.
package words

import (
	"fmt"
	"strings"
)

// Noun returns a noun in the form that follows a count.
func Noun[N int | int64](n N, noun string) string {
	if n == 1 {
		return noun
	}
	if stem, found := strings.CutSuffix(noun, "y"); found && strings.TrimRight(stem, "aeiou") == stem {
		return stem + "ies"
	}
	return noun + "s"
}

// Count writes a count with its noun, as in "1 ply" and "2000 games".
func Count[N int | int64](n N, noun string) string { return fmt.Sprint(n, " ", Noun(n, noun)) }
