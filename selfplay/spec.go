package selfplay

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// playVersion changes whenever this package would choose other openings, or
// other sizes of hash table or shard, for the same setup.
const playVersion = 1

// signature identifies the parts of this build that decide the games.
func signature() string { return fmt.Sprintf("%v/%d", engine.Signature, playVersion) }

// Spec returns the description that a dataset of the job's games has.
func (j *Job) Spec() dataset.Spec {
	s := &j.setup
	spec := dataset.Spec{
		Kind: dataset.KindSelfplay, Rules: s.Rules, Seed: s.Seed, Engine: signature(), Start: s.Start,
		Opening: s.Opening.Policy, ShardGames: j.ShardGames(), Weights: slices.Clone(j.identities),
		Settings: map[string]string{"max-plies": strconv.Itoa(s.MaxPlies), "opening-plies": strconv.Itoa(max(s.Opening.Plies, 0))},
	}
	if _, sampled := s.Opening.plies(); sampled > 0 {
		spec.Settings["margin"], spec.Settings["choices"] = strconv.Itoa(s.Opening.Margin), strconv.Itoa(s.Opening.Choices)
	}
	if j.source.theory != nil {
		j.describeTheory(&spec)
	} else if j.source.hash != "" {
		spec.Opening, spec.Settings["opening-file"] = "file", j.source.hash
	}
	if j.source.book != nil {
		spec.Opening = "book"
	}
	if j.paired != nil {
		spec.Kind = dataset.KindMatch
	}
	if s.Vary && j.source.theory == nil {
		spec.Settings["vary"] = "true"
	}
	recordOptions(spec.Settings, s.Players)
	switch a, b := s.Players[0].Limits, s.Players[len(s.Players)-1].Limits; {
	case a != b:
		spec.Settings["limits"] = fmt.Sprintf("%v against %v", a, b)
	case a != Limits{Nodes: a.Nodes}:
		spec.Settings["limits"] = a.String()
	default:
		spec.Nodes = a.Nodes
	}
	return spec
}

// identify returns a player's name and hash. An outside engine is known by its
// arguments and the bytes of its program, so a rebuilt one is another player.
func identify(p Player) (dataset.Weights, error) {
	if p.Command == "" {
		return dataset.Weights{Name: p.Name(), Hash: p.Weights.Hash()}, nil
	}
	words, err := usi.SplitCommand(p.Command)
	if err != nil {
		return dataset.Weights{}, err
	}
	program, err := input.Open(words[0])
	if err != nil {
		return dataset.Weights{Name: p.Name()}, nil // a program may be runnable, but not readable
	}
	defer func() { _ = program.Close() }()
	sum := sha256.New()
	fmt.Fprintf(sum, "%q", words[1:])
	_, err = io.Copy(sum, program)
	return dataset.Weights{Name: p.Name(), Hash: hex.EncodeToString(sum.Sum(nil))}, err
}
