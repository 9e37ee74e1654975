package policy

// Where each group of inputs starts. Input 0 stands for nothing, and weighs nothing.
// Owner 0 is the mover. A zone is a player's escapes, and how many of them check back.
const (
	// These describe the node.
	gapAt      = 1                           // in check, how far alpha is above the evaluation
	standingAt = gapAt + 2*gapLevels         // the evaluation
	zoneAt     = standingAt + 9              // owner, zone
	handAt     = zoneAt + 2*numZones         // owner, kind held
	kingAt     = handAt + 2*8                // square
	lastAt     = kingAt + folded             // in check, what moved last, whether it took
	hangingAt  = lastAt + 2*numMovingKinds*2 // owner, most valuable piece attacked, whether one is undefended

	// These describe the move.
	offsetAt = hangingAt + 2*numValueClasses*2  // what moves, its destination from the King
	squareAt = offsetAt + numMovingKinds*folded // what moves, destination
	safetyAt = squareAt + numMovingKinds*folded // what moves, the attack on it there, defended, promotes
	originAt = safetyAt + numMovingKinds*16     // kind, its origin from the King; for the King, where the checker is
	leavesAt = originAt + 16*folded             // kind, the attack on its origin, defended, uncovers a check
	takesAt  = leavesAt + 16*16                 // kind taken, attacked there, that piece moved last
	attackAt = takesAt + 16*4                   // kind of check, the opponent's zone
	coverAt  = attackAt + numChecks*numZones    // the King's neighbours that it gains, contests and gives up
	threatAt = coverAt + 4*4*3                  // mostValuable piece attacked, one undefended, several, guards its own
	replyAt  = threatAt + numValueClasses*8     // distance from the last move, attacks that piece
	lineAt   = replyAt + (farthest+1)*2         // kind of slider in line with the King, what stands between

	// These describe a King move.
	shelterAt = lineAt + 3*4         // the mover's zone
	crowdAt   = shelterAt + numZones // the mover's pieces in the vicinity, the opponent's
	checkerAt = crowdAt + 6*6        // the kind that checks or doubleCheck, attacked, steps back

	// NumInputs is the number of inputs.
	NumInputs = checkerAt + (doubleCheck+1)*4

	gapLevels = 33
	numZones  = 5 * 4
	// numMovingKinds counts the kinds on the board, and then the kinds dropped.
	numMovingKinds  = 16 + 8
	numValueClasses = 6
	doubleCheck     = 16
)

// The kinds of check.
const (
	noCheck = iota
	closeCheck
	distantCheck
	discoveredCheck
	kingCheck
	kingStep // a King move that does not check
	numChecks
)

// MoveInputs holds a move's active inputs, and zeros.
type MoveInputs [11]uint16
