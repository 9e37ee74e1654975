package analysis

import (
	"context"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

// BookOptions says what book to make, and where.
type BookOptions struct {
	Out      string
	Force    bool // replace a file that is there
	Plies    int  // how far into each game to go; 0 means 40
	MinGames int  // in which a move must have been chosen
	Workers  int  // 0 means all cores
}

// BookResult describes a book that was written.
type BookResult struct {
	Path      string      `json:"path"`
	Rules     rules.Rules `json:"rules"`
	Games     int         `json:"games"`
	Positions int         `json:"positions"`
	Warnings  []string    `json:"warnings"`
}

// WriteBook makes an opening book from datasets, which are pooled as by [Load].
func WriteBook(ctx context.Context, datasets []string, o BookOptions) (BookResult, error) {
	// People edit books, so even one of ours is not replaced unasked.
	file := store.File{Path: o.Out, Force: o.Force}
	if err := file.Check(); err != nil {
		return BookResult{}, err
	}
	read := Options{Plies: o.Plies, Workers: o.Workers}
	c, err := Load(ctx, datasets, read)
	if err != nil {
		return BookResult{}, err
	}
	tree, err := c.Tree(ctx, read)
	if err != nil {
		return BookResult{}, err
	}
	b, err := tree.Book(o.MinGames)
	if err != nil {
		return BookResult{}, err
	}
	result := BookResult{o.Out, c.Rules, len(c.Games), b.Len(), append([]string{}, c.Warnings...)}
	if start, err := rules.ParseGame(firstMoves(tree, c.Start).Line, c.Rules); err == nil && len(b.Probe(start.Position())) == 0 {
		result.Warnings = append(result.Warnings, "The book has no move for the start position, since none was chosen there often enough.")
	}
	return result, file.Write(store.Bytes(b.Encode()))
}
