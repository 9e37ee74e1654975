package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine/internal/policy"
)

const (
	epochs = 4
	// peakRate holds for the first half of training, and then falls to nothing.
	peakRate  = 0.1
	maxWeight = float32(policy.MaxWeight) / policy.Scale
)

type units [policy.Units]float32

func (u *units) add(factor float32, v *units) {
	for i := range u {
		u[i] += factor * v[i]
	}
}

// model is the network in floating point, with AdaGrad's sum of squares for each input.
type model struct {
	rows    [policy.NumInputs]units
	squares [policy.NumInputs]float32
	// rate is the learning rate, and weight the importance of the node.
	rate, weight float32
	node         policy.Node
}

// importance weighs a node by how much its search depends on the policy. Where many moves
// raise alpha any order will do, and where a capture does the policy is seldom asked.
func importance(s *policy.Sample) float64 {
	weight := 1 / math.Sqrt(float64(max(1, len(s.Raising))))
	if !s.Position.InCheck() && slices.ContainsFunc(s.Raising, s.Position.IsCapture) {
		weight *= 0.3
	}
	return weight
}

// train minimises the weighted cross-entropy of the estimates, a node at a time.
func train(samples []policy.Sample) *policy.Weights {
	m, random := new(model), rand.New(rand.NewPCG(1, 1))
	for input := 1; input < len(m.rows); input++ {
		for unit := range policy.Units {
			m.rows[input][unit] = float32(0.04 * random.NormFloat64())
		}
	}
	for epoch := range epochs {
		for i, sample := range random.Perm(len(samples)) {
			done := (float32(epoch) + float32(i)/float32(len(samples))) / epochs
			m.rate, m.weight = peakRate*min(1, 2-2*done), float32(importance(&samples[sample]))
			m.learn(&samples[sample])
		}
	}
	weights := new(policy.Weights)
	for input, row := range &m.rows {
		for unit, w := range row {
			weights[input][unit] = int16(math.Round(float64(policy.Scale * max(-maxWeight, min(w, maxWeight)))))
		}
	}
	return weights
}

func (m *model) learn(s *policy.Sample) {
	shared := m.node.Describe(&s.Position, s.Position.AttackMaps(), s.Situation)
	var sums, gradient units
	for _, input := range shared {
		sums.add(1, &m.rows[input])
	}
	for _, move := range s.Failing {
		m.learnMove(move, 0, sums, &gradient)
	}
	for _, move := range s.Raising {
		m.learnMove(move, 1, sums, &gradient)
	}
	m.step(shared, &gradient)
}

// learnMove updates a move's own inputs, and adds to the gradient of its node's sums.
func (m *model) learnMove(move rules.Move, label float32, sums units, nodeGradient *units) {
	var in policy.MoveInputs
	m.node.Inputs(move, &in)
	for _, input := range in {
		sums.add(1, &m.rows[input])
	}
	var slopes, gradient units
	var logit float32
	for unit, sum := range sums {
		if sum > 0 {
			slopes[unit] = float32(1 - unit/(policy.Units/2)*2)
			logit += slopes[unit] * sum
		}
	}
	gradient.add(m.weight*(float32(1/(1+math.Exp(float64(-logit))))-label), &slopes)
	nodeGradient.add(1, &gradient)
	m.step(in[:], &gradient)
}

func (m *model) step(inputs []uint16, gradient *units) {
	var square float32
	for _, g := range gradient {
		square += g * g / (policy.Units / 2) // about half of the units are active
	}
	for _, input := range inputs {
		if input != 0 {
			m.squares[input] += square
			m.rows[input].add(-m.rate/float32(math.Sqrt(float64(m.squares[input]+0.5))), gradient)
		}
	}
}

// loss returns a network's weighted mean cross-entropy for a move.
func loss(network *policy.Network, samples []policy.Sample) float64 {
	var node policy.Node
	var total, moves float64
	for i := range samples {
		s := &samples[i]
		weight := importance(s)
		node.Load(network, &s.Position, s.Position.AttackMaps(), s.Situation)
		for _, m := range s.Raising {
			total += weight * math.Log1p(math.Exp(-float64(node.Logit(m))/policy.Scale))
		}
		for _, m := range s.Failing {
			total += weight * math.Log1p(math.Exp(float64(node.Logit(m))/policy.Scale))
		}
		moves += weight * float64(len(s.Raising)+len(s.Failing))
	}
	return total / moves
}
