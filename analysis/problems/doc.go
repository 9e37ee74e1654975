// Package problems makes tsume problems from stored games.
//
// In a problem Sente is to move, and wins by checking with every move. At each of
// Sente's turns in the solution but the last, exactly one check still wins within the
// stated length, and no win by checks is shorter. No shorter win of up to 5 plies exists
// even with quiet moves.
//
// Wins in games nearly always have a second solution, since the winner has force to
// spare. So Mine takes the winner's pieces away for as long as the win remains, keeps
// the end of the solution from the last point at which there is a choice, and then
// removes every piece that plays no part.
//
// ServeBuiltin serves the page on which people solve the shipped problems.
package problems
