package server

import (
	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
)

// positionRequest names a position by the moves that lead to it, on which ko and repetition depend.
type positionRequest struct {
	Position string      `json:"position"`
	Rules    rules.Rules `json:"rules"`
}

func (p positionRequest) game() (*rules.Game, error) { return rules.ParseGame(p.Position, p.Rules) }

// setupResponse is what a page needs to know once.
type setupResponse struct {
	Rules   rules.Rules   `json:"rules"`
	Table   []ruleInfo    `json:"table"`
	Start   string        `json:"start"` // POSITION text
	Weights string        `json:"weights"`
	Seconds float64       `json:"seconds"` // that a search may take
	Library *databaseInfo `json:"library"`
	Theory  theoryInfo    `json:"theory"`
	// NamesNote says whose the openings' names are.
	NamesNote string `json:"names_note"`
}

// ruleInfo is a [rules.Rule].
type ruleInfo struct {
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Reading     bool     `json:"reading"`
	Contradicts []string `json:"contradicts"`
}

type databaseInfo struct {
	analysis.Conditions
	Games        int      `json:"games"`
	Plies        int      `json:"plies"`
	Terminations []string `json:"terminations"`
	Warnings     []string `json:"warnings"`
}

func (s *Server) setup(struct{}) (setupResponse, error) {
	response := setupResponse{
		Rules: s.rules, Start: "startpos", Weights: s.options.Weights.Name(), Seconds: s.options.SearchTime.Seconds(), NamesNote: openings.NamesNote,
	}
	for _, rule := range rules.Table() {
		response.Table = append(response.Table, ruleInfo{rule.Name, rule.Description, rule.Reading, rule.Contradicts.Names()})
	}
	t, spec := s.options.Theory, s.options.Theory.Spec()
	response.Theory = theoryInfo{t.Name(), spec.Rules, spec.Start, spec.Weights, spec.Nodes, t.Positions()}
	if spec.Rules == s.rules {
		response.Start = spec.Start
	}
	if db := s.database; db != nil {
		response.Start = db.start
		response.Library = &databaseInfo{db.Conditions, len(db.Games), db.tree.Plies(), db.terminations, append([]string{}, db.Warnings...)}
	}
	return response, nil
}

// lineResponse is a line, checked under some rules.
type lineResponse struct {
	board.Line
	Rules   rules.Rules `json:"rules"`
	Warning string      `json:"warning,omitempty"` // about the weights under those rules
}

func (s *Server) line(at positionRequest) (*lineResponse, error) {
	g, err := at.game()
	if err != nil {
		return nil, err
	}
	return &lineResponse{board.LineOf(g), at.Rules, s.options.Weights.Warning(at.Rules)}, nil
}

// positionResponse is the legal moves and the statistics of a position. With a frame for every
// legal move, the page shows a move without waiting for the server.
type positionResponse struct {
	Moves []board.Frame `json:"moves"`
	// Fouls holds the moves that lose by repetition, at once or after one reply, each with the reason.
	Fouls map[string]string `json:"fouls"`
	// NeedsMoves says that the SFEN alone would lose something that the rules depend on.
	NeedsMoves bool `json:"needs_moves"`
	// Opening names the first moves of the line, if it has any from the usual start.
	Opening string `json:"opening"`
	// Table is nil unless stored games of the same rules reached the position.
	Table    *board.Table `json:"table"`
	Examples []listedGame `json:"examples"`
}

func (s *Server) position(at positionRequest) (*positionResponse, error) {
	g, err := at.game()
	if err != nil {
		return nil, err
	}
	response := &positionResponse{Moves: []board.Frame{}, Fouls: fouls(g), NeedsMoves: g.NeedsMoves(), Opening: openings.Name(g), Examples: []listedGame{}}
	for _, m := range g.Position().LegalMoves() {
		// After a repetition the position has moves, but the game takes none.
		response.Moves = append(response.Moves, board.Follow(g.Clone(), []rules.Move{m})...)
	}
	if s.database != nil && s.database.Rules == at.Rules {
		response.Table, response.Examples, err = s.database.explore(g.Position().Key())
	}
	return response, err
}
