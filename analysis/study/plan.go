package study

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const (
	planName    = "plan.json"
	planVersion = 1
)

// plan is what plan.json holds.
type plan struct {
	Version int          `json:"version"`
	Shared  dataset.Spec `json:"shared"`
}

// resumePlan writes the cells' shared settings to plan.json, or refuses them if they
// differ from those already there. It returns the study's seed.
func (o *Options) resumePlan(shared dataset.Spec) (uint64, error) {
	path := filepath.Join(o.Out, planName)
	recorded, err := readPlan(path)
	switch {
	case err != nil:
		return 0, err
	case o.Seed != nil:
		shared.Seed = *o.Seed
	case recorded != nil:
		shared.Seed = recorded.Seed
	default:
		shared.Seed = selfplay.DrawSeed()
	}
	if recorded == nil {
		data, err := json.MarshalIndent(plan{planVersion, shared}, "", " ")
		if err != nil {
			return 0, err
		}
		return shared.Seed, store.WriteFile(path, append(data, '\n'))
	}
	shared.Engine = recorded.Engine // each stage keeps or sets aside another engine's games by itself
	if differences := recorded.Differences(shared); len(differences) > 0 {
		return 0, input.Errorf("%s holds a study with other settings: %s. Give the same settings to resume, or choose another folder",
			o.Out, strings.Join(differences, "; "))
	}
	return shared.Seed, nil
}

// readPlan returns nil if there is no plan yet.
func readPlan(path string) (*dataset.Spec, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	data, err := input.ReadFile(path, 1<<20)
	if err != nil {
		return nil, err
	}
	var p plan
	err = json.Unmarshal(input.Text(data), &p)
	if p.Version > planVersion {
		return nil, input.Errorf("%s has format version %d, and this program reads %d: use a newer oneking", path, p.Version, planVersion)
	}
	if err != nil || p.Version != planVersion {
		return nil, input.Errorf("%s is damaged: delete it, and run the study again with its --seed to keep the games", path)
	}
	return &p.Shared, nil
}
