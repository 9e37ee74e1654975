package engine

// These numbers were tuned together, by SPSA in matches at 1,500 nodes a
// move. Scores are on the scale that all weights share. Exchange slacks are in
// the units of worth.
const (
	// Move ordering, in the units of history.
	historyBonus    = 180 // for each ply of depth
	historyMalus    = 90
	promotionBonus  = 650
	checkBonus      = 800
	counterBonus    = 400 // for a King move that checks back
	approachBonus   = 220 // for each step towards the King
	distancePenalty = 320 // for each step away from it
	dropBonus       = -130

	// Pruning whole nodes.
	aspiration      = 650
	quiescenceLimit = 8 // plies past the nominal depth: checks answer checks, so captures running out would not end a line
	standBase       = -120
	standMargin     = 580
	razorMargin     = 4500
	passMargin      = 270
	passReduction   = 32 // in sixteenths of a ply

	// Pruning moves.
	deltaScale   = 29 // in sixteenths
	deltaMargin  = 150
	lateBase     = 28 // in quarters of a move
	lateGrowth   = 10
	futileMargin = 520
	captureSlack = 40
	blockSlack   = 50
	quietSlack   = 90
	losingSlack  = 620

	// Extensions stop this many plies from the root, and more for each iteration.
	extendBase   = 12
	extendGrowth = 2

	// Reductions, in 256ths of a ply.
	rootReduction    = 120
	reductionBase    = 200
	reductionGrowth  = 148
	reductionPV      = 180
	reductionEvasion = 180
	reductionCheck   = 80
	reductionHistory = 235
)
