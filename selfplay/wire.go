package selfplay

import (
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// sentJob is a Job on its way to a worker. It has no field for an outside engine's
// command or a path, so a job cannot make a worker run a program or read a file.
type sentJob struct {
	Build   string
	Setup   Setup
	Players []sentPlayer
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
	sent := sentJob{Build: signature(), Setup: j.setup, Theory: j.source.theory}
	if j.source.hash != "" {
		sent.Setup.Opening.Policy, sent.Openings = "file", j.source.file
	}
	for _, p := range j.players {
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
	if sent.Setup.Seed == nil {
		return nil, errors.New("the job has no seed")
	}
	var players []Player
	for _, p := range sent.Players {
		player := Player{Weights: p.Weights, Limits: p.Limits, Params: p.Params, HashMB: p.HashMB}
		if p.Theory != "" {
			if player.Theory, err = theory.BuiltinWithHash(p.Theory); err != nil || player.Theory == nil {
				return nil, errors.New("this build has another built-in theory")
			}
		}
		players = append(players, player)
	}
	return newJob(sent.Setup, players, sent.Openings, sent.Theory)
}
