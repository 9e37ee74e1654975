package usi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// search is one `go`. A nil search counts as one that has ended.
type search struct {
	command goCommand
	budget  time.Duration
	cancel  context.CancelFunc
	// release is closed once the protocol lets the move be sent without a `stop`.
	release chan struct{}
	// done is closed once the move has been sent.
	done chan struct{}
}

// start begins a search, once the previous one has sent its move.
func (s *server) start(ctx context.Context, text string) {
	s.search.finish()
	command, problems := parseGo(text)
	if len(problems) > 0 {
		s.out.infoString("go: " + strings.Join(problems, "; "))
	}
	ctx, cancel := context.WithCancel(ctx)
	current := &search{
		command: command, budget: command.budget(s.game.Position().Side()), cancel: cancel,
		release: make(chan struct{}), done: make(chan struct{}),
	}
	limits := engine.Limits{Nodes: command.nodes, Depth: int(min(command.depth, math.MaxInt16)), Lines: s.lines}
	if !current.openEnded() {
		limits.Time = current.budget
		close(current.release)
	}
	s.search = current
	think, withPonder := s.searchFunc(limits, !command.infinite), s.ponder
	go func() {
		defer close(current.done)
		defer cancel()
		moves := think(ctx)
		select {
		case <-current.release:
		case <-ctx.Done():
		}
		s.out.send(bestMove(moves, withPonder))
	}()
}

// searchFunc returns a function that finds the best line. The function does not read
// the server's options or game, so commands may change them while it runs.
func (s *server) searchFunc(limits engine.Limits, useBook bool) func(context.Context) []rules.Move {
	err := s.prepare()
	if game := s.game; game.Result() != rules.Ongoing {
		err = fmt.Errorf("the game is over: %v, %v", game.Result(), game.Termination())
	}
	if err != nil {
		s.out.infoString(err.Error())
		return func(context.Context) []rules.Move { return nil }
	}
	if useBook {
		if moves := s.bookLine(); moves != nil {
			return func(context.Context) []rules.Move { return moves }
		}
	}
	if s.newGame {
		s.engine.NewGame()
		s.newGame = false
	}
	searcher, game := s.engine, s.game
	return func(ctx context.Context) []rules.Move {
		began, reported := time.Now(), int64(-1)
		limits.OnIteration = func(r engine.Result) {
			if r.Nodes != reported {
				s.out.send(infoLines(r, time.Since(began)))
			}
			reported = r.Nodes
		}
		result := searcher.Search(ctx, game, limits)
		limits.OnIteration(result)
		return result.Lines[0].Moves
	}
}

// bookLine picks and announces a book move with its expected reply, or returns
// nil. A book knows nothing of the game's history, so a position that has
// occurred before is left to the search, which sees repetition.
func (s *server) bookLine() []rules.Move {
	if s.book == nil {
		return nil
	}
	for ply := range s.game.Plies() {
		if key, _ := s.game.Past(ply); key == s.game.Position().Key() {
			return nil
		}
	}
	entry, found := s.book.Pick(s.game.Position(), rand.Uint64())
	if !found {
		return nil
	}
	s.out.infoString("book move " + entry.Move.String())
	if entry.Ponder == rules.NoMove {
		return []rules.Move{entry.Move}
	}
	return []rules.Move{entry.Move, entry.Ponder}
}

// openEnded reports whether only another command can end the search.
func (c *search) openEnded() bool { return c.command.infinite || c.command.ponder }

// stop ends the search at once, and waits for its move.
func (c *search) stop() {
	if c != nil {
		c.cancel()
		<-c.done
		c.command.ponder = false
	}
}

// finish waits for the search to send its move. An open-ended search is stopped first.
func (c *search) finish() {
	if c != nil && !c.openEnded() {
		<-c.done
	}
	c.stop()
}

// ponderHit starts the clock of a search that was on the opponent's time.
func (c *search) ponderHit() error {
	if c == nil || !c.command.ponder {
		return errors.New("ponderhit, but the engine is not pondering")
	}
	if c.command.ponder = false; !c.openEnded() {
		close(c.release)
	}
	if c.budget > 0 {
		time.AfterFunc(c.budget, c.cancel)
	}
	return nil
}

func bestMove(moves []rules.Move, withPonder bool) string {
	switch {
	case len(moves) == 0:
		return "bestmove resign"
	case len(moves) > 1 && withPonder:
		return fmt.Sprintf("bestmove %v ponder %v", moves[0], moves[1])
	}
	return fmt.Sprintf("bestmove %v", moves[0])
}

func infoLines(r engine.Result, elapsed time.Duration) string {
	speed := int64(float64(r.Nodes) / max(elapsed, time.Microsecond).Seconds())
	var text []byte
	for i, l := range r.Lines {
		text = fmt.Appendf(text, "info depth %d multipv %d score %s nodes %d nps %d time %d pv",
			r.Depth, i+1, scoreText(l.Score), r.Nodes, speed, elapsed.Milliseconds())
		for _, m := range l.Moves {
			text = m.Append(append(text, ' '))
		}
		text = append(text, '\n')
	}
	return strings.TrimSuffix(string(text), "\n")
}

// scoreText counts a mate in plies, as USI does.
func scoreText(score int) string {
	switch {
	case !engine.IsMate(score):
		return fmt.Sprintf("cp %d", score)
	case score > 0:
		return fmt.Sprintf("mate %d", engine.Mate-score)
	}
	return fmt.Sprintf("mate -%d", engine.Mate+score)
}
