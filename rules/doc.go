// Package rules is the game of One King Shogi: shogi with one neutral King,
// which the player to move may move only while the opponent attacks it.
//
// A [Position] is a plain value. It is validated once, when it is parsed, and
// trusted after. Playing a move writes a new Position, so there is no undo.
// A [Game] adds the history that repetition needs, and checks every move.
//
// Most programs need only [ParseGame], [Game], [Position.LegalMoves], [Position.ReadMove]
// and [Position.Western]. [Bitboard], [Ring] and [MoveList], and the methods that use them,
// are for searches and evaluations: they check nothing and allocate nothing.
// Package record reads whole records, and package diagram draws positions.
//
// One invariant does much of the work: the side to move never attacks the
// King, because the opponent's last move may not have left them in check.
package rules
