package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"net/http"
	"path"
	"time"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/problems"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// Options configures a Server. A zero field has the default given beside it.
type Options struct {
	// Address is the HOST:PORT to listen on; "127.0.0.1:0", a free port on loopback.
	Address string
	// Hosts are further names by which browsers may ask for the server.
	Hosts []string
	// Datasets fill the explorer. They are pooled as by [analysis.Load].
	Datasets []string
	// Analysis says how to read them.
	Analysis analysis.Options
	// Rules are those with which a page opens; the datasets', or else the theory's.
	Rules *rules.Rules
	// Theory is the opening theory to show; the built-in one.
	Theory *theory.Theory
	// Weights are the engine's; the built-in "best".
	Weights *eval.Weights
	Params  engine.Params
	// Searches is how many searches may run at once; 4.
	Searches int
	// Threads is how many threads each search has; 1.
	Threads int
	// HashMB is the size of each search's hash table; 32.
	HashMB int
	// SearchTime is when a search stops at the latest; 20 seconds.
	SearchTime time.Duration
	// ReviewNodes is the search of each position in a review; [review.DefaultNodes].
	ReviewNodes int64
}

// Server is an analysis board that is listening.
type Server struct {
	options  Options
	rules    rules.Rules
	listener net.Listener
	// secret begins every path, if other machines can reach the listener.
	secret   string
	database *database // nil without datasets
	engines  *enginePool
	draw     func(n int) int // picks one of n moves
}

// Listen opens the address and reads the datasets. The caller must go on to
// call Serve, which closes the address.
func Listen(ctx context.Context, o Options) (s *Server, err error) {
	if o.Searches < 0 || o.HashMB < 0 || o.SearchTime < 0 {
		return nil, input.Errorf("the number of searches, their hash size and their time may not be negative")
	}
	o.Address, o.SearchTime = cmp.Or(o.Address, "127.0.0.1:0"), cmp.Or(o.SearchTime, 20*time.Second)
	if o.Weights == nil {
		if o.Weights, err = eval.Load("best"); err != nil {
			return nil, err
		}
	}
	if o.Theory == nil {
		if o.Theory, err = theory.Builtin(); err != nil {
			return nil, err
		}
	}
	s = &Server{options: o, draw: mathrand.IntN, rules: o.Theory.Spec().Rules, engines: newEnginePool(cmp.Or(o.Searches, 4), o.Weights, cmp.Or(o.HashMB, 32))}
	s.engines.options.Params, s.engines.options.Threads = o.Params, o.Threads
	if err := engine.CheckHash(s.engines.options.HashKB, cap(s.engines.slots)); err != nil {
		return nil, input.Errorf("hash, for %d searches: %w", cap(s.engines.slots), err)
	}
	// A port that is taken should be known before a long wait for the games.
	if s.listener, err = listen(ctx, o.Address); err != nil {
		return nil, err
	}
	if !s.listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		s.secret = rand.Text()
	}
	if len(o.Datasets) > 0 {
		if s.database, err = openDatabase(ctx, o.Datasets, o.Analysis); err != nil {
			return nil, errors.Join(err, s.listener.Close())
		}
		s.rules = s.database.Rules
	}
	if o.Rules != nil {
		s.rules = *o.Rules
	}
	return s, nil
}

// URL returns the page's address. Beyond loopback it holds a secret, which is new
// for each Server, and without which every request is refused.
func (s *Server) URL() string {
	address := *s.listener.Addr().(*net.TCPAddr)
	if address.IP.IsUnspecified() {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return "http://" + path.Join(address.String(), s.secret) + "/"
}

// Games returns the number of stored games.
func (s *Server) Games() int {
	if s.database == nil {
		return 0
	}
	return len(s.database.Games)
}

// Warnings returns sentences that whoever starts the server should read.
func (s *Server) Warnings() []string {
	var warnings []string
	if s.secret != "" {
		warnings = append(warnings, "Other machines can open the board's address, with this machine's IP address as its host. "+
			"The secret in it admits whoever has it, and the connection is not encrypted.")
	}
	if warning := s.options.Weights.Warning(s.rules); warning != "" {
		warnings = append(warnings, warning)
	}
	if s.database != nil {
		warnings = append(warnings, s.database.Warnings...)
		if s.database.Rules != s.rules {
			warnings = append(warnings, fmt.Sprintf("The games were played under the rules %s, so their statistics are not shown under %s.", s.database.Rules, s.rules))
		}
	}
	return warnings
}

// Serve answers requests until ctx ends. It then stops every search, and returns
// ctx's error.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: s.handler(), BaseContext: func(net.Listener) context.Context { return ctx },
		MaxHeaderBytes: 64 << 10, ReadTimeout: timeout, WriteTimeout: s.options.SearchTime + timeout, IdleTimeout: 2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })() // nothing is lost with a connection
	err := server.Serve(s.listener)
	return cmp.Or(ctx.Err(), err)
}

func (s *Server) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /{$}", web.Page{Title: "analysis board", Script: "serve", Class: "desk", Body: body})
	mux.HandleFunc("GET /problems", problems.ServeBuiltin)
	mux.Handle("POST /api/setup", route(s.setup))
	mux.Handle("POST /api/line", route(s.line))
	mux.Handle("POST /api/position", route(s.position))
	mux.Handle("POST /api/theory", route(s.theory))
	mux.Handle("POST /api/refusal", route(explainRefusal))
	mux.Handle("POST /api/validate", route(validate))
	mux.Handle("POST /api/tree", routeUpTo(maxRecordRequest, s.tree))
	mux.Handle("POST /api/open", routeUpTo(maxRecordRequest, s.open))
	mux.Handle("POST /api/save", routeUpTo(maxRecordRequest, save))
	mux.Handle("POST /api/review", route(s.review))
	mux.Handle("POST /api/annotate", routeUpTo(maxRecordRequest, s.annotate))
	mux.Handle("POST /api/games", route(s.games))
	mux.Handle("POST /api/game", route(s.game))
	mux.Handle("POST /api/analyse", route(s.analyse))
	mux.Handle("POST /api/reply", route(s.reply))
	host, _, _ := net.SplitHostPort(s.options.Address) // Listen has checked it
	return guard(append([]string{host}, s.options.Hosts...), requireSecret(s.secret, mux))
}

// body is what the scripts in assets/serve fill.
const body = `<header><h1>One King Shogi</h1><nav><a href="problems" target="_blank">Problems</a><div id="rules"></div></nav></header>
<noscript>The board needs JavaScript.</noscript>
<main id="main"><div class="panels"><div id="alert" role="alert"></div></div></main>`
