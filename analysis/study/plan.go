package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/store"
)

const (
	planName    = "plan.json"
	planVersion = 1
	maxCells    = 200
)

// cell is one combination of rules, start and nodes. Its name and seed depend on
// those alone, so adding or removing other cells does not change its games.
type cell struct {
	name      string
	rules     rules.Rules
	start     string
	nodes     int64
	precision float64 // 0 for a fixed number of games
}

// check refuses options that cannot make a study.
func (o *Options) check() error {
	switch {
	case len(o.Rules) == 0 || len(o.Nodes) == 0:
		return input.Errorf("a study needs at least one set of rules and one number of nodes")
	case len(o.Rules)*len(o.Nodes)*max(1, len(o.Starts)) > maxCells:
		return input.Errorf("the grid has more than %d cells: split it into several studies", maxCells)
	case o.Precision == 0 && o.Games < 1:
		return input.Errorf("a study needs a number of games or a precision")
	case o.FocusPrecision != 0 && o.FocusNodes != 0 && !slices.Contains(o.Nodes, o.FocusNodes):
		return input.Errorf("focus-nodes is %d, which is not among the nodes %v: give --focus-nodes one of them", o.FocusNodes, o.Nodes)
	}
	for _, p := range []float64{o.Precision, o.FocusPrecision} {
		if p != 0 && !(p >= 0.001 && p <= 0.5) {
			return input.Errorf("a precision of %g points is not from 0.1 to 50", 100*p)
		}
	}
	return nil
}

// grid checks the setup of every cell. It returns the cells, without duplicates,
// and the settings that all their datasets share.
func (o *Options) grid() (cells []cell, shared dataset.Spec, err error) {
	starts := o.Starts
	if len(starts) == 0 {
		starts = []string{"startpos"}
	}
	for _, r := range o.Rules {
		for _, start := range starts {
			for _, nodes := range slices.Sorted(slices.Values(o.Nodes)) {
				job, err := selfplay.NewJob(selfplay.Setup{
					Rules: r, Start: start, Opening: o.Opening, MaxPlies: o.MaxPlies,
					Players: []selfplay.Player{{Weights: o.Weights, Params: o.Params, Limits: selfplay.Limits{Nodes: nodes}}},
				})
				if err != nil {
					return nil, shared, fmt.Errorf("under the rules %s: %w", r, err)
				}
				shared = job.Spec()
				if c := newCell(r, shared.Start, nodes, o.Precision); !slices.Contains(cells, c) {
					cells = append(cells, c)
				}
			}
		}
	}
	if o.FocusPrecision != 0 {
		focus := cmp.Or(o.FocusNodes, cells[0].nodes)
		cells[slices.IndexFunc(cells, func(c cell) bool { return c.nodes == focus })].precision = o.FocusPrecision
	}
	shared.Rules, shared.Start, shared.Nodes, shared.ShardGames = rules.Standard, "", 0, 0
	shared.Settings["refit"] = "off"
	if r := o.Refit; r != nil {
		shared.Settings["refit"] = fmt.Sprintf("%d games and %d pairs at %d nodes", r.Games, r.Pairs, r.Nodes)
		maps.Copy(shared.Settings, o.fitSettings().Named())
	}
	return cells, shared, nil
}

func newCell(r rules.Rules, start string, nodes int64, precision float64) cell {
	name := fmt.Sprintf("%s-%d", folderName(r), nodes)
	if start != "startpos" {
		sum := sha256.Sum256([]byte(start))
		name += fmt.Sprintf("-from-%x", sum[:4])
	}
	return cell{name, r, start, nodes, precision}
}

func folderName(r rules.Rules) string { return strings.ReplaceAll(r.String(), ",", "_") }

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
