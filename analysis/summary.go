package analysis

import (
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/stats"
)

// Summary is every balance figure of a set of games. Rates and scores are
// fractions. Its JSON form is report.json.
type Summary struct {
	// Describes says in a sentence or two whose play the figures describe.
	Describes string `json:"describes"`
	// Evidence says whether the figures speak of the game, or only of these games.
	Evidence Evidence `json:"evidence"`
	Conditions

	Games         int `json:"games"`
	DistinctGames int `json:"distinct_games"`
	// Starts counts the different positions that the games begin from.
	Starts int `json:"starts"`
	// EffectiveGames is how many independent games these are worth, given their
	// copies or their shared lines. SenteScore's interval is that of so many games.
	EffectiveGames float64 `json:"effective_games"`
	// Lines counts the lines of a theory that the games follow, and EffectiveLines is
	// how many equally played ones they are worth. Both are 0 for other openings.
	Lines          int     `json:"lines,omitempty"`
	EffectiveLines float64 `json:"effective_lines,omitempty"`
	// Theory is the view of the theory that the games follow, if it was at hand.
	Theory *TheoryStart `json:"theory,omitempty"`
	// SharedLine is the opening that most games share by the engine's choice, if there is one.
	SharedLine *SharedLine `json:"shared_line,omitempty"`

	// Replicas are those whose games these are, if [Pool] made the summary.
	Replicas []Replica `json:"replicas,omitempty"`

	SenteWins    int            `json:"sente_wins"`
	GoteWins     int            `json:"gote_wins"`
	Draws        int            `json:"draws"`      // by the rules, or agreed
	Unfinished   int            `json:"unfinished"` // stopped at the ply limit, or imported without a result
	Terminations map[string]int `json:"terminations"`

	// SenteScore counts draws and unfinished games as half.
	SenteScore     stats.Estimate `json:"sente_score"`
	SenteElo       stats.Estimate `json:"sente_elo"`
	SenteWinRate   stats.Estimate `json:"sente_win_rate"`
	GoteWinRate    stats.Estimate `json:"gote_win_rate"`
	DrawRate       stats.Estimate `json:"draw_rate"`
	UnfinishedRate stats.Estimate `json:"unfinished_rate"`
	// TooLittle says that the games are too few, or too rarely won, for a verdict.
	TooLittle bool `json:"too_little"`

	Endings []Ending `json:"endings"` // the commonest first
	Length  Length   `json:"length"`
	Play    Play     `json:"play"`
	Drama   Drama    `json:"drama"` // by leadScore and comebackScore
	// DramaByChance is Drama by LeadChance and ClearChance. Reports show this one.
	DramaByChance Drama `json:"drama_by_chance"`
	// ScoredGames counts the games that have the engine's scores.
	ScoredGames int          `json:"scored_games"`
	Variety     []Variety    `json:"variety"`
	PieceValues []PieceValue `json:"piece_values"`
	King        []KingSquare `json:"king"` // rank by rank from 9a, as a diagram reads
	FirstMoves  FirstMoves   `json:"first_moves"`

	Traps   []openings.Trap `json:"traps"`
	Samples []Sample        `json:"samples"`
	// Warnings are sentences on what limits the figures.
	Warnings []string `json:"warnings"`

	// Tree holds the openings and every game. A study's cells drop it.
	Tree *openings.Tree `json:"-"`

	byLine *pairedSamples // nil unless the games are from a theory
}

// Evidence is what a summary's figures rest on.
type Evidence string

const (
	// OfGames supports no verdict on the game: other weights or another theory may give
	// other figures, by more than the intervals.
	OfGames Evidence = "games"
	// OfBuiltinTheory is self-play on the built-in theory's lines of good play.
	OfBuiltinTheory Evidence = "built_in_theory"
	// OfReplicas has intervals that cover the spread of independent weights and theories.
	OfReplicas Evidence = "replicas"
)

