package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/analysis/atlas"
	"github.com/onekingshogi/oneking/analysis/internal/board"
	"github.com/onekingshogi/oneking/analysis/internal/prose"
	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/stats"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/diagram"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// With the diagrams of the most openings that an atlas may have, these keep its page within 10 MB.
const (
	walkBytes = 3_500_000
	// atlasPlies is shared by all the games on the page, at under 200 bytes a ply.
	atlasPlies = 18_000
)

// PublishAtlas writes index.html, atlas.json and openings.csv.
func PublishAtlas(folder *store.Folder, a *atlas.Atlas) error {
	if err := folder.WriteStream(atlas.CSVName, a.WriteCSV); err != nil {
		return err
	}
	p := newAtlasPage(a)
	samples, err := p.samples()
	if err != nil {
		return err
	}
	var featured []string
	for _, o := range a.Openings {
		featured = append(featured, o.Line)
	}
	for _, t := range a.Traps {
		featured = append(featured, lineAfter(t.Line, t.Move))
	}
	data := map[string]any{"samples": samples, "theory": walkOf(a.Theory.Theory, featured, walkBytes)}
	return publish(folder, "atlas", a, p, web.Page{Title: "atlas of the openings", Script: "report", Data: data})
}

// AtlasText returns an atlas's openings and findings as lines for a terminal.
func AtlasText(a *atlas.Atlas) string {
	p, table := newAtlasPage(a), "moves\tSente's value\tSente's score\tname"
	for _, o := range p.Rows {
		score := percent.estimate(o.SenteScore)
		if o.Disagreement != "" {
			score += " !"
		}
		table += fmt.Sprintf("\n%s\t%s\t%s\t%s", o.Moves, rangeText(o.Range), score, o.Name)
	}
	lines := slices.Concat(strings.Split(alignColumns(table), "\n"), []string{
		"", "Values have 90% ranges, and scores 95% intervals. ! marks a disagreement. " + a.NamesNote,
	}, findingLines(p.Describes(), p.Findings()))
	return terminalText(lines)
}

// atlasPage is what templates/atlas.html shows.
type atlasPage struct {
	*atlas.Atlas
	Rows []openingRow
}

type openingRow struct {
	atlas.Opening
	// ID is its place in the atlas, and Sample that of its typical game on the board.
	ID, Sample int
}

func newAtlasPage(a *atlas.Atlas) atlasPage {
	p, sample := atlasPage{Atlas: a}, 0
	for i, o := range a.Openings {
		if p.Rows = append(p.Rows, openingRow{o, i, sample}); o.Typical != nil {
			sample++
		}
	}
	return p
}

func (p atlasPage) Describes() string {
	return fmt.Sprintf("Values come from the theory %s: %s, searched at %s each by the weights %s, under the rules %s. "+
		"The %s follow its lines of good play from %s, and then the weights %s play their best at about %s a move.",
		p.Theory.Name, prose.Plural(p.Theory.Positions, "position"), prose.Plural(p.Theory.Nodes, "node"), p.Theory.Weights, p.Rules,
		prose.Plural(p.Games, "game"), prose.Plural(len(p.Rows), "opening"), p.Weights, prose.Plural(p.Nodes, "node"))
}

func (p atlasPage) Findings() []finding {
	best := p.Rows[0]
	first := finding{Headline: "The theory's best first move is " + best.Moves + ".", Detail: "Its value for Sente is " + rangeText(best.Range)}
	if best.Games > 0 {
		first.Detail += ", and Sente scores " + percent.estimate(best.SenteScore) + " in its games"
	}
	if first.Detail += "."; !best.Checked {
		first = finding{"The theory has not settled the first move.",
			"It prefers " + best.Moves + ", but has not checked the end of the line behind that move's value. Grow it further."}
	}
	return []finding{first, p.agreement()}
}

func (p atlasPage) agreement() finding {
	const most = 5
	var names []string
	tested := 0
	for _, o := range p.Rows {
		if o.Disagreement != "" || o.Games > 0 && !o.SenteScore.Vague() {
			tested++
		}
		if o.Disagreement != "" {
			names = append(names, o.Moves)
		}
	}
	switch among := prose.Plural(tested, "opening"); {
	case tested == 0:
		return finding{"The games are too few to test the theory.", "No opening has games and lines enough for an interval."}
	case names == nil:
		return finding{"The games nowhere contradict the theory.", "That was tested on the " + among + " whose score has an interval."}
	default:
		a := finding{Headline: fmt.Sprintf("The games and the theory disagree on %d of %s.", len(names), among)}
		if 20*len(names) <= tested {
			a.Headline = strings.TrimSuffix(a.Headline, ".") + ", which luck alone may explain."
		}
		if len(names) > most {
			names = append(names[:most], fmt.Sprintf("%d more", len(names)-most))
		}
		a.Detail = "See " + prose.List(names) + ". Luck may do this to one opening in twenty, and more --games will show whether it lasts."
		return a
	}
}

