package spsa

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/statefile"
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

var format = statefile.Format{Name: "oneking-spsa", Version: 1}

// state is all that a run needs to resume, since the walk follows from the seed and the results.
type state struct {
	Spec dataset.Spec `json:"spec"`
	// Results has a digit for each pair: its first side's half points.
	Results string `json:"results"`
}

// open begins the walk, and loads the results of an earlier run with the same settings.
func (r *run) open(tuned []Parameter) (*selfplay.Job, error) {
	stored := state{Spec: dataset.Spec{Seed: selfplay.DrawSeed()}}
	found, err := format.Load(r.Out, &stored)
	if err != nil {
		return nil, err
	}
	seed := *cmp.Or(r.Seed, &stored.Spec.Seed)
	games, err := r.job(seed)
	if err != nil {
		return nil, err
	}
	r.spec, r.results = r.describe(games, tuned), []byte(stored.Results)
	if differences := stored.Spec.Differences(r.spec); found && len(differences) > 0 {
		return nil, input.Errorf("%s was made with other settings: %s; go on with the same settings, or choose another folder. "+
			"To tune on from its values, give its parameters file as --params", r.Out, strings.Join(differences, "; "))
	}
	if len(r.results) > r.Pairs || slices.ContainsFunc(r.results, func(b byte) bool { return !validResult(b) }) {
		return nil, input.Errorf("%s is damaged: its results are not those of %d pairs", filepath.Join(r.Out, statefile.Name), r.Pairs)
	}
	r.walk = newWalk(seed, r.Pairs, r.Rate, r.Params, tuned)
	return games, nil
}

// describe returns all that decides the run.
func (o *Options) describe(games *selfplay.Job, tuned []Parameter) dataset.Spec {
	spec := games.Spec()
	spec.Weights = spec.Weights[:1]
	maps.Copy(spec.Settings, map[string]string{
		"pairs": fmt.Sprint(o.Pairs), "step": fmt.Sprint(o.Step), "rate": fmt.Sprintf("%.6g", o.Rate), "lag": fmt.Sprint(o.Lag),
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
	result.File, r.saved = filepath.Join(r.Out, partialName), time.Now()
	if err := format.Save(r.Out, state{r.spec, string(r.results)}); err != nil {
		return result, err
	}
	if result.Pairs == result.Total {
		if err := os.Remove(result.File); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return result, store.Explain(result.File, err)
		}
		result.File = filepath.Join(r.Out, tunedName)
	}
	heading := fmt.Appendf(nil, "# Tuned by %d pairs at %s, under the rules %v.\n", result.Pairs, result.Limits, result.Rules)
	if err := store.WriteFile(result.File, append(heading, params.Format(values)...)); err != nil || r.Publish == nil {
		return result, err
	}
	return result, r.Publish(result)
}
