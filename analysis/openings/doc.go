// Package openings merges games into a tree of positions, and reads opening
// statistics, traps, tables and books off it.
//
// Move orders that reach one position share a node, and a game counts once at a
// position, with the move that it played on first reaching it. The tree is an
// index of the games, 16 bytes a position, and nodes are worked out on request.
package openings
