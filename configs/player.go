package configs

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
)

const defaultNodes = 1000

var paramsKey = declare("params", text("FILE"), unset, "a file of search parameters, such as spsa's tuned.params")

// Params returns the search's parameters: those of the file, if one is given, or else of the folder that is resumed.
func (s *Settings) Params() (engine.Params, error) {
	if !paramsKey.given(s) {
		return s.params, nil
	}
	return params.Load(paramsKey.get(s))
}

// engine loads the weights and the parameters.
func (s *Settings) engine() (*eval.Weights, engine.Params, error) {
	weights, err := eval.Load(s.Weights())
	values, paramsErr := s.Params()
	return weights, values, cmp.Or(err, paramsErr)
}

// player reads "usi:COMMAND", weights, or a parameters file, which plays with the
// shared weights. Any other player takes the file ownParams, or else the shared one.
func (s *Settings) player(text, ownParams string) (p selfplay.Player, err error) {
	if prefix, command, found := strings.Cut(text, ":"); !found || !strings.EqualFold(prefix, "usi") {
		p.Weights, err = eval.Load(text)
	} else if p.Command = strings.TrimSpace(command); p.Command == "" {
		return p, input.Errorf("usi: needs a command after it, as in usi:./my-engine")
	}
	file := cmp.Or(ownParams, paramsKey.get(s))
	if err != nil && isParamsFile(text) {
		if ownParams != "" {
			return p, input.Errorf("the player %s is a parameters file, so it cannot take %s too", text, ownParams)
		}
		file = text
		p.Weights, err = eval.Load(s.Weights())
	}
	if err == nil && file != "" {
		err = p.LoadParams(file)
	} else if p.Command == "" {
		p.Params = s.params
	}
	return p, err
}

// recallPlayer returns the text of a player that has the weights with which it began in a
// folder. Stored is its part of selfplay.SplitSpec, and is empty for a new player.
func (s *Settings) recallPlayer(text string, stored dataset.Spec) string {
	if len(stored.Weights) == 0 {
		return text
	}
	if isParamsFile(text) {
		recallWeights(s, weightsKey, stored.Weights[0])
	}
	return pinBest(text, stored.Weights[0])
}

func isParamsFile(path string) bool {
	_, err := params.Read(path)
	return err == nil || strings.EqualFold(filepath.Ext(path), params.Extension)
}

// assignment is the kind of NAME=VALUE.
func assignment() kind[[2]string] {
	return parsed("NAME=VALUE", func(text string) ([2]string, error) {
		name, value, found := strings.Cut(text, "=")
		if !found || name == "" {
			return [2]string{}, fmt.Errorf("%s is not NAME=VALUE", input.Quote(text))
		}
		return [2]string{name, value}, nil
	})
}

// limitKeys are the limits of one player, or of all.
type limitKeys struct {
	nodes           setting[int64]
	depth, moveTime setting[int]
	clock           setting[selfplay.TimeControl]
}

func depthLimit() kind[int]    { return count(1, selfplay.MaxDepth) }
func moveTimeLimit() kind[int] { return count(1, int(selfplay.MaxMoveTime.Milliseconds())).named("MS") }

// declareLimits declares the keys STAGE.nodes, .depth, .movetime and .tc, each with the suffix.
func declareLimits(stage, suffix, help string) limitKeys {
	return limitKeys{
		declare(stage+".nodes"+suffix, nodeLimit(), unset, "nodes to search for each move"+help),
		declare(stage+".depth"+suffix, depthLimit(), unset, "depth to search to for each move"+help),
		declare(stage+".movetime"+suffix, moveTimeLimit(), unset, "milliseconds for each move"+help),
		declare(stage+".tc"+suffix, parsed("BASE+INC", selfplay.ParseTimeControl), unset,
			"a clock: seconds for the game, and seconds added for each move"+help),
	}
}

// sharedLimitsHelp ends the help of the limits that all players share.
const sharedLimitsHelp = "; without any limit, 1000 nodes"

func (k limitKeys) source(s *Settings) source {
	return max(k.nodes.source(s), k.depth.source(s), k.moveTime.source(s), k.clock.source(s))
}

// limits returns only the limits from the source with the highest precedence, so that
// --movetime replaces a preset's nodes.
func (k limitKeys) limits(s *Settings) (l selfplay.Limits, err error) {
	strongest := k.source(s)
	if k.nodes.source(s) == strongest {
		l.Nodes = k.nodes.get(s)
	}
	if k.depth.source(s) == strongest {
		l.Depth = k.depth.get(s)
	}
	if k.moveTime.source(s) == strongest {
		l.MoveTime = time.Duration(k.moveTime.get(s)) * time.Millisecond
	}
	if k.clock.source(s) == strongest {
		l.Clock = k.clock.get(s)
	}
	return l, exclusiveLimits(l, k.nodes.name, k.moveTime.name, k.clock.name)
}

func (k limitKeys) chosen(s *Settings) bool {
	return k.nodes.chosen(s) || k.depth.chosen(s) || k.moveTime.chosen(s) || k.clock.chosen(s)
}

// recall takes a folder's limits, as selfplay.Limits prints them, unless the user chose any.
func (k limitKeys) recall(s *Settings, stored string) {
	if k.chosen(s) {
		return
	}
	for limit := range strings.SplitSeq(stored, " or ") {
		if nodes, _, found := strings.Cut(limit, " node"); found {
			k.nodes.recall(s, nodes)
		} else if depth, found := strings.CutPrefix(limit, "depth "); found {
			k.depth.recall(s, depth)
		} else if clock, found := strings.CutSuffix(limit, " s on the clock"); found {
			k.clock.recall(s, clock)
		} else if moveTime, err := time.ParseDuration(limit); err == nil {
			k.moveTime.recall(s, moveTime.Milliseconds())
		}
	}
}

// sharedLimits is limits, with the default if none is given.
func (k limitKeys) sharedLimits(s *Settings) (selfplay.Limits, error) {
	l, err := k.limits(s)
	return cmp.Or(l, selfplay.Limits{Nodes: defaultNodes}), err
}

// exclusiveLimits refuses more than one of nodes, a time for each move and a clock, by the names given.
func exclusiveLimits(l selfplay.Limits, names ...string) error {
	var given []string
	for i, set := range []bool{l.Nodes > 0, l.MoveTime > 0, l.Clock != selfplay.TimeControl{}} {
		if set {
			given = append(given, names[i])
		}
	}
	if len(given) > 1 {
		return input.Errorf("both %s and %s are given: a side plays by nodes or by time, with one limit, so give one", given[0], given[1])
	}
	return nil
}