// openingGroup is one list of the page.
type openingGroup struct {
	Title string
	Rows  []openingRow
}

// Groups are the first moves, and then the replies and branches of each that has any.
func (p atlasPage) Groups() []openingGroup {
	groups := []openingGroup{{Title: "First moves"}}
	for i, o := range p.Rows {
		if o.Ply == 1 {
			groups[0].Rows = append(groups[0].Rows, o)
			continue
		}
		if before := p.Rows[i-1]; before.Ply == 1 {
			groups = append(groups, openingGroup{Title: "Replies to " + before.Moves + ", and their branches"})
		}
		groups[len(groups)-1].Rows = append(groups[len(groups)-1].Rows, o)
	}
	return groups
}

// MoveList lets the page keep each move on one line.
func (o openingRow) MoveList() []string { return strings.Fields(o.Moves) }

// Chance is the theory's value and range as winning chances.
func (o openingRow) Chance() stats.Estimate {
	return stats.Estimate{Value: eval.WinningChance(o.Value), Low: eval.WinningChance(o.Low), High: eval.WinningChance(o.High)}
}

// Bars are the theory's winning chance and the games' score, on the whole scale.
func (o openingRow) Bars() (bars [2]*errorBar) {
	scale := barScale{axis{low: 0, high: 1, from: 4, to: 96}, 0.5}
	if bars[0] = scale.Bar(o.Chance()); !o.SenteScore.Vague() {
		bars[1] = scale.Bar(o.SenteScore)
	}
	return bars
}

func (o openingRow) Diagram() template.HTML {
	return template.HTML(diagram.SVG(o.Game.Position(), diagram.Options{LastMove: o.Game.Moves()[o.Game.Plies()-1]}))
}

// BestPlay writes the beginning of the main line.
func (o openingRow) BestPlay() string {
	return shortLine(o.Line, o.Game.Start().Rules(), o.MainLine)
}

// atlasTrap is a trap with its moves in the board's notation.
type atlasTrap struct {
	atlas.Trap
	Before, Name, After, BestName string
}

// TrapsFor lists the traps into which one side may fall.
func (p atlasPage) TrapsFor(side string) (rows []atlasTrap) {
	for _, t := range p.Traps {
		if t.Side == side {
			rows = append(rows, atlasTrap{
				t, prose.Line(t.Line, p.Rules), prose.Moves(t.Line, p.Rules, t.Move),
				shortLine(lineAfter(t.Line, t.Move), p.Rules, t.Refutation), prose.Moves(t.Line, p.Rules, t.Best),
			})
		}
	}
	return rows
}

// Falls is the fall rate, which so few searches give only in whole per cent.
func (t atlasTrap) Falls() string { return prose.Decimal(100*t.FallRate, 0) + "%" }

// Position is the one after the mistake.
func (t atlasTrap) Position() string { return lineAfter(t.Line, t.Move) }

func (atlasPage) Sides() []string { return []string{rules.Sente.String(), rules.Gote.String()} }

func (atlasPage) Method() string {
	return fmt.Sprintf("A first move is playable if it gives away less than %d, and so is a reply. Good play branches where several moves give away less than %d.",
		atlas.PlayableLoss, atlas.BranchLoss)
}

func (atlasPage) FallMethod() string {
	return fmt.Sprintf("%d searches, of %s to %s nodes,", theory.FallSearches, prose.Count(theory.FallMinNodes), prose.Count(theory.FallMaxNodes))
}

// samples are the typical games, each of which opens at the end of its opening.
func (p atlasPage) samples() (samples []sample, err error) {
	shown := slices.DeleteFunc(slices.Clone(p.Rows), func(o openingRow) bool { return o.Typical == nil })
	samples = make([]sample, len(shown))
	for i, o := range shown {
		samples[i] = sample{Title: o.Moves, Ply: o.Game.Plies()}
		if o.Name != o.Moves {
			samples[i].Title += ": " + o.Name
		}
		if samples[i].Game, err = board.GameOf(*o.Typical, p.Rules, atlasPlies/len(shown)); err != nil {
			return nil, err
		}
	}
	return samples, nil
}
