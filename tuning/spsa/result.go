package spsa

import (
	"fmt"
	"math"
	"slices"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/match"
)

// Result is the state of a run.
type Result struct {
	// File is the parameters file that holds the values.
	File string `json:"file"`
	// Pairs counts those played, and Total those of the whole run.
	Pairs int `json:"pairs"`
	Total int `json:"total"`
	// Results counts the pairs by the points of their first side.
	Results    match.Counts `json:"results"`
	Parameters []Parameter  `json:"parameters"`
	// PathPairs holds the count of pairs at each point of a path.
	PathPairs []int `json:"path_pairs"`
	// PathChance holds Parameter.Chance at each point, in steps.
	PathChance []float64   `json:"path_chance"`
	Weights    string      `json:"weights"`
	Limits     string      `json:"limits"`
	Rate       float64     `json:"rate"`
	Rules      rules.Rules `json:"rules"`
	Seed       uint64      `json:"seed"`
	// Notes are sentences on how to read the figures.
	Notes []string `json:"notes,omitempty"`
}

// Parameter is one that is tuned.
type Parameter struct {
	Name    string `json:"name"`
	Start   int    `json:"start"`
	Value   int    `json:"value"`
	Default int    `json:"default"`
	Min     int    `json:"min"`
	Max     int    `json:"max"`
	// Step is the perturbation at the end of the run.
	Step float64 `json:"step"`
	// Chance is the distance from its start within which a parameter that has no
	// effect on play ends 95 runs in 100.
	Chance float64   `json:"chance"`
	Path   []float64 `json:"path"`
}

// Moved reports whether the value is further from its start than Chance.
func (p Parameter) Moved() bool { return math.Abs(p.Path[len(p.Path)-1]-float64(p.Start)) > p.Chance }

// result returns the state of the run, and all parameters with the tuned values in place.
func (r *run) result() (Result, engine.Params) {
	// The last point goes on a copy, so that the paths do not depend on when a run was saved.
	w := *r.walk
	w.tuned, w.recorded, w.chance = slices.Clone(w.tuned), slices.Clone(w.recorded), slices.Clone(w.chance)
	for i := range w.tuned {
		w.tuned[i].Path = slices.Clone(w.tuned[i].Path)
	}
	w.record()
	result, values := Result{
		Pairs: w.done, Total: w.pairs, Parameters: w.tuned, PathPairs: w.recorded, PathChance: w.chance,
		Weights: r.player().Name(), Limits: r.Limits.String(), Rate: w.rate, Rules: r.Rules, Seed: w.seed,
	}, w.start
	for _, digit := range r.results {
		result.Results[digit-'0']++
	}
	if w.done < w.pairs {
		result.Notes = append(result.Notes, fmt.Sprintf("The run is unfinished, at %d of %d pairs.", w.done, w.pairs))
	}
	if w.done > 0 && result.Results[2] == int64(w.done) {
		result.Notes = append(result.Notes, "Every pair was level, so nothing moved: these parameters may have no effect at these limits.")
	}
	for _, p := range w.tuned {
		_ = values.Set(p.Name, p.Value) // the walk stays within the range
		if p.Value != p.Start && (p.Value == p.Min || p.Value == p.Max) {
			result.Notes = append(result.Notes, fmt.Sprintf("%s is at the end of its range.", p.Name))
		}
	}
	return result, values
}
