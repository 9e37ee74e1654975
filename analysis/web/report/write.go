package report

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

// PageName is the name of the page in a report's or a study's folder.
const PageName = "index.html"

// DefaultMinGames is how many games must reach a position for the opening tables
// to list it, unless told.
const DefaultMinGames = 3

// Options says what a report holds beside the summary.
type Options struct {
	// History is the training run behind the games, if there was one.
	History []Generation
	// MinGames is how many games must reach a position for the opening tables to
	// list it; 0 means DefaultMinGames. The start is always listed.
	MinGames int
	// Study is the address of the study that the games are a cell of, to link back
	// to, and StartName is the name that it gives their start.
	Study, StartName string
}

// Write puts index.html, report.json, openings.csv and openings.arrow in dir,
// which must be new, empty or an earlier report's. The summary must have its Tree.
func Write(dir string, s *analysis.Summary, o Options) (err error) {
	folder, err := store.Claim(dir, "report")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	table := s.Tree.Table(min(cmp.Or(o.MinGames, DefaultMinGames), s.Tree.Root().Games))
	p := page{Summary: s, Study: o.Study, StartName: o.StartName}
	if len(o.History) > 0 {
		p.Training = &training{o.History}
	}
	numbers := struct {
		*analysis.Summary
		Generations []Generation    `json:"generations,omitempty"`
		Gain        *stats.Estimate `json:"training_gain,omitempty"`
	}{Summary: s, Generations: o.History}
	if len(o.History) > 0 {
		numbers.Gain = new(Gain(o.History))
	}
	return writeFiles(dir, file{"openings.csv", table.WriteCSV}, file{"openings.arrow", table.WriteArrow},
		jsonFile("report.json", numbers), pageFile("report.html", p))
}

type file struct {
	name string
	fill func(io.Writer) error
}

func writeFiles(dir string, files ...file) error {
	for _, f := range files {
		if err := store.WriteStream(filepath.Join(dir, f.name), f.fill); err != nil {
			return err
		}
	}
	return nil
}

func jsonFile(name string, value any) file {
	return file{name, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(value)
	}}
}

func pageFile(name string, data any) file {
	return file{PageName, func(w io.Writer) error { return templates().ExecuteTemplate(w, name, data) }}
}

//go:embed templates
var templateFiles embed.FS

// figure is an estimate as text, for the template of that name.
type figure struct{ Value, Interval string }

func figureOf(unit string, e stats.Estimate) figure {
	return figure{units[unit].fitted(e.Value).number(e.Value), units[unit].interval(e)}
}

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"conditionsLine": conditionsLine, "bestMoves": bestMoves, "measures": measures, "ruleNotes": ruleNotes, "strength": strength,
		"kingTimes": kingTimes, "kingMates": kingMates, "fairest": fairest, "moveNoun": moveNoun, "theoryVerdict": theoryVerdict,
		"count": count, "plural": plural, "words": words, "engineScore": engineScore, "join": strings.Join, "figure": figureOf,
		"title": capital, "diagram": diagramOf, "startMoves": startMoves, "startName": startName,
		"moves":  func(position string, r rules.Rules, moves []string) string { return prose.Moves(position, r, moves...) },
		"value":  func(score int) string { return engineScore(&score) },
		"chance": func(score int) string { return percent.number(analysis.WinningChance(score)) },
		"number": func(unit string, x float64) string { return units[unit].fitted(x).number(x) },
		"marker": func(style int) string { return markers[style] },
	}).ParseFS(templateFiles, "templates/*.html", "templates/*.css"))
})
