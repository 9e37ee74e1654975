package configs

import (
	"math"
	"runtime"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

// maxWorkers is the most workers that one process may be given.
const maxWorkers = 4096

var (
	rulesKey   = declare("rules", ruleSet(), "standard", rules.Choices())
	weightsKey = declare("weights", text("WEIGHTS"), "best", "a weights file, or one of "+eval.BuiltInNames)
	workersKey = declare("workers", count(0, maxWorkers), unset,
		"threads to work on; all cores if not given")
	seedKey = declare("seed", whole[uint64](0, math.MaxUint64), unset,
		"decides every random choice; drawn and recorded if not given")
)

// ruleSet is the kind of a comma-separated set of rules.
func ruleSet() kind[rules.Rules] {
	k := parsed("RULES", rules.ParseRules).withCommas()
	k.plain = func(r rules.Rules) any { return r.String() }
	return k
}

// Rules returns the rules to play by.
func (s *Settings) Rules() rules.Rules { return rulesKey.get(s) }

// Weights returns the name or path of the weights to use.
func (s *Settings) Weights() string { return weightsKey.get(s) }

// GivenRules returns the rules, or nil if none were given.
func (s *Settings) GivenRules() *rules.Rules { return optional(s, rulesKey) }

// givenSeed returns the seed, or nil if none was given.
func (s *Settings) givenSeed() *uint64 { return optional(s, seedKey) }

// Workers returns how many threads to work on, which is at least one.
func (s *Settings) Workers() int {
	if !workersKey.given(s) {
		return runtime.GOMAXPROCS(0)
	}
	return max(1, workersKey.get(s))
}

// PlaysLocally is false when workers is 0, which leaves the games to other machines.
func (s *Settings) PlaysLocally() bool { return !workersKey.given(s) || workersKey.get(s) > 0 }
