package configs

import (
	"github.com/onekingshogi/oneking/analysis/web/server"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

var (
	serveListen   = declare("serve.listen", text("HOST:PORT"), "127.0.0.1:8155", "where to listen; port 0 takes any free one")
	serveHosts    = declare("serve.host", listOf(text("NAME")), unset, "a further name by which browsers may ask for the board")
	serveSearches = declare("serve.searches", count(1, 256), "4", "searches that may run at once")
	serveHash     = declare("serve.hash", count(1, engine.MaxHashKB>>10), "32", "megabytes of hash table for each search")
	serveTime     = declare("serve.search-time", duration(), "20s", "the longest that a search may take")
)

// Serve returns the analysis board's options, without the datasets.
func (s *Settings) Serve() (server.Options, error) {
	o := server.Options{
		Address: serveListen.get(s), Hosts: serveHosts.get(s), Rules: s.GivenRules(), Analysis: s.Analysis(),
		Searches: serveSearches.get(s), Threads: s.Threads(), HashMB: serveHash.get(s), SearchTime: serveTime.get(s), ReviewNodes: reviewNodes.get(s),
	}
	if o.SearchTime == 0 {
		return o, input.Errorf("--search-time (the setting serve.search-time) must be more than 0, such as 20s")
	}
	var err error
	if o.Weights, o.Params, err = s.engine(); err != nil {
		return o, err
	}
	o.Theory, err = s.openTheory()
	return o, err
}
