// Package settings compares what a piece of work was begun with against what it
// is being resumed with.
package settings

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Named holds settings as text, by the names that users know them by.
type Named map[string]string

// Set records one value.
func (n Named) Set(name string, value any) { n[name] = fmt.Sprint(value) }

// Differences names each setting that is not as it was, or returns "".
func Differences(was, now Named) string {
	all := Named{}
	maps.Copy(all, was)
	maps.Copy(all, now)
	var found []string
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if was[name] != now[name] {
			found = append(found, fmt.Sprintf("%s was %s and is now %s",
				name, cmp.Or(was[name], "unset"), cmp.Or(now[name], "unset")))
		}
	}
	return strings.Join(found, "; ")
}
