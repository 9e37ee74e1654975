// Package theory grows and reads opening theories. A theory is a graph of
// deeply searched positions, whose values are backed up by minimax.
//
// Grow deepens one in a folder, by drop-out expansion: it searches next the leaf
// whose line is cheapest, where a line costs a charge for each ply plus what both
// players gave away along it. A share of the searches rechecks the refutations that
// rest on one leaf. Leaves are chosen in rounds, and each search starts from a clean
// state, so workers and interruptions change nothing.
//
// Load and Builtin give a Theory to read. Probe has a position's moves, each with
// its value, range and support. Lines has the openings of good play, Traps the moves
// that only a deep search refutes, and Exporter writes files. All values are on the
// engine's scale, for the side to move.
//
// Transpositions merge, except within a run of checks by both players: who wins a
// mutual perpetual check depends on where it was entered, so such a position is
// searched and stored together with its run.
package theory
