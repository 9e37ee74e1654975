package usi

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay/book"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// Options are the values that the engine has until the host sets others.
type Options struct {
	// Name is the engine's answer to `usi`.
	Name  string
	Rules rules.Rules
	// Weights is a built-in name or a file. Empty means "best".
	Weights string
	Params  engine.Params
}

// server is the state of a USI session. Only Serve's goroutine touches it, except that
// a running search uses out and engine.
type server struct {
	out      *output
	defaults Options

	weights *eval.Weights
	params  engine.Params
	hashMB  int
	lines   int
	ponder  bool
	rules   rules.Rules
	book    *book.Book // nil for none

	game    *rules.Game    // replaced, never changed, since a search may hold it
	engine  *engine.Engine // nil if options changed since it was made
	newGame bool           // usinewgame was received: clear the engine before the next search
	search  *search        // the latest, which may have ended
}

// Serve answers the USI commands from in until `quit` or the end of in. Every
// `go` gets one `bestmove`, and a bad line gets an `info string`. It fails only
// on bad options, when out cannot be written, or when ctx ends. It does not
// wait for a read of in that is under way.
func Serve(ctx context.Context, in io.Reader, out io.Writer, options Options) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	s, err := newServer(&output{to: out, fail: cancel}, options)
	if err != nil {
		return err
	}
	defer func() { s.search.stop() }()
	lines := readLines(in, ctx.Done())
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case next, open := <-lines:
			if !open {
				s.search.finish()
				return context.Cause(ctx)
			}
			if command, _ := cutWord(next.text); command == "quit" {
				s.search.stop()
				return context.Cause(ctx)
			}
			if err := s.handle(ctx, next); err != nil {
				s.out.infoString(err.Error())
			}
		}
	}
}

func newServer(out *output, options Options) (*server, error) {
	if options.Weights == "" {
		options.Weights = "best"
	}
	weights, err := eval.Load(options.Weights)
	if err != nil {
		return nil, err
	}
	return &server{
		out: out, defaults: options, weights: weights, params: options.Params, hashMB: defaultHashMB, lines: 1,
		rules: options.Rules, game: rules.NewGame(rules.Start(options.Rules)),
	}, nil
}

func (s *server) handle(ctx context.Context, next line) error {
	if next.tooLong {
		return fmt.Errorf("skipped a line longer than the limit of %d bytes", input.MaxLine)
	}
	switch command, rest := cutWord(next.text); command {
	case "usi":
		s.identify()
	case "isready":
		defer s.out.send("readyok")
		return s.prepare()
	case "setoption":
		return s.setOption(rest)
	case "usinewgame":
		s.newGame = true
	case "position":
		game, err := rules.ParseGame(rest, s.rules)
		if err != nil {
			return fmt.Errorf("the position is unchanged: %w", err)
		}
		s.game = game
	case "go":
		s.start(ctx, rest)
	case "stop", "gameover":
		s.search.stop()
	case "ponderhit":
		return s.search.ponderHit()
	default:
		return fmt.Errorf("unknown command %s", input.Quote(command))
	}
	return nil
}

// prepare creates the engine from the current options, if there is none.
func (s *server) prepare() (err error) {
	if s.engine != nil {
		return nil
	}
	if warning := s.weights.Warning(s.rules); warning != "" {
		s.out.infoString(warning)
	}
	s.engine, err = engine.New(engine.Options{Weights: s.weights, HashKB: s.hashMB << 10, Params: s.params})
	return err
}

// output writes whole lines, from any goroutine.
type output struct {
	mu   sync.Mutex
	to   io.Writer
	fail func(error)
}

func (o *output) send(text string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if _, err := io.WriteString(o.to, text+"\n"); err != nil {
		o.fail(fmt.Errorf("cannot write to the host: %w", err))
	}
}

// infoString sends a message as an `info string`, folded onto one line.
func (o *output) infoString(message string) {
	o.send("info string " + strings.Join(strings.Fields(message), " "))
}
