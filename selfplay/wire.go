package selfplay

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
)

// ErrOtherBuild is wrapped by DecodeJob's error if this build would not play
// the games that the job's author would.
var ErrOtherBuild = errors.New("this build plays differently from the one that made the job")

// wireJob is a Job as JSON. It has no place for a command.
type wireJob struct {
	Build       string       `json:"build"`
	Rules       rules.Rules  `json:"rules"`
	Seed        uint64       `json:"seed,string"`
	Start       string       `json:"start"`
	Opening     Opening      `json:"opening"`
	OpeningFile string       `json:"opening_file,omitempty"`
	MaxPlies    int          `json:"max_plies"`
	Players     []wirePlayer `json:"players"`
}

type wirePlayer struct {
	Weights string `json:"weights"`
	Limits  Limits `json:"limits"`
	Probe   int64  `json:"probe"`
}

// probe counts the nodes of a few milliseconds' search. The signature is taken
// with other weights and rules, so it misses a change that touches only these.
func probe(weights *eval.Weights, r rules.Rules) (int64, error) {
	const depth = 3
	result, err := engine.Bench(context.Background(), weights, r, depth)
	return result.Nodes, err
}

func hashOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// Encode returns a Portable job as a short JSON text, and the files that the
// text refers to (weights, and openings) by their hexadecimal SHA-256. Jobs
// that have the same text have the same games.
func (j *Job) Encode() (text []byte, files map[string][]byte, err error) {
	if !j.Portable() {
		return nil, nil, errors.New("a match with a usi: engine can be played only on this machine")
	}
	s := j.setup
	w := wireJob{signature(), s.Rules, s.Seed, s.Start, s.Opening, j.source.hash, s.MaxPlies, nil}
	files = map[string][]byte{}
	if w.OpeningFile != "" {
		w.Opening.Policy, files[w.OpeningFile] = "file", j.source.file
	}
	for _, p := range s.Players {
		nodes, err := probe(p.Weights, s.Rules)
		if err != nil {
			return nil, nil, err
		}
		data := p.Weights.Encode()
		hash := hashOf(data)
		w.Players, files[hash] = append(w.Players, wirePlayer{hash, p.Limits, nodes}), data
	}
	text, err = json.Marshal(w)
	return text, files, err
}

// DecodeJob is the inverse of Job.Encode. It gets files from fetch alone, and
// checks their hashes. The job is checked as NewJob would, and runs no command.
func DecodeJob(text []byte, fetch func(hash string) ([]byte, error)) (*Job, error) {
	var w wireJob
	err := json.Unmarshal(text, &w)
	if w.Build != "" && w.Build != signature() {
		return nil, fmt.Errorf("%w: its engine is %s, and the job needs %s", ErrOtherBuild, signature(), w.Build)
	}
	if err == nil && (w.Build == "" || len(w.Players) > 2) {
		err = errors.New("it is not a job")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the job: %w", err)
	}
	setup := Setup{Rules: w.Rules, Seed: w.Seed, Start: w.Start, Opening: w.Opening, MaxPlies: w.MaxPlies}
	for _, p := range w.Players {
		weights, err := p.load(fetch, w.Rules)
		if err != nil {
			return nil, err
		}
		setup.Players = append(setup.Players, Player{Weights: weights, Limits: p.Limits})
	}
	var openings []byte
	if w.OpeningFile != "" {
		if openings, err = fetchChecked(fetch, w.OpeningFile); err != nil {
			return nil, err
		}
	}
	return newJob(setup, openings)
}

func (p wirePlayer) load(fetch func(hash string) ([]byte, error), r rules.Rules) (*eval.Weights, error) {
	data, err := fetchChecked(fetch, p.Weights)
	if err != nil {
		return nil, err
	}
	weights, err := eval.Parse(p.Weights, data)
	if err != nil {
		return nil, err
	}
	nodes, err := probe(weights, r)
	if err == nil && nodes != p.Probe {
		err = fmt.Errorf("%w: a trial search takes it %d nodes, not %d", ErrOtherBuild, nodes, p.Probe)
	}
	return weights, err
}

func fetchChecked(fetch func(hash string) ([]byte, error), hash string) ([]byte, error) {
	data, err := fetch(hash)
	if err == nil && hashOf(data) != hash {
		err = errors.New("its content has another hash")
	}
	if err != nil {
		return nil, fmt.Errorf("cannot get the job's file %s: %w", hash, err)
	}
	return data, nil
}
