package usi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// DefaultGrace is ClientOptions.Grace where that is zero.
const DefaultGrace = 5 * time.Second

const (
	// slowestNode is the speed below which a search by nodes counts as hung.
	slowestNode = 50 * time.Microsecond
	// A search by depth alone, and getting ready, may take this many graces.
	depthGraces = 12
	readyGraces = 3
)

// ClientOptions say which engine to run.
type ClientOptions struct {
	// Command is read by SplitCommand.
	Command string
	// Rules are sent to an engine that has an option of that name.
	Rules rules.Rules
	// Grace is how long past its due an answer may be before the engine counts as hung.
	Grace time.Duration
}

// Forfeit is the error for an engine's failure that loses it the game.
type Forfeit struct {
	// Termination is rules.Crash, rules.Timeout or rules.IllegalMove.
	Termination rules.Termination
	// Reason completes a sentence that starts with the engine's name.
	Reason string
}

func (f *Forfeit) Error() string { return "the engine " + f.Reason }

// Client is the host's end of an outside engine. It is for one goroutine at a time.
type Client struct {
	options ClientOptions
	process *process // nil from a failure until the next game
}

// Start runs an engine and waits until it is ready. The caller must Close it.
func Start(ctx context.Context, options ClientOptions) (*Client, error) {
	options.Grace = cmp.Or(options.Grace, DefaultGrace)
	c := &Client{options: options}
	if err := c.launch(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *Client) launch(ctx context.Context) error {
	words, err := SplitCommand(c.options.Command)
	if err != nil {
		return err
	}
	if c.process, err = startProcess(words); err != nil {
		return input.Errorf("cannot start the engine %s: %w", input.Quote(c.options.Command), err)
	}
	ready := "isready"
	err = c.ask(ctx, "usi", "usiok", readyGraces*c.options.Grace, func(word, rest string) {
		if word == "option" && strings.HasPrefix(strings.ToLower(rest), "name rules ") {
			ready = "setoption name Rules value " + c.options.Rules.String() + "\nisready"
		}
	})
	if err == nil {
		err = c.ask(ctx, ready, "readyok", readyGraces*c.options.Grace, nil)
	}
	if forfeit, ok := errors.AsType[*Forfeit](err); ok {
		return fmt.Errorf("the engine %s did not start: it %s; check that the command runs a USI engine",
			input.Quote(c.options.Command), forfeit.Reason)
	}
	return err
}

// ask sends text and passes lines to each, if not nil, up to the one that starts
// with answer. After any error the engine is no longer running.
func (c *Client) ask(ctx context.Context, text, answer string, patience time.Duration, each func(word, rest string)) error {
	if c.process == nil {
		return &Forfeit{rules.Crash, "is not running"}
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err := c.process.exchange(limited, text, func(word, rest string) bool {
		if each != nil {
			each(word, rest)
		}
		return word == answer
	})
	if err == nil {
		return nil
	}
	ending := c.process.close()
	c.process = nil
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return &Forfeit{rules.Timeout, fmt.Sprintf("sent no %s within %v", answer, patience)}
	}
	return &Forfeit{rules.Crash, fmt.Sprintf("%s before sending %s", ending, answer)}
}

// tell sends a command that has no answer. If that fails, so will the next ask.
func (c *Client) tell(text string) {
	if c.process != nil {
		ctx, cancel := context.WithTimeout(context.Background(), exitWait)
		defer cancel()
		_ = c.process.exchange(ctx, text, nil)
	}
}

// NewGame readies the engine for a game, starting it again if it has failed.
// An error means that it cannot play at all.
func (c *Client) NewGame(ctx context.Context) error {
	if c.ask(ctx, "isready", "readyok", readyGraces*c.options.Grace, nil) != nil {
		if err := c.launch(ctx); err != nil {
			return err
		}
	}
	c.tell("usinewgame")
	return nil
}

// Go asks for a move in the game, within the limits' Nodes, Depth and Time.
// The error is a *Forfeit, or that of ctx.
func (c *Client) Go(ctx context.Context, game *rules.Game, limits engine.Limits) (Reply, error) {
	if c.process != nil {
		c.process.discardOutput()
	}
	var reply Reply
	var move string
	text := "position " + game.String() + "\n" + goText(limits)
	err := c.ask(ctx, text, "bestmove", c.patience(limits), func(word, rest string) {
		switch word {
		case "info":
			reply.readInfo(rest)
		case "bestmove":
			move, _ = cutWord(rest)
		}
	})
	if err != nil || move == "resign" {
		return reply, err
	}
	if reply.Move, err = rules.ParseMove(move); err != nil || !game.Position().IsLegal(reply.Move) {
		c.Close()
		return Reply{}, &Forfeit{rules.IllegalMove,
			fmt.Sprintf("played the illegal move %s in %s", input.Quote(move), game.Position().SFEN())}
	}
	return reply, nil
}

// GameOver tells the engine its outcome: 1, 0 or -1 for a win, a draw or a loss.
func (c *Client) GameOver(outcome int) {
	c.tell("gameover " + [...]string{"lose", "draw", "win"}[cmp.Compare(outcome, 0)+1])
}

// Close ends the engine and all that it started. Closing twice is harmless.
func (c *Client) Close() {
	if c.process != nil {
		c.tell("quit")
		c.process.close()
		c.process = nil
	}
}

func (c *Client) patience(limits engine.Limits) time.Duration {
	switch {
	case limits.Time > 0:
		return c.options.Grace + limits.Time
	case limits.Nodes > 0:
		return c.options.Grace + time.Duration(min(limits.Nodes, 1<<40))*slowestNode
	}
	return depthGraces * c.options.Grace
}

func goText(limits engine.Limits) string {
	text := "go"
	if limits.Time > 0 {
		// Every engine knows byoyomi, but keeps some back. Those that know movetime use it all.
		text += fmt.Sprintf(" btime 0 wtime 0 byoyomi %[1]d movetime %[1]d", max(limits.Time.Milliseconds(), 1))
	}
	if limits.Nodes > 0 {
		text += fmt.Sprintf(" nodes %d", limits.Nodes)
	}
	if limits.Depth > 0 {
		text += fmt.Sprintf(" depth %d", limits.Depth)
	}
	return text
}
