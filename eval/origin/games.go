package origin

import "slices"

// Games is consecutive games of one dataset, or a whole table, that a fit was given.
type Games struct {
	// ID is the start of the ID of the dataset that first held the games, or of a table's hash.
	ID string `json:"id"`
	// First is the index of the first game there. A whole table has a Count of 0.
	First int `json:"first,omitempty"`
	Count int `json:"count,omitempty"`
	// Validation is the share of them that was held out.
	Validation float64 `json:"validation"`
	// Table says that they were read from a table, where the game's number decides what
	// is held out. In a dataset its moves do.
	Table bool `json:"table,omitempty"`
}

// Has reports whether the game with an index is among g.
func (g Games) Has(index int) bool {
	return g.Count == 0 || g.First <= index && index-g.First < g.Count
}

// Merge returns a copy of list with more games. It joins ranges that meet.
func Merge(list []Games, more ...Games) []Games {
	list = slices.Clone(list)
	for _, g := range more {
		i := slices.IndexFunc(list, func(old Games) bool {
			return old.ID == g.ID && old.Validation == g.Validation && old.Table == g.Table &&
				old.First <= g.First+g.Count && g.First <= old.First+old.Count
		})
		if i < 0 {
			list = append(list, g)
			continue
		}
		old := &list[i]
		first, end := min(old.First, g.First), max(old.First+old.Count, g.First+g.Count)
		old.First, old.Count = first, end-first
	}
	return list
}
