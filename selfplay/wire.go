package selfplay

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// ErrOtherBuild is wrapped by DecodeJob's error if this build would not play
// the games that the job's author would.
var ErrOtherBuild = work.ErrOtherBuild

// wireJob is a Job as JSON. It has no field for an outside engine's command,
// so a job cannot make a worker run one.
type wireJob struct {
	Build       string       `json:"build"`
	Rules       rules.Rules  `json:"rules"`
	Seed        uint64       `json:"seed,string"`
	Start       string       `json:"start"`
	Opening     Opening      `json:"opening"`
	OpeningFile string       `json:"opening_file,omitempty"`
	MaxPlies    int          `json:"max_plies"`
	Players     []wirePlayer `json:"players"`
	// Theory is set if the opening file lists a theory's lines.
	Theory *theoryOrigin `json:"theory,omitempty"`
	Vary   bool          `json:"vary,omitempty"`
}

type wirePlayer struct {
	Weights string `json:"weights"`
	Limits  Limits `json:"limits"`
	Probe   int64  `json:"probe"`

	Params engine.Params `json:"params,omitzero"`
	HashMB int           `json:"hash_mb,omitempty"`
	// Theory is the hash of the built-in theory, if the player follows it.
	Theory string `json:"theory,omitempty"`
}

// Encode returns a Portable job as a short JSON text, and the files that the
// text refers to (weights, and openings) by their hexadecimal SHA-256. Jobs
// that have the same text have the same games.
func (j *Job) Encode() (text []byte, files map[string][]byte, err error) {
	if !j.Portable() {
		return nil, nil, errors.New("a match with a usi: engine, Threads or a Theory folder can be played only on this machine")
	}
	s := j.setup
	w := wireJob{signature(), s.Rules, s.Seed, s.Start, s.Opening, j.source.hash, s.MaxPlies, nil, j.source.theory, s.Vary}
	files = map[string][]byte{}
	if w.OpeningFile != "" {
		w.Opening.Policy, files[w.OpeningFile] = "file", j.source.file
	}
	for _, p := range s.Players {
		weights, err := work.Files(files).AddWeights(p.Weights, s.Rules)
		if err != nil {
			return nil, nil, err
		}
		player := wirePlayer{Weights: weights.Hash, Limits: p.Limits, Probe: weights.Probe, Params: p.Params, HashMB: p.HashMB}
		if p.Theory != nil {
			player.Theory = p.Theory.Hash()
		}
		w.Players = append(w.Players, player)
	}
	text, err = json.Marshal(w)
	return text, files, err
}

// DecodeJob is the inverse of Job.Encode. It gets files from fetch alone, and
// checks their hashes. It refuses a field that it does not know. The job is
// checked as NewJob would, and runs no command.
func DecodeJob(text []byte, fetch func(hash string) ([]byte, error)) (*Job, error) {
	var w wireJob
	err := work.Unmarshal(text, &w)
	if w.Build != "" && w.Build != signature() {
		return nil, fmt.Errorf("%w: its engine is %s, and the job needs %s", ErrOtherBuild, signature(), w.Build)
	}
	if err != nil {
		return nil, err
	}
	if w.Build == "" || len(w.Players) > 2 {
		return nil, errors.New("cannot read the job: it is not a job")
	}
	checked := work.Checked(fetch)
	setup := Setup{Rules: w.Rules, Seed: w.Seed, Start: w.Start, Opening: w.Opening, MaxPlies: w.MaxPlies, Vary: w.Vary}
	for _, p := range w.Players {
		// Build, which was checked above, includes the engine's signature.
		weights, err := work.Weights{Hash: p.Weights, Engine: engine.Signature, Probe: p.Probe}.Load(checked, w.Rules)
		if err != nil {
			return nil, err
		}
		player := Player{Weights: weights, Limits: p.Limits, Params: p.Params, HashMB: p.HashMB}
		if p.Theory != "" {
			if player.Theory, err = theory.Builtin(); err != nil || player.Theory.Hash() != p.Theory {
				return nil, fmt.Errorf("%w: it has another built-in theory", ErrOtherBuild)
			}
		}
		setup.Players = append(setup.Players, player)
	}
	var openings []byte
	if w.OpeningFile != "" {
		if openings, err = checked(w.OpeningFile); err != nil {
			return nil, err
		}
	}
	return newJob(setup, openings, w.Theory)
}

// sentJob is a Job on its way to a worker. It has no field for an outside engine's
// command or a path, so a job cannot make a worker run a program or read a file.
type sentJob struct {
	Build    string
	Rules    rules.Rules
	Seed     uint64
	Start    string
	Opening  Opening
	MaxPlies int
	Vary     bool
	Players  []sentPlayer
	// Openings is the content of the file of openings. Theory is set if that lists a theory's lines.
	Openings []byte
	Theory   *theoryOrigin
}

type sentPlayer struct {
	Weights *eval.Weights
	Limits  Limits
	Params  engine.Params
	HashMB  int
	// Theory is the hash of the built-in theory, if the player follows it.
	Theory string
}

func init() { work.SendAs(packJob, unpackJob) }

func packJob(j *Job) (sentJob, error) {
	if !j.Portable() {
		return sentJob{}, errors.New("a match with a usi: engine, Threads or a Theory folder can be played only on this machine")
	}
	s := j.setup
	sent := sentJob{signature(), s.Rules, s.Seed, s.Start, s.Opening, s.MaxPlies, s.Vary, nil, nil, j.source.theory}
	if j.source.hash != "" {
		sent.Opening.Policy, sent.Openings = "file", j.source.file
	}
	for _, p := range s.Players {
		player := sentPlayer{Weights: p.Weights, Limits: p.Limits, Params: p.Params, HashMB: p.HashMB}
		if p.Theory != nil {
			player.Theory = p.Theory.Hash()
		}
		sent.Players = append(sent.Players, player)
	}
	return sent, nil
}

// unpackJob checks the job as NewJob would.
func unpackJob(sent sentJob) (_ *Job, err error) {
	if sent.Build != signature() {
		return nil, fmt.Errorf("this build plays games as %s, and the job needs %s", signature(), sent.Build)
	}
	setup := Setup{Rules: sent.Rules, Seed: sent.Seed, Start: sent.Start, Opening: sent.Opening, MaxPlies: sent.MaxPlies, Vary: sent.Vary}
	for _, p := range sent.Players {
		player := Player{Weights: p.Weights, Limits: p.Limits, Params: p.Params, HashMB: p.HashMB}
		if p.Theory != "" {
			if player.Theory, err = theory.Builtin(); err != nil || player.Theory.Hash() != p.Theory {
				return nil, errors.New("this build has another built-in theory")
			}
		}
		setup.Players = append(setup.Players, player)
	}
	return newJob(setup, sent.Openings, sent.Theory)
}
