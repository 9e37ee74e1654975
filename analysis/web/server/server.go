package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"html/template"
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

// Options configures a Server.
type Options struct {
	// Address is the HOST:PORT to listen on. Without a host it is loopback.
	Address string
	// Hosts are further names by which browsers may ask for the server.
	Hosts []string
	// Datasets fill the explorer. They are pooled as by [analysis.Load].
	Datasets []string
	// Analysis says how to read them.
	Analysis analysis.Options
	// Rules are those with which a page opens. Nil means the datasets', or else the theory's.
	Rules *rules.Rules
	// Theory is the opening theory to show.
	Theory *theory.Theory
	// Weights and Params are the engine's.
	Weights *eval.Weights
	Params  engine.Params
	// Searches is how many searches may run at once.
	Searches int
	// Threads is how many threads each search has; 0 means 1.
	Threads int
	// HashMB is the size of each search's hash table.
	HashMB int
	// SearchTime is when a search stops at the latest.
	SearchTime time.Duration
	// ReviewNodes is the search of each position in a review; 0 means [review.DefaultNodes].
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
func Listen(ctx context.Context, o Options) (*Server, error) {
	if err := engine.CheckHash(o.HashMB<<10, o.Searches); err != nil {
		return nil, input.Errorf("hash, for %d searches: %w", o.Searches, err)
	}
	// A port that is taken should be known before a long wait for the games.
	listener, err := listen(ctx, o.Address)
	if err != nil {
		return nil, err
	}
	s, err := newServer(ctx, listener, o)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return s, nil
}

func newServer(ctx context.Context, listener net.Listener, o Options) (*Server, error) {
	s := withoutGames(o)
	s.listener = listener
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		s.secret = rand.Text()
	}
	if len(o.Datasets) > 0 {
		games, err := analysis.Load(ctx, o.Datasets, o.Analysis)
		if err != nil {
			return nil, err
		}
		if s.database, err = newDatabase(ctx, games, o.Analysis); err != nil {
			return nil, err
		}
		s.rules = games.Rules
	}
	if o.Rules != nil {
		s.rules = *o.Rules
	}
	return s, nil
}

func withoutGames(o Options) *Server {
	return &Server{options: o, rules: o.Theory.Spec().Rules, engines: newEnginePool(o), draw: mathrand.IntN}
}

// Routes answers the page's requests where there is no network, as in a browser's worker.
// It has no stored games, and opens with the theory's rules.
func Routes(o Options) http.Handler { return withoutGames(o).routes() }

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
	mux := s.routes()
	mux.Handle("GET /{$}", Page(web.Link{Text: "Problems", Address: "problems"}))
	mux.HandleFunc("GET /problems", problems.ServeBuiltin)
	host, _, _ := net.SplitHostPort(s.options.Address) // Listen has checked it
	return guard(append([]string{host}, s.options.Hosts...), requireSecret(s.secret, mux))
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("POST /api/setup", route(maxRequest, s.setup))
	mux.Handle("POST /api/line", route(maxRequest, s.line))
	mux.Handle("POST /api/position", route(maxRequest, s.position))
	mux.Handle("POST /api/theory", route(maxRequest, s.theory))
	mux.Handle("POST /api/refusal", route(maxRequest, explainRefusal))
	mux.Handle("POST /api/validate", route(maxRequest, validate))
	mux.Handle("POST /api/tree", route(maxRecordRequest, s.tree))
	mux.Handle("POST /api/open", route(maxRecordRequest, s.open))
	mux.Handle("POST /api/save", route(maxRecordRequest, save))
	mux.Handle("POST /api/review", stream(maxRequest, s.review))
	mux.Handle("POST /api/annotate", route(maxRecordRequest, s.annotate))
	mux.Handle("POST /api/games", route(maxRequest, s.games))
	mux.Handle("POST /api/game", route(maxRequest, s.game))
	mux.Handle("POST /api/analyse", stream(maxRequest, s.analyse))
	mux.Handle("POST /api/reply", stream(maxRequest, s.reply))
	return mux
}

// Page returns the board's page, which the scripts in assets/serve fill. Its header has the links.
func Page(links ...web.Link) web.Page {
	var anchors string
	for _, link := range links {
		anchors += fmt.Sprintf(`<a href="%s" target="_blank">%s</a>`, template.HTMLEscapeString(link.Address), template.HTMLEscapeString(link.Text))
	}
	body := `<header><h1>One King Shogi</h1><nav>` + anchors + `<div id="rules"></div></nav></header>
<noscript>The board needs JavaScript.</noscript>
<main id="main"><div class="panels"><div id="alert" role="alert"></div></div></main>`
	return web.Page{Title: "analysis board", Script: "serve", Class: "desk", Body: template.HTML(body)}
}
