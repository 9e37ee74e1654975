package diagnose

import (
	"fmt"

	"github.com/onekingshogi/oneking/rules"
)

// The ways in which positions are divided, as indices.
const (
	overall = iota
	byChance
	byPhase
	byMaterial
	byKingRank
	byKingSquare
	numDivisions
)

const (
	chanceBins = 10
	phasePlies = 20
	numPhases  = 6
	// A lead in material is counted in steps, from −maxLeadSteps to +maxLeadSteps.
	leadStep, maxLeadSteps = 1000, 4
)

// groupNames holds the names of each division's groups.
var groupNames = func() (names [numDivisions][]string) {
	add := func(division int, format string, args ...any) {
		names[division] = append(names[division], fmt.Sprintf(format, args...))
	}
	add(overall, "all")
	for i := range chanceBins {
		add(byChance, "%d to %d%%", 100*i/chanceBins, 100*(i+1)/chanceBins)
	}
	for i := range numPhases - 1 {
		add(byPhase, "plies %d to %d", i*phasePlies, (i+1)*phasePlies-1)
	}
	add(byPhase, "plies %d and later", (numPhases-1)*phasePlies)
	for i := -maxLeadSteps; i <= maxLeadSteps; i++ {
		direction, from := "ahead", i*leadStep-leadStep/2
		if i < 0 {
			direction, from = "behind", -i*leadStep-leadStep/2
		}
		switch i {
		case 0:
			add(byMaterial, "within %d", leadStep/2)
		case -maxLeadSteps, maxLeadSteps:
			add(byMaterial, "%s by %d or more", direction, from)
		default:
			add(byMaterial, "%s by %d to %d", direction, from, from+leadStep)
		}
	}
	for rank := range 9 {
		add(byKingRank, "rank %d", rank+1)
	}
	for s := range rules.Square(rules.NumSquares) {
		add(byKingSquare, "%s", s)
	}
	return names
}()

// classify returns a position's group in each division, or −1 where it has none.
func classify(p *rules.Position, ply int, chance float64, lead int) (groups [numDivisions]int) {
	king := p.King()
	if p.Side() == rules.Gote {
		king = rules.NumSquares - 1 - king
	}
	steps := min((max(lead, -lead)+leadStep/2)/leadStep, maxLeadSteps)
	if lead < 0 {
		steps = -steps
	}
	groups = [numDivisions]int{
		byChance: min(int(chance*chanceBins), chanceBins-1), byPhase: min(ply/phasePlies, numPhases-1),
		byMaterial: maxLeadSteps + steps, byKingRank: 9 - king.Rank(), byKingSquare: int(king),
	}
	if ply < 0 {
		groups[byPhase] = -1
	}
	return groups
}

// divisions holds the sums of every group.
type divisions struct {
	sums   [numDivisions][]groupSums
	inGame []*groupSums // those with a position of the current game
}

func newDivisions() *divisions {
	d := new(divisions)
	for i, names := range groupNames {
		d.sums[i] = make([]groupSums, len(names))
	}
	return d
}

func (d *divisions) add(groups [numDivisions]int, values *measures) {
	for division, index := range groups {
		if index < 0 {
			continue
		}
		g := &d.sums[division][index]
		if g.add(values); !g.inGame {
			g.inGame, d.inGame = true, append(d.inGame, g)
		}
	}
}

func (d *divisions) endGame() {
	for _, g := range d.inGame {
		g.endGame()
	}
	d.inGame = d.inGame[:0]
}

func (d *divisions) merge(o *divisions) {
	for division := range d.sums {
		for i := range d.sums[division] {
			d.sums[division][i].merge(&o.sums[division][i])
		}
	}
}

// groups returns those of a division that have a position.
func (d *divisions) groups(division int) []Group {
	groups := []Group{}
	for i, name := range groupNames[division] {
		if g := &d.sums[division][i]; g.positions > 0 {
			groups = append(groups, g.group(name))
		}
	}
	return groups
}
