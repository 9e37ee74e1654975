// Package rescore searches the positions of stored games again, and stores the
// same games with the new scores as a dataset.
//
// Each game is searched move by move with its history, from an empty hash table,
// as self-play searches it. So the scores depend on the game and the options
// alone, and any worker may take any game.
package rescore
