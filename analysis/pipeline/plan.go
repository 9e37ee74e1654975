package pipeline

import (
	"encoding/json"
	"os"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
)

const (
	planName    = "plan.json"
	planVersion = 1
)

// plan is what plan.json holds. It is written before the training, so that a run which
// is interrupted there goes on to the balance games that it was begun for.
type plan struct {
	Version        int    `json:"version"`
	BalanceOpening string `json:"balance_opening"`
}

// keepOpening drops the theory of a run that began without one, if that was asked for.
func (o *Options) keepOpening() error {
	if !o.KeepOpening {
		return nil
	}
	opening, err := o.recordedOpening()
	if opening == selfplay.Sampled {
		o.Theory = nil
	}
	return err
}

// recordedOpening is "" for a new run. One that was begun without a plan is sampled.
func (o *Options) recordedOpening() (string, error) {
	path := o.path(planName)
	switch {
	case exists(path):
	case exists(o.path("gen-001")) && !exists(o.path(theoryName)):
		return selfplay.Sampled, nil
	default:
		return "", nil
	}
	data, err := input.ReadFile(path, 1<<20)
	if err != nil {
		return "", err
	}
	var p plan
	err = json.Unmarshal(input.Text(data), &p)
	if p.Version > planVersion {
		return "", input.Errorf("%s has format version %d, and this program reads %d: use a newer oneking", path, p.Version, planVersion)
	}
	if err != nil || p.BalanceOpening != selfplay.Sampled && p.BalanceOpening != selfplay.Theory {
		return "", input.Errorf("%s is damaged: run again with --balance-opening theory or sampled, which writes it anew", path)
	}
	return p.BalanceOpening, nil
}

func (o *Options) savePlan() error {
	p := plan{planVersion, selfplay.Sampled}
	if o.Theory != nil {
		p.BalanceOpening = selfplay.Theory
	}
	data, err := json.MarshalIndent(p, "", " ")
	if err != nil {
		return err
	}
	return store.WriteFile(o.path(planName), append(data, '\n'))
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
