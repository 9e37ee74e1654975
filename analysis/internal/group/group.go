// Package group sorts items into groups, in an order that does not depend on a map's.
package group

// By returns the items that share each key. The groups are in the order of their first
// items, and each keeps its items' order.
func By[Item any, Key comparable](items []Item, key func(Item) Key) (groups [][]Item) {
	places := map[Key]int{}
	for _, item := range items {
		k := key(item)
		at, found := places[k]
		if !found {
			at = len(groups)
			places[k], groups = at, append(groups, nil)
		}
		groups[at] = append(groups[at], item)
	}
	return groups
}
