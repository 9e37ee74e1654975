// Package review finds where a game went wrong.
//
// Game searches and solves each position, and marks each move by the winning
// chance that it lost. A move that seems to lose some gets a second look: the
// position after the better move is searched just as that after the move played,
// so that both are seen equally far. Every search starts from a clean state, so
// the number of workers changes nothing.
//
// Review.Annotate adds the findings to a game record, and Review.Write stores
// that with an offline page.
package review
