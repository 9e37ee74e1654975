package study

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

const maxCells = 200

// cell is one combination of rules, start and nodes. Its name and seed depend on
// those alone, so adding or removing other cells does not change its games.
type cell struct {
	name      string
	rules     rules.Rules
	start     start
	nodes     int64
	precision float64 // 0 for a fixed number of games
	// A variation has one of these in place of the study's.
	margin  int
	weights *eval.Weights
}

// check refuses options that cannot make a study.
func (o *Options) check() error {
	starts := max(1, len(o.Starts))
	if o.Setups != nil {
		starts += len(o.Setups.Families) * o.Setups.Played
	}
	switch {
	case len(o.Rules)*len(o.Nodes)*starts > maxCells:
		return input.Errorf("the grid has more than %d cells: split it into several studies", maxCells)
	case o.DepthPairs > 0 && o.Replicas == 0:
		return input.Errorf("depth is measured by replicas, and there are none: give --replicas, or --depth-pairs 0")
	case o.Refit != nil && o.Refit.Generations > 0 && o.Replicas == 0:
		return input.Errorf("refit-generations trains replicas, and there are none: give --replicas, or leave it out")
	case o.Setups != nil && len(o.Rules) > 1:
		return input.Errorf("set-ups are screened under one set of rules, and there are %d: give --rules once, or --config setups", len(o.Rules))
	case o.FocusPrecision != 0 && o.FocusNodes != 0 && !slices.Contains(o.Nodes, o.FocusNodes):
		return input.Errorf("focus-nodes is %d, which is not among the nodes %v: give --focus-nodes one of them", o.FocusNodes, o.Nodes)
	}
	return nil
}

// grid checks the setup of every cell. It returns the cells, without duplicates,
// and the settings that all their datasets share.
func (o *Options) grid() (cells []cell, shared dataset.Spec, err error) {
	for _, r := range o.Rules {
		starts, err := o.starts(r)
		if err != nil {
			return nil, shared, err
		}
		for _, s := range starts {
			if shared, err = o.specOf(r, s); err != nil {
				return nil, shared, fmt.Errorf("from the start %s, under the rules %s: %w", input.Quote(cmp.Or(s.name, usualStart)), r, err)
			}
			if shared.Start != s.position { // a given theory may begin elsewhere
				if s, err = parseStart(shared.Start, r); err != nil {
					return nil, shared, err
				}
			}
			cells = o.withCells(cells, r, s)
		}
	}
	if o.FocusPrecision != 0 {
		focus := cmp.Or(o.FocusNodes, cells[0].nodes)
		cells[slices.IndexFunc(cells, func(c cell) bool { return c.nodes == focus })].precision = o.FocusPrecision
	}
	if o.grows() {
		o.describeTheories(&shared)
	}
	shared.Rules, shared.Start, shared.Nodes, shared.ShardGames = rules.Standard, "", 0, 0
	delete(shared.Settings, "theory-lines") // each start has its own
	shared.Settings["refit"] = "off"
	if r := o.Refit; r != nil {
		shared.Settings["refit"] = fmt.Sprintf(RefitFormat, r.Games, r.Pairs, r.Nodes)
		maps.Copy(shared.Settings, r.Fit.Named())
	}
	if o.Replicas > 0 {
		shared.Settings[GenerationsSetting] = strconv.Itoa(o.Refit.Generations)
	}
	return cells, shared, nil
}

// specOf checks the games of one set of rules and one start at every strength. Sampled
// openings stand in for a theory that is yet to be grown.
func (o *Options) specOf(r rules.Rules, s start) (spec dataset.Spec, err error) {
	opening := o.givenOpening()
	if o.grows() {
		opening.Policy = selfplay.Sampled
	}
	for _, nodes := range o.Nodes {
		job, err := selfplay.NewJob(selfplay.Setup{Rules: r, Start: s.position, Opening: opening, MaxPlies: o.MaxPlies},
			selfplay.Player{Weights: o.Weights, Params: o.Params, Limits: selfplay.Limits{Nodes: nodes}})
		if err != nil {
			return spec, err
		}
		spec = job.Spec()
	}
	return spec, nil
}

// withCells adds a cell for each strength, unless cells has it.
func (o *Options) withCells(cells []cell, r rules.Rules, s start) []cell {
	for _, nodes := range slices.Sorted(slices.Values(o.Nodes)) {
		c := cell{name: fmt.Sprintf("%s-%d%s", folderName(r), nodes, s.suffix()), rules: r, start: s, nodes: nodes, precision: o.precisionAt(nodes)}
		if !slices.ContainsFunc(cells, func(other cell) bool { return other.name == c.name }) {
			cells = append(cells, c)
		}
	}
	return cells
}

func (o *Options) precisionAt(nodes int64) float64 {
	if o.GamesAt[nodes] > 0 {
		return 0
	}
	return o.Precision
}

func folderName(r rules.Rules) string { return strings.ReplaceAll(r.String(), ",", "_") }
