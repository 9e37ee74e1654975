// Package server serves the analysis board: one page on which to explore stored
// games, analyse positions and play the engine.
//
// The page holds no rules. It posts JSON to the routes under /api/, which are
// its own and no stable interface. The server keeps nothing about a page: each
// request carries the rules and the whole line of moves, or the whole record.
// The static site has the same [Page], and runs the same [Routes] in a worker.
package server
