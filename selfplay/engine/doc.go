// Package engine searches for the best moves: iterative deepening over a
// principal-variation search, with a hash table and a bounded quiescence search.
//
// A search uses integers only. On one thread it allocates nothing, and without a
// time limit its result depends only on the weights, the hash size, the game, the
// limits and the searches since NewGame. A node is a position reached by making a move.
package engine
