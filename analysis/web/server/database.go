package server

import (
	"context"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	// cacheFromGames is the number of games from which a position's statistics are
	// cached at the start, so that the time for a click does not grow with the dataset.
	cacheFromGames = 5000
	maxExamples    = 12
	pageGames      = 50
)

// database is the stored games and their tree. It never changes.
type database struct {
	*analysis.Collection
	tree         *openings.Tree
	start        string // POSITION text of the root
	terminations []string
	nodes        map[uint64]openings.Node // the root, and the cached positions below it
}

func newDatabase(ctx context.Context, games *analysis.Collection, o analysis.Options) (*database, error) {
	tree, err := games.Tree(ctx, o)
	if err != nil {
		return nil, err
	}
	root := tree.Root()
	db := &database{Collection: games, tree: tree, start: root.Line, nodes: map[uint64]openings.Node{}}
	db.cache(ctx, root)
	for i := range games.Games {
		if name := games.Games[i].Termination.String(); !slices.Contains(db.terminations, name) {
			db.terminations = append(db.terminations, name)
		}
	}
	slices.Sort(db.terminations)
	return db, ctx.Err()
}

func (db *database) cache(ctx context.Context, node openings.Node) {
	db.nodes[node.Key] = node
	for _, edge := range node.Moves {
		if _, known := db.nodes[edge.To]; !known && edge.Games >= cacheFromGames && ctx.Err() == nil {
			db.cache(ctx, db.tree.Find(edge.To))
		}
	}
}

// explore returns what was played from a position, or nil, and some of the games.
func (db *database) explore(key uint64) (*board.Table, []listedGame, error) {
	node, known := db.nodes[key]
	if !known {
		node = db.tree.Find(key)
	}
	examples := []listedGame{}
	if node.Games == 0 {
		return nil, examples, nil
	}
	table, err := board.TableOf(node, db.Rules)
	if err != nil {
		return nil, nil, err
	}
	// Every move gets one example before any gets a second.
	for round := range openings.MaxExamples {
		for i, edge := range node.Moves {
			if round < len(edge.Examples) && len(examples) < maxExamples {
				example := db.listed(edge.Examples[round])
				example.Name = table.Rows[i].Frame.Name
				examples = append(examples, example)
			}
		}
	}
	return &table, examples, nil
}

// listedGame is a stored game without its moves.
type listedGame struct {
	ID          int    `json:"id"`
	Index       int    `json:"index"`
	Dataset     string `json:"dataset,omitempty"` // if there are several
	Name        string `json:"name,omitempty"`    // of the move that it is an example of
	Plies       int    `json:"plies"`
	Result      string `json:"result"`
	Termination string `json:"termination"`
}

func (db *database) listed(id int) listedGame {
	g := &db.Games[id]
	listed := listedGame{ID: id, Index: g.Index, Plies: len(g.Moves), Result: g.Result.String(), Termination: g.Termination.String()}
	for _, source := range db.Datasets {
		if id -= source.Games; id < 0 && len(db.Datasets) > 1 {
			listed.Dataset = source.Path
			break
		}
	}
	return listed
}

// gamesRequest asks for a page of the games that match each field that is given.
type gamesRequest struct {
	Index       *int   `json:"index"`
	Result      string `json:"result"`
	Termination string `json:"termination"`
	Skip        int    `json:"skip"`
}

type gamesResponse struct {
	Total int          `json:"total"`
	Games []listedGame `json:"games"`
}

func (s *Server) games(want gamesRequest) (gamesResponse, error) {
	response := gamesResponse{Games: []listedGame{}}
	for id := range s.Games() {
		g := &s.database.Games[id]
		if want.Index != nil && *want.Index != g.Index || want.Result != "" && want.Result != g.Result.String() ||
			want.Termination != "" && want.Termination != g.Termination.String() ||
			want.Result == rules.Draw.String() && g.Termination == rules.MaxPlies {
			continue
		}
		response.Total++
		if response.Total > want.Skip && len(response.Games) < pageGames {
			response.Games = append(response.Games, s.database.listed(id))
		}
	}
	return response, nil
}

type gameRequest struct {
	ID int `json:"id"`
}

type gameResponse struct {
	board.Game
	ID      int         `json:"id"`
	Rules   rules.Rules `json:"rules"`
	Warning string      `json:"warning,omitempty"`
}

func (s *Server) game(want gameRequest) (*gameResponse, error) {
	if want.ID < 0 || want.ID >= s.Games() {
		return nil, input.Errorf("there is no stored game %d: the server has %d, numbered from 0", want.ID, s.Games())
	}
	db := s.database
	g, err := board.GameOf(db.tree.Game(want.ID), db.Rules, rules.MaxGamePlies)
	return &gameResponse{g, want.ID, db.Rules, s.options.Weights.Warning(db.Rules)}, err
}