// Ending counts the games that ended in one way.
type Ending struct {
	Termination string         `json:"termination"`
	Games       int            `json:"games"`
	SenteWins   int            `json:"sente_wins"`
	GoteWins    int            `json:"gote_wins"`
	Draws       int            `json:"draws"` // 0 for unfinished games
	Rate        stats.Estimate `json:"rate"`
	DrawRate    stats.Estimate `json:"draw_rate"` // Draws over all games
	// Forced counts the games whose last move was the only legal one.
	Forced int `json:"forced"`
}

// Length describes how many plies games last, unfinished ones included.
type Length struct {
	Mean     stats.Estimate `json:"mean"`
	Median   stats.Estimate `json:"median"`
	Shortest int            `json:"shortest"`
	Longest  int            `json:"longest"`
	Counts   []int          `json:"counts"` // Counts[n] games lasted n plies
}

// Play describes the moves.
type Play struct {
	Branching stats.Estimate `json:"branching"` // legal moves a position
	// Checks, KingMoves, Drops and Captures are shares of all moves.
	Checks    stats.Estimate `json:"checks"`
	KingMoves stats.Estimate `json:"king_moves"`
	Drops     stats.Estimate `json:"drops"`
	Captures  stats.Estimate `json:"captures"`
	// CrossChecks counts consecutive plies that all give check. CheckRuns counts
	// one player's consecutive checks.
	CrossChecks Chain `json:"cross_checks"`
	CheckRuns   Chain `json:"check_runs"`
}

// Chain describes each game's longest chain of checks.
type Chain struct {
	Mean    stats.Estimate `json:"mean"`
	Longest int            `json:"longest"`
	Game    int            `json:"game"` // ID of the first game with the longest
}

// Scores from which a player counts as ahead, and as far behind.
const (
	leadScore     = 200
	comebackScore = 500
)

// Winning chances, by the engine's score, from which a player counts as ahead and
// as clearly ahead. A comeback is a win against a player who was clearly ahead, and
// a game is decided once the winner stays clearly ahead.
const (
	LeadChance  = 0.6
	ClearChance = 0.75
)

// Drama describes how the engine's opinion moves. Games without scores are left
// out, and all but LeadChanges are about games that someone won.
type Drama struct {
	// LeadChanges is how often in a game the lead passes to the other player.
	LeadChanges stats.Estimate `json:"lead_changes"`
	// Comebacks is the share of wins by a player who had been far behind.
	Comebacks stats.Estimate `json:"comebacks"`
	// DecidedPly is the mean ply from which the winner stays ahead, and
	// DecidedShare the part of the games' plies that come before it.
	DecidedPly   stats.Estimate `json:"decided_ply"`
	DecidedShare stats.Estimate `json:"decided_share"`
}

// Variety describes the move sequences of one length that open the games.
type Variety struct {
	Ply   int `json:"ply"`
	Lines int `json:"lines"` // that were seen
	// Entropy is in bits. It has no upper end once many lines are seen only once.
	Entropy stats.Estimate `json:"entropy"`
	// EffectiveLines is how many equally likely lines have that entropy.
	EffectiveLines stats.Estimate `json:"effective_lines"`
}

// PieceValue is the winning chance, in Elo, that goes with having one more of a
// piece than the opponent. It is unknown where too few games show the case.
type PieceValue struct {
	Piece string         `json:"piece"`
	Board stats.Estimate `json:"board"`
	Hand  stats.Estimate `json:"hand"` // unknown for a promoted piece
	// BoardGames and HandGames count the distinct, finished games that show a surplus.
	BoardGames int `json:"board_games"`
	HandGames  int `json:"hand_games"`
}

// KingSquare is one square of the King's heat maps.
type KingSquare struct {
	Square    string         `json:"square"`
	Time      stats.Estimate `json:"time"` // share of all positions
	Mates     int            `json:"mates"`
	MateShare stats.Estimate `json:"mate_share"` // of all checkmates
}

// Sample is a game worth a look. Kind is "shortest", "typical", "longest_chain",
// or the name of a termination, for a game of middling length that ends so.
type Sample struct {
	Kind string `json:"kind"`
	openings.Game
}
