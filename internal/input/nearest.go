package input

import (
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the name that word most likely misspells, ignoring letter
// case, or "" if none is close.
func Nearest(word string, names []string) string {
	word = strings.ToLower(word)
	best, least := "", max(2, len(word)/3)+1
	for _, name := range names {
		if len(word) > 2*len(name)+2 {
			continue
		}
		if d := levenshtein.ComputeDistance(word, strings.ToLower(name)); d < least {
			best, least = name, d
		}
	}
	return best
}
