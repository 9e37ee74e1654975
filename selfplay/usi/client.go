package usi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/internal/stopwatch"
)

const (
	defaultGrace = 5 * time.Second
	// maxTimePerNode sets the timeout of a node-limited search: a slower engine counts as hung.
	maxTimePerNode = 50 * time.Microsecond
	// The timeouts of a depth-limited search and of the handshake, as multiples of the grace.
	depthGraceFactor = 12
	readyGraceFactor = 3
)

// ClientOptions say which engine to run.
type ClientOptions struct {
	// Command is read by SplitCommand.
	Command string
	// Rules are sent to an engine that has an option of that name.
	Rules rules.Rules
	// Grace is how late an answer may be before the engine counts as hung. Zero means
	// five seconds. Time for which this process is suspended does not count.
	Grace time.Duration
	// Values are sent after the rules. The engine must list their options.
	Values OptionValues
}

// Forfeit is the error returned when an engine loses a game by a fault.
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
	options.Grace = cmp.Or(options.Grace, defaultGrace)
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
	declared := declaredOptions{}
	err = c.request(ctx, "usi", "usiok", readyGraceFactor*c.options.Grace, func(word, rest string) {
		if word == "option" {
			declared.add(rest)
		}
	})
	if err == nil {
		err = c.configure(ctx, declared)
	}
	if forfeit, ok := errors.AsType[*Forfeit](err); ok {
		return fmt.Errorf("the engine %s did not start: it %s; check that the command runs a USI engine",
			input.Quote(c.options.Command), forfeit.Reason)
	}
	return err
}

// configure sends the rules and the options' values, and waits until the engine is ready.
func (c *Client) configure(ctx context.Context, declared declaredOptions) error {
	var text strings.Builder
	if name, found := declared.spelling("Rules"); found {
		fmt.Fprintf(&text, "setoption name %s value %v\n", name, c.options.Rules)
	}
	for name, value := range c.options.Values.All {
		line, err := declared.setOption(name, value)
		if err != nil {
			c.Close()
			return input.Errorf("the engine %s: %w", input.Quote(c.options.Command), err)
		}
		text.WriteString(line)
	}
	return c.request(ctx, text.String()+"isready", "readyok", readyGraceFactor*c.options.Grace, nil)
}

// request sends text and reads lines until one starts with answer. It passes every
// line to each, if that is not nil. After any error the engine is no longer running.
func (c *Client) request(ctx context.Context, text, answer string, timeout time.Duration, each func(word, rest string)) error {
	if c.process == nil {
		return &Forfeit{rules.Crash, "is not running"}
	}
	limited, stop := stopwatch.WithTimeout(ctx, timeout)
	err := c.process.exchange(limited, text, func(word, rest string) bool {
		if each != nil {
			each(word, rest)
		}
		return word == answer
	})
	if stop(); err == nil {
		return nil
	}
	ending, lastWords := c.process.close()
	c.process = nil
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return &Forfeit{rules.Timeout, fmt.Sprintf("sent no %s within %v%s", answer, timeout, lastWords)}
	}
	return &Forfeit{rules.Crash, fmt.Sprintf("%s%s before sending %s", ending, lastWords, answer)}
}

// send sends a command that has no answer. A failure is left for the next request to report.
func (c *Client) send(text string) {
	if c.process != nil {
		ctx, stop := stopwatch.WithTimeout(context.Background(), exitWait)
		defer stop()
		_ = c.process.exchange(ctx, text, nil)
	}
}

// NewGame readies the engine for a game, starting it again if it has exited or
// forfeited. An error means that it cannot play at all.
func (c *Client) NewGame(ctx context.Context) error {
	err := c.request(ctx, "isready", "readyok", readyGraceFactor*c.options.Grace, nil)
	if forfeit, ok := errors.AsType[*Forfeit](err); ok && forfeit.Termination == rules.Timeout {
		return fmt.Errorf("the engine %s is not ready for a game: it %s", input.Quote(c.options.Command), forfeit.Reason)
	} else if ok {
		err = c.launch(ctx)
	}
	if err != nil {
		return err
	}
	c.send("usinewgame")
	return nil
}

// Go asks for a move in the game, within the limits' Nodes, Depth and Time.
// The error is a *Forfeit, or that of ctx.
func (c *Client) Go(ctx context.Context, game *rules.Game, limits engine.Limits) (Reply, error) {
	return c.search(ctx, game, formatGo(limits), c.timeout(limits))
}

// GoOnClock is Go with Sente's and Gote's clocks in place of a time. The caller
// judges a loss on time. An engine is hung once it has overrun its clock by the grace.
func (c *Client) GoOnClock(ctx context.Context, game *rules.Game, limits engine.Limits, clocks [2]engine.Clock) (Reply, error) {
	sente, gote, own := clocks[rules.Sente], clocks[rules.Gote], clocks[game.Position().Side()]
	limits.Time = 0
	command := fmt.Sprintf("%s btime %d wtime %d binc %d winc %d", formatGo(limits),
		sente.Remaining.Milliseconds(), gote.Remaining.Milliseconds(), sente.Increment.Milliseconds(), gote.Increment.Milliseconds())
	return c.search(ctx, game, command, own.Remaining+own.Increment+c.options.Grace)
}

func (c *Client) search(ctx context.Context, game *rules.Game, command string, timeout time.Duration) (Reply, error) {
	if c.process != nil {
		c.process.discardOutput()
	}
	var reply Reply
	var move string
	text := "position " + game.String() + "\n" + command
	err := c.request(ctx, text, "bestmove", timeout, func(word, rest string) {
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
	c.send("gameover " + [...]string{"lose", "draw", "win"}[cmp.Compare(outcome, 0)+1])
}

// Close ends the engine and the processes that it started. Closing twice is harmless.
func (c *Client) Close() {
	if c.process != nil {
		c.send("quit")
		c.process.close()
		c.process = nil
	}
}

func (c *Client) timeout(limits engine.Limits) time.Duration {
	switch {
	case limits.Time > 0:
		return c.options.Grace + limits.Time
	case limits.Nodes > 0:
		return c.options.Grace + time.Duration(min(limits.Nodes, 1<<40))*maxTimePerNode
	}
	return depthGraceFactor * c.options.Grace
}

func formatGo(limits engine.Limits) string {
	text := "go"
	if limits.Time > 0 {
		// Send both: every engine supports byoyomi but keeps a safety margin, while one that
		// supports movetime uses all of the time.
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
