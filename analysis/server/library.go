package server

import (
	"context"
	"slices"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/openings"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
)

const (
	// crowded is the number of games from which a position is summed up
	// beforehand, so that the time for a click does not grow with the dataset.
	crowded     = 5000
	maxExamples = 12
	pageGames   = 50
)

// library is the stored games and their tree. It never changes.
type library struct {
	*analysis.Collection
	tree         *openings.Tree
	start        string
	terminations []string
	nodes        map[uint64]openings.Node // the root, and the crowded positions after it
}

func openLibrary(ctx context.Context, datasets []string, o analysis.Options) (*library, error) {
	games, err := analysis.Load(ctx, datasets, o)
	if err != nil {
		return nil, err
	}
	return newLibrary(ctx, games, o)
}

func newLibrary(ctx context.Context, games *analysis.Collection, o analysis.Options) (*library, error) {
	tree, err := games.Tree(ctx, o)
	if err != nil {
		return nil, err
	}
	root := tree.Root()
	l := &library{Collection: games, tree: tree, start: root.Line, nodes: map[uint64]openings.Node{}}
	l.remember(ctx, root)
	for i := range games.Games {
		if name := games.Games[i].Termination.String(); !slices.Contains(l.terminations, name) {
			l.terminations = append(l.terminations, name)
		}
	}
	slices.Sort(l.terminations)
	return l, ctx.Err()
}

func (l *library) remember(ctx context.Context, node openings.Node) {
	l.nodes[node.Key] = node
	for _, edge := range node.Moves {
		if _, known := l.nodes[edge.To]; !known && edge.Games >= crowded && ctx.Err() == nil {
			next, _ := l.tree.Find(edge.To)
			l.remember(ctx, next)
		}
	}
}

// explore returns what was played from a position, or nil, and some of the games.
func (l *library) explore(key uint64) (*board.Table, []listedGame, error) {
	node, known := l.nodes[key]
	if !known {
		node, _ = l.tree.Find(key)
	}
	examples := []listedGame{}
	if node.Games == 0 {
		return nil, examples, nil
	}
	table, err := board.TableOf(node, l.Rules)
	if err != nil {
		return nil, nil, err
	}
	// Every move gets one example before any gets a second.
	for round, more := 0, true; more; round++ {
		more = false
		for i, edge := range node.Moves {
			if round < len(edge.Examples) && len(examples) < maxExamples {
				example := l.listed(edge.Examples[round])
				example.Name = table.Rows[i].Frame.Name
				examples, more = append(examples, example), true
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

func (l *library) listed(id int) listedGame {
	g := &l.Games[id]
	listed := listedGame{ID: id, Index: g.Index, Plies: len(g.Moves), Result: g.Result.String(), Termination: g.Termination.String()}
	for _, source := range l.Datasets {
		if id -= source.Games; id < 0 && len(l.Datasets) > 1 {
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

type gamesAnswer struct {
	Total int          `json:"total"`
	Games []listedGame `json:"games"`
}

func (s *Server) games(_ context.Context, want gamesRequest, send func(any)) error {
	answer := gamesAnswer{Games: []listedGame{}}
	for id := range s.Games() {
		g := &s.library.Games[id]
		if want.Index != nil && *want.Index != g.Index || want.Result != "" && want.Result != g.Result.String() ||
			want.Termination != "" && want.Termination != g.Termination.String() ||
			want.Result == rules.Draw.String() && g.Termination == rules.MaxPlies {
			continue
		}
		if answer.Total++; answer.Total > want.Skip && len(answer.Games) < pageGames {
			answer.Games = append(answer.Games, s.library.listed(id))
		}
	}
	send(answer)
	return nil
}

type gameRequest struct {
	ID int `json:"id"`
}

type gameAnswer struct {
	board.Game
	ID      int         `json:"id"`
	Rules   rules.Rules `json:"rules"`
	Warning string      `json:"warning,omitempty"`
}

func (s *Server) game(_ context.Context, want gameRequest, send func(any)) error {
	if want.ID < 0 || want.ID >= s.Games() {
		return input.Errorf("there is no stored game %d: the server has %d, numbered from 0", want.ID, s.Games())
	}
	stored, _ := s.library.tree.Game(want.ID)
	g, err := board.GameOf(stored, s.library.Rules, rules.MaxGamePlies)
	if err != nil {
		return err
	}
	send(gameAnswer{g, want.ID, s.library.Rules, s.options.Weights.Warning(s.library.Rules)})
	return nil
}
