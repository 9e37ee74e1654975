package server

import (
	"cmp"
	"context"
	"regexp"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// maxRecordMoves keeps a record within what a page can list and a browser can store.
const maxRecordMoves = 20_000

// openRequest is text that was typed at a position, or a file.
type openRequest struct {
	positionRequest
	Text string `json:"text"`
	File string `json:"file"` // its name
	Data []byte `json:"data"`
}

var (
	// oneWord is a word that is no SFEN and no list, after any move number.
	oneWord = regexp.MustCompile(`^(\d+\.*\s+)?[^\s,/]+$`)
	// shownPosition is the two lines that matter in the output of `oneking show`.
	shownPosition = regexp.MustCompile(`(?m)^sfen: (.*)\nrules: (.*)$`)
)

// open reads what a person gives the board, and sends it as a tree.
func (s *Server) open(ctx context.Context, request openRequest, send func(any)) error {
	r, err := request.read()
	if err != nil {
		return err
	}
	t := treeOf(r)
	if moves := len(t.Steps) - 1; moves > maxRecordMoves {
		return input.Errorf("%s has %d moves, and the board holds at most %d", cmp.Or(request.File, "the text"), moves, maxRecordMoves)
	}
	return s.tree(ctx, t, send)
}

// read takes one typed move as the next move. It takes several as a game from the
// start, or else, if only there they are legal, as the next moves.
func (o openRequest) read() (*record.Record, error) {
	if o.File != "" {
		return record.Parse(o.File, o.Data, o.Rules)
	}
	text := strings.TrimSpace(o.Text)
	if shown := shownPosition.FindStringSubmatch(text); shown != nil {
		text = `[Rules "` + shown[2] + "\"]\n" + shown[1]
	}
	g, err := o.game()
	if err != nil {
		return nil, err
	}
	plies := g.Plies()
	_, onwardErr := g.PlayText(text)
	playsOn := onwardErr == nil && g.Plies() > plies
	if oneWord.MatchString(text) && !strings.Contains(strings.ToLower(text), "startpos") {
		if playsOn {
			return record.New(g), nil
		}
		return nil, cmp.Or(onwardErr, input.Errorf("%s is not a move, such as 7g7f or P-7f", input.Quote(text)))
	}
	r, err := record.Parse("the text", []byte(text), o.Rules)
	if err != nil && playsOn {
		return record.New(g), nil
	}
	return r, err
}

func treeOf(r *record.Record) moveTree {
	t := moveTree{Start: rules.NewGame(r.Start).String(), Rules: r.Start.Rules(), Tags: r.Tags}
	var add func(n *record.Node, ply int)
	add = func(n *record.Node, ply int) {
		t.Steps = append(t.Steps, treeStep{Ply: ply, Move: n.Move.String(), Mark: n.Mark, Comment: n.Comment})
		for _, child := range n.Children {
			add(child, ply+1)
		}
	}
	add(&r.Root, 0)
	t.Steps[0].Move = ""
	if e := r.Ending; e.Result != rules.Ongoing && !e.Termination.ByRules() {
		t.Steps[len(r.MainLine())].Ending = &statedEnding{e.Result.String(), e.Termination.String()}
	}
	return t
}
