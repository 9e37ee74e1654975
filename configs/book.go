package configs

import (
	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/rules"
)

var (
	bookOut   = declare("book.out", text("FILE"), unset, "the book to write")
	bookPlies = declare("book.plies", count(1, rules.MaxGamePlies), "24", "how far into each game the book reaches")
	bookMin   = declare("book.min-games", count(1, 1e9), "3", "games in which a move must have been chosen")
)

// Book returns the options for making an opening book.
func (s *Settings) Book() (analysis.BookOptions, error) {
	return analysis.BookOptions{
		Out: bookOut.get(s), Plies: bookPlies.get(s), MinGames: bookMin.get(s), Workers: s.Workers(),
	}, bookOut.required(s)
}
