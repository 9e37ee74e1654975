package usi

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// start queues the search that a `go` asks for. The search reads nothing more
// from the server, so later commands may change the options and the game.
func (s *server) start(ctx context.Context, text string) {
	command, problems := parseGo(text)
	rootMoves, illegal := s.rootMoves(command.searchMoves)
	s.out.reportProblems("go", append(problems, illegal...))
	if command.mate {
		s.startMate(ctx, command)
		return
	}

	current := &search{command: command}
	var think func(context.Context) []rules.Move
	if err := s.whyNoMove(); err != nil {
		think = s.answerAtOnce(err.Error(), nil)
	} else if known := s.openingMove(); known != nil && !command.infinite && rootMoves == nil {
		think = known
	} else {
		current.side = s.game.Position().Side()
		limits := engine.Limits{Nodes: command.nodes, Depth: int(min(command.depth, math.MaxInt16)), Lines: s.lines, RootMoves: rootMoves}
		if !command.openEnded() {
			limits.SoftTime, limits.Time = command.budget(current.side)
		}
		think = s.searchFunc(limits, current)
	}
	withPonder := s.ponder
	s.searches.add(ctx, s.out, current, func(ctx context.Context) string { return bestMove(think(ctx), withPonder) })
}

// whyNoMove returns an error unless there is a position to search.
func (s *server) whyNoMove() error {
	switch {
	case s.game == nil:
		return errors.New("there is no position, since the last one was refused")
	case s.game.Result() != rules.Ongoing:
		return fmt.Errorf("the game is over: %v, %v", s.game.Result(), s.game.Termination())
	}
	return nil
}

// rootMoves reads the words after `searchmoves`.
func (s *server) rootMoves(words []string) (moves []rules.Move, problems []string) {
	if words == nil || s.game == nil {
		return nil, nil
	}
	var illegal []string
	for _, word := range words {
		if m, err := rules.ParseMove(word); err == nil && s.game.Position().IsLegal(m) {
			moves = append(moves, m)
		} else {
			illegal = append(illegal, word)
		}
	}
	if illegal != nil {
		problems = append(problems, "skipped "+input.Quote(strings.Join(illegal, " "))+", which cannot be played here")
	}
	if moves == nil {
		problems = append(problems, "searchmoves has no legal move, so all are searched")
	}
	return moves, problems
}

func (s *server) answerAtOnce(reason string, moves []rules.Move) func(context.Context) []rules.Move {
	return func(context.Context) []rules.Move {
		s.out.infoString(reason)
		return moves
	}
}

// searchFunc returns a function that finds the best line in the current game.
func (s *server) searchFunc(limits engine.Limits, current *search) func(context.Context) []rules.Move {
	getEngine, game, newGame := s.lazyEngine(), s.game, s.newGame
	s.newGame = false
	return func(ctx context.Context) []rules.Move {
		began, reported := time.Now(), engine.Result{Nodes: -1}
		searcher, err := getEngine()
		if err != nil {
			s.out.infoString(err.Error())
			return nil
		}
		if newGame {
			searcher.NewGame()
		}
		if limits.Time > 0 { // the host's clock ran while the engine was made, if it sent no isready
			limits.Time = max(limits.Time-time.Since(began), time.Microsecond)
		}
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		limits.OnIteration = func(r engine.Result) {
			if r.Nodes != reported.Nodes || r.Depth != reported.Depth {
				s.out.send(infoLines(r, time.Since(began)))
			}
			reported = r
			if deadline := current.softDeadline.Load(); deadline != nil && time.Now().After(*deadline) {
				cancel()
			}
		}
		result := searcher.Search(ctx, game, limits)
		limits.OnIteration(result)
		return result.Lines[0].Moves
	}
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
		text = fmt.Appendf(text, "info depth %d multipv %d score %s nodes %d nps %d time %d %s\n",
			r.Depth, i+1, scoreText(l.Score), r.Nodes, speed, elapsed.Milliseconds(), withMoves("pv", l.Moves))
	}
	return strings.TrimSuffix(string(text), "\n")
}

// withMoves returns a word followed by the moves.
func withMoves(word string, moves []rules.Move) string {
	text := []byte(word)
	for _, m := range moves {
		text = m.Append(append(text, ' '))
	}
	return string(text)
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

// ponderHit starts the clock of a pondering search. Times in text replace those of its `go`.
func (s *server) ponderHit(text string) error {
	current := s.searches.last()
	if current == nil || !current.command.ponder {
		return errors.New("ponderhit, but the engine is not pondering")
	}
	update, problems := parseGo(text)
	if update.nodes > 0 || update.depth > 0 || update.searchMoves != nil || update.openEnded() {
		problems = append(problems, "only times can change now")
	}
	s.out.reportProblems("ponderhit", problems)
	command := &current.command
	if update.times != (times{}) {
		command.times = update.times
	}
	if command.ponder = false; !command.openEnded() {
		close(current.release)
	}
	soft, hard := command.budget(current.side)
	if soft > 0 {
		current.softDeadline.Store(new(time.Now().Add(soft)))
	}
	if hard > 0 {
		time.AfterFunc(hard, current.cancel)
	}
	return nil
}
