package configs

import (
	"cmp"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

var (
	selfplayOut   = declare("selfplay.out", text("DIR"), unset, "the dataset to make, resume or extend")
	selfplayGames = declare("selfplay.games", count(1, 1e9), "1000", "games that the dataset should hold")
	selfplayNodes = declare("selfplay.nodes", nodeLimit(), "1000", "nodes to search for each move")
	selfplayGame  = declareGame("selfplay", selfplay.DefaultMargin, "24 sampled or 8 random")
)

func nodeLimit() kind[int64] { return whole[int64](1, selfplay.MaxNodes) }

// gameKeys are a stage's keys for the start position, the opening and the ply limit.
type gameKeys struct {
	start, policy                    setting[string]
	plies, margin, choices, maxPlies setting[int]
}

func declareGame(stage string, margin int, defaultPlies string) gameKeys {
	return gameKeys{
		start: declare(stage+".start", text("POSITION"), "startpos", "where games start: startpos or an SFEN, with any moves"),
		policy: declare(stage+".opening", text("theory|sampled|random|PATH"), selfplay.Sampled,
			"the built-in theory's lines, near-best moves, random moves, or a theory, a list of positions or a book"),
		plies: declare(stage+".opening-plies", count(0, rules.MaxGamePlies), unset,
			"random or sampled moves after the start; if not given, "+defaultPlies),
		margin: declare(stage+".margin", count(1, selfplay.MaxMargin), plain(margin),
			"score points that a sampled move may give away; along a theory's line, each player in all (200 if not given)"),
		choices:  declare(stage+".choices", count(1, engine.MaxLines), "8", "how many of the best moves a sampled one is picked from at most"),
		maxPlies: declare(stage+".max-plies", count(1, rules.MaxGamePlies), "512", "where an unfinished game is stopped"),
	}
}

func (k gameKeys) opening(s *Settings) selfplay.Opening {
	o := selfplay.Opening{Policy: k.policy.get(s), Plies: k.plies.get(s), Margin: k.margin.get(s), Choices: k.choices.get(s)}
	if o.Plies == 0 && k.plies.given(s) {
		o.Plies = selfplay.None
	}
	if !k.margin.given(s) && o.IsTheory() {
		o.Margin = 0 // a theory has its own default
	}
	return o
}

// givenSeed returns the seed, or nil if none was given.
func (s *Settings) givenSeed() *uint64 {
	if seed, given := s.Seed(); given {
		return &seed
	}
	return nil
}

// Selfplay returns the options of self-play, with its weights loaded. Out is
// empty unless it was given.
func (s *Settings) Selfplay() (selfplay.Options, error) {
	weights, err := eval.Load(s.Weights())
	params, paramsErr := s.Params()
	return selfplay.Options{
		Out: selfplayOut.get(s), Games: selfplayGames.get(s), Nodes: selfplayNodes.get(s),
		Rules: s.Rules(), Weights: weights, Params: params, Seed: s.givenSeed(), Workers: s.Workers(),
		Start: selfplayGame.start.get(s), Opening: selfplayGame.opening(s), MaxPlies: selfplayGame.maxPlies.get(s),
	}, cmp.Or(err, paramsErr)
}
