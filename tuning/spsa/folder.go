package spsa

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
)

// The parameters files of a finished run, and of one that is not.
const (
	tunedName   = "tuned" + params.Extension
	partialName = "partial" + params.Extension
)

const resultName = "spsa.json"

var outputs = []string{tunedName, partialName, resultName, "index.html"}

var format = store.Format{Name: "oneking-spsa", Version: 1}

// state is all that a run needs to resume, since the walk follows from the seed and the results.
type state struct {
	Spec dataset.Spec `json:"spec"`
	// Results has a digit for each pair: its first side's half points.
	Results string `json:"results"`
	// Parameters are those that the run began with, since another engine may have others.
	// Older folders have them only in their result.
	Parameters []Parameter `json:"parameters,omitempty"`
}

// RecordedSpec returns the settings of the run in dir, if one can be read there.
func RecordedSpec(dir string) (spec dataset.Spec, found bool) {
	var stored state
	found, _ = format.Read(dir, &stored) // Run reports the error
	return stored.Spec, found && len(stored.Spec.Weights) == 1
}

func rateText(rate float64) string { return fmt.Sprintf("%.6g", rate) }

// open begins the walk, and loads the results of an earlier run with the same settings.
func (r *run) open(tuned []Parameter) (*selfplay.Job, error) {
	var stored state
	found, err := r.folder.Resume(format, &stored)
	if err != nil {
		return nil, err
	}
	if found {
		r.Setup = r.Resume(stored.Spec)
	}
	games, err := r.job()
	if err != nil {
		return nil, err
	}
	r.spec, r.results = r.describe(games, tuned), []byte(stored.Results)
	if len(r.results) > 0 && stored.Parameters == nil && stored.Spec.Engine != r.spec.Engine {
		stored.Parameters = publishedParameters(r.folder)
	}
	if len(r.results) > 0 && stored.Parameters != nil {
		if stored.Spec.Engine != r.spec.Engine && len(r.results) < r.Pairs {
			r.Warnf("%s was begun by another version of the engine, and this one plays its remaining pairs", r.Out)
		}
		tuned, stored.Spec.Engine = stored.Parameters, r.spec.Engine
	}
	if err := store.RefuseDifferences(r.Out, stored.Spec.Differences(r.spec)); len(r.results) > 0 && err != nil {
		return nil, fmt.Errorf("%w. To tune on from its values, give its parameters file as --params", err)
	}
	if len(r.results) > r.Pairs || slices.ContainsFunc(r.results, func(b byte) bool { return b < '0' || b > '4' }) {
		return nil, input.Errorf("%s is damaged: its results are not those of %d pairs", format.Path(r.Out), r.Pairs)
	}
	r.began, r.walk = tuned, newWalk(r.spec.Seed, r.Pairs, r.Rate, r.Params, slices.Clone(tuned))
	return games, nil
}

// publishedParameters returns the parameters of a folder's last result, as they began, or nil.
func publishedParameters(folder *store.Folder) []Parameter {
	var result struct{ Parameters []Parameter }
	text, _ := input.ReadFile(folder.Path(resultName), 64<<20)
	if json.Unmarshal(text, &result) != nil {
		return nil
	}
	for i := range result.Parameters {
		result.Parameters[i].Path = nil
	}
	return result.Parameters
}

// describe returns all that decides the run.
func (o *Options) describe(games *selfplay.Job, tuned []Parameter) dataset.Spec {
	spec := games.Spec()
	spec.Weights = spec.Weights[:1]
	maps.Copy(spec.Settings, map[string]string{
		"pairs": fmt.Sprint(o.Pairs), "step": fmt.Sprint(o.Step), "rate": rateText(o.Rate), "lag": fmt.Sprint(o.Lag),
	})
	if len(o.Only) > 0 {
		var names []string
		for _, p := range tuned {
			names = append(names, p.Name)
		}
		spec.Settings["only"] = strings.Join(names, ",")
	}
	return spec
}

// save writes the state, and then what follows from it.
func (r *run) save() (Result, error) {
	result, values := r.result()
	name := partialName
	if result.Pairs == result.Total {
		name = tunedName
	}
	result.File, r.saved = r.folder.Path(name), time.Now()
	if err := format.Save(r.Out, state{r.spec, string(r.results), r.began}); err != nil {
		return result, err
	}
	// The values of a finished run never change, so a file of them is never written twice.
	if _, err := os.Stat(result.File); err != nil || name == partialName {
		heading := fmt.Appendf(nil, "# Tuned by %d pairs at %s, under the rules %v.\n", result.Pairs, result.Limits, result.Rules)
		if err := r.folder.WriteFile(name, append(heading, params.Format(values)...)); err != nil {
			return result, err
		}
	}
	if name == tunedName {
		if err := r.folder.Remove(partialName); err != nil {
			return result, err
		}
	}
	if r.Publish == nil {
		return result, nil
	}
	return result, r.Publish(r.folder, result)
}
