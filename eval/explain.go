package eval

import (
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
)

// Part is a share of a position's value.
type Part struct {
	Name  string `json:"name"`
	Value int    `json:"value"`
	// Features divides a linear group further. Those worth 0 are left out.
	Features []Part `json:"features,omitempty"`
}

// Explain divides p's value among the groups of features. The parts add up to
// what Evaluate returns, unless that is cut off at MaxScore. A network is no
// sum, so its parts are what each group of inputs adds to those before it.
func (w *Weights) Explain(p *rules.Position) []Part {
	if w.network != nil {
		return w.network.explain(p)
	}
	var counts [NumFeatures]int
	for _, term := range AppendTerms(nil, p) {
		counts[term.Feature] += int(term.Count)
	}
	var parts []Part
	for feature, count := range counts {
		if group, _, _ := strings.Cut(FeatureName(feature), "."); feature == 0 || group != parts[len(parts)-1].Name {
			parts = append(parts, Part{Name: group})
		}
		if value := count * int(w.linear.values[feature]); value != 0 {
			part := &parts[len(parts)-1]
			part.Value += value
			part.Features = append(part.Features, Part{Name: FeatureName(feature), Value: value})
		}
	}
	return parts
}

func (n *network) explain(p *rules.Position) []Part {
	var l rowList
	kept := l.setAllRows(p, n.attacks)
	below := func(end uint16, rows []uint16) []uint16 {
		return slices.DeleteFunc(slices.Clone(rows), func(row uint16) bool { return row >= end })
	}

	var parts []Part
	before := 0
	for _, group := range []struct {
		name string
		end  uint16
	}{
		{"tempo", 0}, {"board", handRows}, {"hand", relativeRows}, {"relative", kingRows}, {"king", neighbourRows},
		{"neighbour", escapeRows}, {"escapes", counterRows}, {"counter_checks", dropCheckRows}, {"drop_check", areaRows},
		{"area", threatRows}, {"threats", NetInputs},
	} {
		if int(group.end) > numInputs(n.attacks) || n.attacks && group.end == escapeRows {
			continue // the network has no such inputs
		}
		value := n.valueOf(p.Side(), below(group.end, l.rows[:kept]), below(group.end, l.rows[kept:l.n]))
		parts, before = append(parts, Part{Name: group.name, Value: value - before}), value
	}
	return parts
}
