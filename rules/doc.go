// Package rules is the game of One King Shogi: shogi with one neutral King,
// which the player to move may move only while the opponent attacks it.
//
// # Where to start
//
// [ParseGame] reads a start position and moves, under the [Standard] rules or others. The
// [Game] that it returns checks each move in [Game.Play], and knows its [Game.Result].
// Its [Game.Position] lists the [Position.LegalMoves], reads a person's move with
// [Position.ReadMove], and writes one with [Position.Western].
// [Table] lists the rules that may be varied. Package record reads whole records, and
// package diagram draws positions.
//
// # For the engine and the trainers
//
// Other programs can ignore [Bitboard], [Ring] and [MoveList], all that takes or returns
// one, and [Position.Play], [Position.Pass] and [Position.KeyAfter]. These allocate
// nothing and check nothing: an illegal move corrupts the position.
//
// A [Position] is a plain value. It is validated once, when it is parsed, and
// trusted after. Playing a move writes a new Position, so there is no undo.
// One invariant does much of the work: the side to move never attacks the
// King, because the opponent's last move may not have left them in check.
package rules
