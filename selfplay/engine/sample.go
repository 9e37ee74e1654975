package engine

import (
	"math"

	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

// sampleDepth is how deeply a sample's moves are searched, after the move itself.
const sampleDepth = 3

// setTraining takes a network and a sampler from t, or for nil the shipped network alone.
func (s *searcher) setTraining(t *policy.Training) {
	if s.training, s.policy = t, policy.Shipped(); t != nil {
		s.policy = t.Network
	}
}

// sample finds out which moves of a node raise alpha, for the policy to learn from.
// The nodes that this takes count towards no limit.
func (s *searcher) sample(ply, depth, alpha int) {
	n, training := &s.stack[ply], s.training
	p := &n.position
	if decisive(alpha) || !training.Wants(depth, p.InCheck()) || p.CountMoves() < 2 {
		return
	}
	nodes, nextPoll := s.nodes, s.nextPoll
	s.training, s.nextPoll = nil, math.MaxInt64
	sample := policy.Sample{Position: *p, Situation: n.situation(alpha)}
	for _, m := range p.LegalMoves() {
		if declinesPromotion(p, m) {
			continue
		}
		s.makeMove(ply, m)
		next := sampleDepth
		if s.stack[ply+1].position.InCheck() && n.seeAtLeast(m, 0) {
			next++
		}
		if -s.search(ply+1, next, -alpha-1, -alpha) > alpha {
			sample.Raising = append(sample.Raising, m)
		} else {
			sample.Failing = append(sample.Failing, m)
		}
	}
	s.training, s.nodes, s.nextPoll = training, nodes, nextPoll
	training.Record(sample)
}
