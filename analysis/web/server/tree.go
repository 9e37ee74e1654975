package server

import (
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// moveTree is a record as the page keeps it. Unlike a [record.Record] it may hold moves
// that its rules forbid, so that a change of rules deletes nothing.
type moveTree struct {
	Start string       `json:"start"` // POSITION text without moves
	Rules rules.Rules  `json:"rules"`
	Tags  []record.Tag `json:"tags,omitempty"`
	// Steps are the start and then the moves, depth first. So each follows the last
	// step that is one ply earlier.
	Steps []treeStep `json:"steps"`
}

type treeStep struct {
	Ply  int    `json:"ply"`
	Move string `json:"move,omitempty"`
	record.Notes
	// Ending is one that the moves do not show, such as a resignation.
	Ending *statedEnding `json:"ending,omitempty"`
}

type statedEnding struct {
	Result      string `json:"result"`
	Termination string `json:"termination"`
}

// treeResponse is a tree with a frame for each step.
type treeResponse struct {
	moveTree
	Frames  []board.Frame `json:"frames"`
	Warning string        `json:"warning,omitempty"` // about the weights under its rules
	// Continues says that typed text went on from the position on the board.
	Continues bool `json:"continues,omitempty"`
}

// tree checks a tree's moves under its rules.
func (s *Server) tree(t moveTree) (treeResponse, error) {
	_, frames, err := t.replay()
	return treeResponse{moveTree: t, Frames: frames, Warning: s.options.Weights.Warning(t.Rules)}, err
}

// stepsOf lists a record's nodes as the steps of a tree.
func stepsOf(root *record.Node, endings map[*record.Node]*statedEnding) (steps []treeStep) {
	var add func(n *record.Node, ply int)
	add = func(n *record.Node, ply int) {
		steps = append(steps, treeStep{ply, n.Move.String(), n.Notes, endings[n]})
		for _, child := range n.Children {
			add(child, ply+1)
		}
	}
	add(root, 0)
	steps[0].Move = ""
	return steps
}

// replay returns the start position, and a frame for each step.
func (t moveTree) replay() (rules.Position, []board.Frame, error) {
	g, err := rules.ParseGame(t.Start, t.Rules)
	if err != nil {
		return rules.Position{}, nil, err
	}
	if g.Plies() > 0 || len(t.Steps) == 0 || t.Steps[0].Ply != 0 {
		return rules.Position{}, nil, input.Errorf("the record does not begin with its start position")
	}
	frames := []board.Frame{board.Now(g)}
	path := []rules.Savepoint{g.Save()} // by ply, as far as the current line is legal
	for i, step := range t.Steps[1:] {
		if step.Ply < 1 || step.Ply > t.Steps[i].Ply+1 {
			return rules.Position{}, nil, input.Errorf("a move at ply %d follows one at ply %d", step.Ply, t.Steps[i].Ply)
		}
		m, err := rules.ParseMove(step.Move)
		if err != nil {
			return rules.Position{}, nil, err
		}
		frame := board.Frame{Move: step.Move, Name: step.Move, Illegal: "it follows an illegal move"}
		if step.Ply <= len(path) {
			path = path[:step.Ply]
			g.Rewind(path[step.Ply-1])
			if played, err := board.Play(g, m); err != nil {
				frame.Illegal = board.ReasonOf(err)
			} else {
				frame, path = played, append(path, g.Save())
			}
		}
		frames = append(frames, frame)
	}
	return *g.Start(), frames, nil
}
