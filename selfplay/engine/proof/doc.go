// Package proof writes and checks proofs of forced wins. The checker uses package
// rules alone, and tries every defence, so it need not trust the solver.
//
// A proof is text: six lines that state the claim, and then the tree, depth first.
// Each line of the tree is a variation that runs to the end of the game. It starts
// with the ply at which it leaves the line above.
//
//	oneking-proof 1
//	rules standard
//	position sfen 8K/9/7G1/9/9/9/9/9/9 b G 1
//	winner sente
//	moves checks
//	plies 1
//	1 G*1b
package proof
