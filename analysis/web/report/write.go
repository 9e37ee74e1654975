package report

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/onekingshogi/oneking/analysis"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

// PageName is the name of the page in a report's or a study's folder.
const PageName = "index.html"

const defaultMinGames = 3

// Options says what a report holds beside the summary.
type Options struct {
	// History is the training run behind the games, if there was one.
	History []Generation
	// MinGames is how many games must reach a position for the opening tables to
	// list it; 0 means 3. The start is always listed.
	MinGames int
	// Study is the address of the study that the games are a cell of, to link back
	// to, and StartName is the name that it gives their start.
	Study, StartName string
}

// outputs are the files of a balance report.
var outputs = []string{PageName, "report.json", "openings.csv", "openings.arrow"}

// Check refuses a folder that Write would refuse, and changes nothing. Call it before the work.
func Check(dir string) error { return store.Check(dir, "report", outputs...) }

// Write puts index.html, report.json, openings.csv and openings.arrow in dir, which must
// be new, empty or an earlier report's, unedited. The summary must have its Tree.
func Write(dir string, s *analysis.Summary, o Options) (err error) {
	folder, err := store.Claim(dir, "report", outputs...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, folder.Unlock()) }()
	table := s.Tree.Table(min(cmp.Or(o.MinGames, defaultMinGames), s.Tree.Root().Games))
	if err := folder.WriteStream("openings.csv", table.WriteCSV); err != nil {
		return err
	}
	if err := folder.WriteStream("openings.arrow", table.WriteArrow); err != nil {
		return err
	}
	numbers := struct {
		*analysis.Summary
		Generations []Generation    `json:"generations,omitempty"`
		Gain        *stats.Estimate `json:"training_gain,omitempty"`
	}{Summary: s, Generations: o.History}
	if len(o.History) > 0 {
		numbers.Gain = new(Gain(o.History))
	}
	var boards explorerData
	if boards.Tree, err = excerptOf(s.Tree, s.FirstMoves.Line, treeBytes); err != nil {
		return err
	}
	if boards.Samples, err = samplesOf(s, sampleBytes); err != nil {
		return err
	}
	return publish(folder, "report", numbers, page{s, o}, web.Page{Title: "balance under " + s.Rules.String(), Script: "report", Data: boards})
}

// publish writes numbers to NAME.json, and the page. Its body is the template NAME.html, filled from view.
func publish(folder *store.Folder, name string, numbers, view any, shell web.Page) error {
	var body strings.Builder
	if err := templates().ExecuteTemplate(&body, name+".html", view); err != nil {
		return err
	}
	shell.Body, shell.Style = template.HTML(body.String()), template.CSS(style)
	err := folder.WriteStream(name+".json", func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", " ")
		return encoder.Encode(numbers)
	})
	if err != nil {
		return err
	}
	return folder.WriteStream(PageName, shell.Write)
}

//go:embed templates/style.css
var style string

//go:embed templates/*.html
var templateFiles embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"conditionsLine": conditionsLine, "bestMoves": bestMoves, "measures": measures, "ruleNotes": ruleNotes, "strength": strength,
		"kingTimes": kingTimes, "kingMates": kingMates, "fairest": fairest, "moveNoun": moveNoun, "theoryVerdict": theoryVerdict,
		"trapRows": trapRows, "histogram": histogram, "diagram": startDiagram, "startMoves": startMoves, "startName": startName,
		"count": prose.Count[int], "plural": prose.Plural[int], "title": prose.Capital, "words": words, "endingName": endingName, "withCode": withCode, "range90": rangeFigure,
		// These make an estimate into what the template "figure" takes.
		"percent": percent.figure, "points": points.figure, "elo": elo.figure, "tenths": tenths.figure, "eloFigure": eloFigure,
		"change": unit{scale: 1, digits: 1, signed: true}.figure,
		// These write a plain number.
		"share": percent.value, "roundedShare": percent.number, "decimal": tenths.number, "value": engineScore,
		"chance": prose.Chance,
		"nodes":  func(n int64) string { return prose.Plural(n, "node") },
		"moves":  func(position string, r rules.Rules, moves []string) string { return prose.Moves(position, r, moves...) },
		"marker": func(style int) string { return markers[style] },
	}).ParseFS(templateFiles, "templates/*.html"))
})
