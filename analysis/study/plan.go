package study

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// Kind marks a study's folder, as for store.Claim.
const Kind = "study"

// RefitFormat is the form of the shared setting "refit": its games, pairs and nodes.
const RefitFormat = "%d games and %d pairs at %d nodes"

// GenerationsSetting is the shared setting that holds Refit.Generations. Only a study with replicas has it.
const GenerationsSetting = "refit-generations"

// HasReplicas reports whether a study's shared settings are those of one with replicas.
func HasReplicas(shared dataset.Spec) bool { return shared.Settings[GenerationsSetting] != "" }

// plan is what a study is bound to.
type plan struct {
	// Shared holds the settings that all the cells' datasets share.
	Shared dataset.Spec `json:"shared"`
	// MatchOpening is the opening policy of the refits' matches. Empty is a match's default.
	MatchOpening string `json:"match_opening,omitempty"`
}

var planFormat = store.Format{Name: "oneking-study", Version: 1, File: "plan.json", Older: readReleasedPlan}

// readReleasedPlan reads the form that releases wrote, which has no checksum.
func readReleasedPlan(text []byte, state any) error {
	p := state.(*plan)
	if err := json.Unmarshal(text, p); err != nil || p.Shared.Kind != dataset.KindSelfplay {
		return cmp.Or(err, errors.New("it holds no plan"))
	}
	p.MatchOpening = selfplay.Sampled
	return nil
}

// Recorded returns the settings that the cells of the study in dir share, and reports whether there is one.
func Recorded(dir string) (dataset.Spec, bool, error) {
	var p plan
	found, err := planFormat.Read(dir, &p)
	return p.Shared, found, err
}

// resumePlan saves the plan of a new study, or refuses shared settings that differ from those there.
func (r *run) resumePlan(folder *store.Folder, shared dataset.Spec) error {
	found, err := folder.Resume(planFormat, &r.plan)
	if err != nil {
		return err
	}
	if !found {
		shared.Seed = *cmp.Or(r.Seed, new(selfplay.DrawSeed()))
		r.plan.Shared = shared
		return planFormat.Save(r.Out, r.plan)
	}
	switch began := HasReplicas(r.plan.Shared); {
	case began && r.Replicas == 0:
		return input.Errorf("the study in %s has replicas: give --replicas 1 or more, or another folder", r.Out)
	case !began && r.Replicas > 0:
		return input.Errorf("the study in %s began without replicas: give --replicas 0, or another folder", r.Out)
	}
	shared.Seed = *cmp.Or(r.Seed, &r.plan.Shared.Seed)
	shared.Engine = r.plan.Shared.Engine // each stage keeps or sets aside another engine's games by itself
	return store.RefuseDifferences(r.Out, r.plan.Shared.Differences(shared))
}
