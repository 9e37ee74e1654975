package usi

import (
	"math"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

const (
	// maxCentipawns and maxMatePlies keep an outside engine's two kinds of score apart.
	maxCentipawns = 20000
	maxMatePlies  = 100
)

// Reply is an outside engine's answer to `go`.
type Reply struct {
	// Move is legal, or rules.NoMove if the engine resigned.
	Move rules.Move
	// Score is the last that the engine gave its best line, on our engine's
	// scale. It means nothing unless HasScore is set.
	Score    int
	HasScore bool
	Depth    int
	Nodes    int64
}

// readInfo takes what it knows from the text after `info`, and skips the rest.
func (r *Reply) readInfo(text string) {
	next := *r
	words := strings.Fields(text)
	for i := 0; i+1 < len(words) && words[i] != "string"; i++ {
		n, err := strconv.ParseInt(words[i+1], 10, 64)
		afterScore := i > 0 && words[i-1] == "score"
		switch word := words[i]; {
		case err != nil:
			// "score mate +" gives no distance, and outdates the score before it.
			next.HasScore = next.HasScore && !afterScore
		case word == "multipv" && n > 1:
			return
		case word == "depth":
			next.Depth = int(min(max(n, 0), math.MaxUint8))
		case word == "nodes":
			next.Nodes = min(max(n, 0), 1<<40)
		case word == "cp" && afterScore:
			next.Score, next.HasScore = int(min(max(n, -maxCentipawns), maxCentipawns)), true
		case word == "mate" && afterScore && n > 0:
			next.Score, next.HasScore = engine.Mate-int(min(n, maxMatePlies)), true
		case word == "mate" && afterScore:
			next.Score, next.HasScore = -engine.Mate-int(max(n, -maxMatePlies)), true
		}
	}
	*r = next
}
