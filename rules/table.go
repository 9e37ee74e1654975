package rules

// table defines every rule, in the order in which output names them. Help, errors, pages
// and the board's switches come from it. A new rule goes at its end: see "A new rule" in
// docs/improving.md.
var table = []Rule{
	{
		Name: "mutual-draw", Reading: true,
		Description: "Mutual perpetual check is a draw, and not a loss for whoever completes it.",
	},
	{
		Name: "ko", Reading: true,
		Description: "After a King move that took nothing, the reply may not move the King straight back.",
	},
	{
		Name: "king-only", Reading: true,
		Description: "Only a King move answers a check: no capture by another piece, and no block.",
	},
	{
		Name: "no-hand", Reading: true,
		Description: "What the King takes leaves the game, and does not go to the mover's hand.",
	},
	{
		Name: "first-checker", Contradicts: MutualDraw,
		Description: "Mutual perpetual check is lost by whoever gave the first check of the unbroken run of checks.",
	},
	{
		Name:        "free-king",
		Description: "The King may also be moved by a player who is not in check.",
	},
	{
		Name:        "no-counter",
		Description: "A King move may not give check.",
	},
	{
		Name:        "no-take",
		Description: "The King captures nothing.",
	},
	{
		Name:        "king-middle",
		Description: "The King moves only to ranks c to g.",
	},
	{
		Name:        "no-drop-check",
		Description: "A drop may not give check.",
		forbids:     func(p Position, m Move) bool { return m.IsDrop() && p.GivesCheck(m) },
	},
	{
		Name:        "pawn-mate",
		Description: "A pawn drop may give checkmate.",
	},
}

// The rules that code refers to, in the table's order. They combine with |.
const (
	// MutualDraw makes mutual perpetual check a draw, and not a loss for the
	// player who completes it.
	MutualDraw Rules = 1 << iota
	// Ko forbids moving the King straight back after a King move that took nothing.
	Ko
	// KingOnly lets only a King move answer a check.
	KingOnly
	// NoHand takes what the King captures out of the game.
	NoHand
	// FirstChecker makes mutual perpetual check a loss for the player who began the run of checks.
	FirstChecker
	// FreeKing lets a player who is not in check move the King.
	FreeKing
	// NoCounter forbids a King move that gives check.
	NoCounter
	// NoTake forbids a capture by the King.
	NoTake
	// KingMiddle lets the King move only to ranks c to g.
	KingMiddle
	// NoDropCheck forbids a drop that gives check.
	NoDropCheck
	// PawnMate lets a pawn drop give checkmate.
	PawnMate
)
