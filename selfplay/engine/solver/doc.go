// Package solver proves wins by depth-first proof-number search (df-pn), under
// the rules in force and with the game's history.
//
// The attacker is the player whose win is in question, and the defender is the
// other. A streak is a part of a line in which the defender checks with every
// move. The attacker can win by repetition only within one.
//
// Repetition makes a result depend on the path to a position (the graph history
// interaction). The solver deals with that in three steps:
//
//  1. The search counts repetitions within the current streak alone. That can only
//     favour the attacker, so each disproof holds under the full rules.
//  2. A result is stored with its streak, and is shared with other paths only if
//     no position could stand four times on them. A disproof that returns to an
//     ancestor is kept in a table of its own until that ancestor is disproved.
//  3. A proof is replayed under the full rules before it is reported. If a position
//     stands a fourth time too soon, the search starts again and watches that
//     position: it counts it over the whole game.
//
// Under first-checker, a node's name also says who began its run of checks.
//
// Package proof checks a written proof without any of this.
package solver
