package study

import (
	"fmt"
	"slices"
	"strings"
)

// warnOfEngines says which engine played which cells, if there was more than one.
func (r *run) warnOfEngines() {
	var engines, parts []string
	cells := map[string][]string{}
	all := slices.Clone(r.result.Cells)
	for _, v := range r.result.Sensitivity {
		all = append(all, v.Cell)
	}
	add := func(engine, name string) {
		if !slices.Contains(engines, engine) {
			engines = append(engines, engine)
		}
		if !slices.Contains(cells[engine], name) {
			cells[engine] = append(cells[engine], name)
		}
	}
	for _, c := range all {
		if c.Replicas == nil {
			add(c.Engine, c.Name)
		}
		for _, played := range c.Replicas {
			add(played.Engine, c.Name)
		}
	}
	if len(engines) < 2 {
		return
	}
	for _, engine := range engines {
		parts = append(parts, fmt.Sprintf("%s played %s", engine, strings.Join(cells[engine], ", ")))
	}
	r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(
		"The cells were played by %d versions of the engine: %s. A difference between two versions' cells may come from the engine. "+
			"To have a cell played again by this version, move its folder out of cells/ and run the study again.",
		len(engines), strings.Join(parts, "; ")))
}

// gatherWarnings suggests a refit for rules that the weights were not trained
// under, and copies each of the cells' warnings to the study once.
func (r *run) gatherWarnings() {
	var foreign, texts []string
	cells := map[string][]string{}
	for _, c := range r.result.Cells {
		var said []string
		if name := c.Rules.String(); r.Refit == nil && r.Weights.Warning(c.Rules) != "" {
			if said = c.WeightsWarnings(); !slices.Contains(foreign, name) {
				foreign = append(foreign, name)
			}
		}
		label := c.Name
		if c.StartName != "" {
			label += " (" + c.StartName + ")"
		}
		for _, text := range c.Warnings {
			if cells[text] = append(cells[text], label); len(cells[text]) == 1 && !slices.Contains(said, text) {
				texts = append(texts, text)
			}
		}
	}
	if r.Replicas == 1 && r.Precision == 0 {
		r.result.Warnings = append(r.result.Warnings, "One replica has no spread, so the intervals cover only its games. Give --replicas 4 or more.")
	}
	if len(foreign) > 0 {
		r.result.Warnings = append(r.result.Warnings, fmt.Sprintf(
			"The weights %s were trained under other rules than %s, and may misjudge them. A study with replicas, or with --refit, fits them again for each set of rules.",
			r.Weights.Name(), strings.Join(foreign, "; ")))
	}
	for _, text := range texts {
		if len(cells[text]) < len(r.result.Cells) {
			text = strings.Join(cells[text], ", ") + ": " + text
		}
		r.result.Warnings = append(r.result.Warnings, text)
	}
}
