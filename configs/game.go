package configs

import (
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// gameKeys are a stage's keys for the start position, the opening and the ply limit.
type gameKeys struct {
	start, policy                    setting[string]
	plies, margin, choices, maxPlies setting[int]
}

// declareGame declares the keys of self-play.
func declareGame(stage string, margin int, defaultPlies string) gameKeys {
	return declareGameWith(stage, text("theory|sampled|random|PATH"), selfplay.Sampled,
		"the built-in theory's lines, near-best moves, random moves, or a theory, a list of positions or a book", margin, defaultPlies)
}

// declareMatchGame leaves the opening unset, since a folder that was begun with sampled ones goes on with them.
func declareMatchGame(stage string) gameKeys {
	return declareGameWith(stage, text("even|sampled|random|theory|PATH"), unset,
		"near-best moves that leave an even position, any near-best moves, random moves, the built-in theory's lines, "+
			"or a theory, a list of positions or a book; even if not given",
		selfplay.DefaultMatchMargin, "10 sampled, 8 random, or none after a file's")
}

func declareGameWith(stage string, policy kind[string], defaultPolicy, policyHelp string, margin int, defaultPlies string) gameKeys {
	return gameKeys{
		start:  declare(stage+".start", text("POSITION"), "startpos", "where games start: startpos or an SFEN, with any moves"),
		policy: declare(stage+".opening", policy, defaultPolicy, policyHelp),
		plies: declare(stage+".opening-plies", count(0, rules.MaxGamePlies), unset,
			"random or sampled moves after the start; if not given, "+defaultPlies),
		margin: declare(stage+".margin", count(1, selfplay.MaxMargin), plain(margin),
			"score points that a sampled move may give away; along a theory's line, each player in all (200 if not given)"),
		choices:  declare(stage+".choices", count(1, engine.MaxLines), "8", "how many of the best moves a sampled one is picked from at most"),
		maxPlies: declare(stage+".max-plies", count(1, rules.MaxGamePlies), "512", "where an unfinished game is stopped"),
	}
}

func (k gameKeys) setup(s *Settings) selfplay.Setup {
	return selfplay.Setup{Rules: s.Rules(), Seed: s.givenSeed(), Start: k.start.get(s), Opening: k.opening(s), MaxPlies: k.maxPlies.get(s)}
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
