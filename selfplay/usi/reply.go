package usi

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	// An outside engine's scores are clamped, so that a cp score is never taken for a mate.
	maxCentipawns = 20000
	maxMatePlies  = 100
)

// Reply is an outside engine's answer to `go`.
type Reply struct {
	// Move is legal, or rules.NoMove if the engine resigned.
	Move rules.Move
	// Score is the last exact score reported for the best line, with mates encoded as in
	// package engine. It is valid only if HasScore is set.
	Score    int
	HasScore bool
	Depth    int
	Nodes    int64
}

// readInfo updates r from the text after `info`. Unknown words are skipped, and
// so are the score and depth of a line whose score is only a bound.
func (r *Reply) readInfo(text string) {
	next := *r
	words := strings.Fields(text)
	if i := slices.Index(words, "string"); i >= 0 {
		words = words[:i]
	}
	for i := 0; i+1 < len(words); i++ {
		n, err := strconv.ParseInt(words[i+1], 10, 64)
		afterScore := i > 0 && words[i-1] == "score"
		switch word := words[i]; {
		case err != nil:
			// "score mate +" has no number to store, but makes the previous score stale.
			next.HasScore = next.HasScore && !afterScore
		case word == "multipv" && n > 1:
			return
		case word == "depth":
			next.Depth = int(min(max(n, 0), math.MaxUint8))
		case word == "nodes":
			next.Nodes = min(max(n, 0), 1<<40)
		case word == "cp" && afterScore:
			next.Score, next.HasScore = int(min(max(n, -maxCentipawns), maxCentipawns)), true
		case word == "mate" && afterScore && words[i+1][0] != '-': // the sign alone tells -0 from 0
			next.Score, next.HasScore = engine.Mate-int(min(n, maxMatePlies)), true
		case word == "mate" && afterScore:
			next.Score, next.HasScore = -engine.Mate-int(max(n, -maxMatePlies)), true
		}
	}
	if slices.Contains(words, "lowerbound") || slices.Contains(words, "upperbound") {
		r.Nodes = next.Nodes
	} else {
		*r = next
	}
}
