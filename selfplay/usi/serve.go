package usi

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/solver"
)

// Options are the values that the engine has until the host sets others.
type Options struct {
	// Name is the engine's answer to `usi`.
	Name  string
	Rules rules.Rules
	// Weights is a built-in name or a file. Empty means "best".
	Weights string
	Params  engine.Params
	// Threads is how many threads search. Zero means one.
	Threads int
}

// server is the state of a USI session. Only Serve's goroutine touches it, except that searches use out.
type server struct {
	out      *output
	defaults Options

	engineOptions engine.Options
	lines         int
	ponder        bool
	rules         rules.Rules
	opening       openingOptions

	// position is the text of the last `position`, which a change of rules reads again.
	position string
	// game is nil if that text was refused. It is replaced, never changed, since a search may hold it.
	game *rules.Game
	// getEngine and getSolver are nil if options changed since they were set. See lazyEngine.
	getEngine func() (*engine.Engine, error)
	getSolver func() (*solver.Solver, error)
	newGame   bool // usinewgame was received: clear the engine before the next search
	searches  searchQueue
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
	defer s.searches.stop()
	lines := readLines(in, ctx.Done())
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case next, open := <-lines:
			if !open {
				s.searches.finish()
				return context.Cause(ctx)
			}
			if command, _ := cutWord(next.text); command == "quit" && !next.tooLong {
				s.searches.stop()
				return context.Cause(ctx)
			}
			if err := s.handle(ctx, next); err != nil {
				s.out.infoString(err.Error())
			}
		}
	}
}

func newServer(out *output, options Options) (*server, error) {
	options.Weights, options.Threads = cmp.Or(options.Weights, "best"), cmp.Or(options.Threads, 1)
	weights, err := eval.Load(options.Weights)
	if err != nil {
		return nil, err
	}
	return &server{
		out: out, defaults: options,
		engineOptions: engine.Options{Weights: weights, HashKB: defaultHashMB << 10, Params: options.Params, Threads: options.Threads},
		lines:         1, rules: options.Rules, position: "startpos", game: rules.NewGame(rules.Start(options.Rules)),
	}, nil
}

func (s *server) handle(ctx context.Context, next line) error {
	command, rest := cutWord(next.text)
	if next.tooLong {
		if command == "position" {
			s.position, s.game = "", nil
		}
		return fmt.Errorf("skipped a line longer than the limit of %d bytes", input.MaxLine)
	}
	switch command {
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
		return s.setPosition(rest)
	case "go":
		s.start(ctx, rest)
	case "stop", "gameover":
		s.searches.stop()
	case "ponderhit":
		return s.ponderHit(rest)
	default:
		return fmt.Errorf("unknown command %s", input.Quote(command))
	}
	return nil
}

// setPosition forgets the earlier game even if it refuses the text, since the host has left that game.
func (s *server) setPosition(text string) (err error) {
	s.position = text
	if s.game, err = rules.ParseGame(text, s.rules); err != nil {
		return fmt.Errorf("the position is refused: %w", err)
	}
	return nil
}

// prepare creates the engine while no clock runs, unless a search is under way.
func (s *server) prepare() (err error) {
	if s.checkOpeningRules(); s.searches.idle() {
		_, err = s.lazyEngine()()
	}
	return err
}

// lazyEngine returns a function that gives the engine with the current options.
// It creates that at its first call, so that queued searches hold no hash tables.
func (s *server) lazyEngine() func() (*engine.Engine, error) {
	if s.getEngine == nil {
		options := s.engineOptions
		if warning := options.Weights.Warning(s.rules); warning != "" {
			s.out.infoString(warning)
		}
		s.getEngine = sync.OnceValues(func() (*engine.Engine, error) { return engine.New(options) })
	}
	return s.getEngine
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

// reportProblems says what was wrong with a command that is carried out all the same.
func (o *output) reportProblems(command string, problems []string) {
	if len(problems) > 0 {
		o.infoString(command + ": " + strings.Join(problems, "; "))
	}
}
