package theory

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"sync"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
)

var (
	folderFlag  = flag.String("theory", "", "the folder of the theory that BenchmarkCalibration and BenchmarkFurtherSearches measure; if not given, the built-in one")
	weightsFlag = flag.String("weights", "", "its weights, if they do not load by the name that it records")
)

// storedTheory opens the theory of -theory.
func storedTheory() *stored { return must(openFolder(cmp.Or(*folderFlag, "shipped"))) }

// earlier returns a theory as it was when it had some number of positions.
func (s *stored) earlier(positions int) *Theory {
	g := &graph{start: s.sound.Start(), index: map[uint64]nodeID{}, refutations: map[nodeID][]rules.Move{}}
	for shard := 0; len(g.nodes) < positions; shard++ {
		for _, r := range s.soundRecords(shard) {
			if len(g.nodes) < positions {
				must(0, g.addRecords([]searchRecord{r}))
			}
		}
	}
	must(0, g.connect())
	return &Theory{s.name, s.manifest, g, sync.OnceValue(func() *ranges { return newRanges(g) })}
}

// coverage counts values, and those that stayed within their ranges.
type coverage struct{ values, held int }

func (c *coverage) add(low, high, later int) {
	if c.values++; low <= later && later <= high {
		c.held++
	}
}

func (c coverage) percent() float64 { return 100 * float64(c.held) / float64(c.values) }

// calibration compares a theory's ranges with the values of a later stage of it. Headline has the moves at
// the start and after its best three. Moved has all moves whose values changed, since most others were not searched again.
func calibration(t, later *Theory, headline, moved *coverage) {
	r := t.ranges()
	each := func(id nodeID, c *coverage, unchangedToo bool) {
		for _, e := range t.graph.nodes[id].edges {
			value, now := t.graph.moveValue(&e), later.graph.moveValue(later.graph.nodes[id].find(e.move))
			if low, high := r.ofMove(&e); !decided(value) && (unchangedToo || now != value) {
				c.add(low, high, now)
			}
		}
	}
	for _, id := range t.graph.headlineNodes(root) {
		each(id, headline, true)
	}
	for id := range t.graph.nodes {
		each(nodeID(id), moved, false)
	}
}

// BenchmarkCalibration gives the share of a theory's values, at each earlier size, that lay within their
// ranges at four times that size. It searches nothing: a theory's files hold its whole growth.
func BenchmarkCalibration(b *testing.B) {
	s := storedTheory()
	var headline, moved coverage
	for b.Loop() {
		headline, moved = coverage{}, coverage{}
		for size := s.sound.Positions() / 4; size >= 60; size /= 2 {
			var h, m coverage
			calibration(s.earlier(size), s.earlier(4*size), &h, &m)
			b.Logf("from %d positions: %.1f%% of %d headline values held, and %.1f%% of the %d that moved", size, h.percent(), h.values, m.percent(), m.values)
			headline, moved = coverage{headline.values + h.values, headline.held + h.held}, coverage{moved.values + m.values, moved.held + m.held}
		}
	}
	b.ReportMetric(headline.percent(), "%headline")
	b.ReportMetric(moved.percent(), "%moved")
}

// BenchmarkFurtherSearches takes each move at a theory's start and after its best three, and makes
// 16 more searches at the end of its line, in a copy. It fails if a value moves by 400, or if over one in ten leave their ranges.
func BenchmarkFurtherSearches(b *testing.B) {
	const searches, limit = 16, 400
	t := storedTheory().sound
	spec := t.Spec()
	o := Options{Rules: spec.Rules, Weights: must(eval.Load(cmp.Or(*weightsFlag, spec.Weights))), Positions: t.Positions() + searches}
	var c coverage
	var most int
	for b.Loop() {
		c, most = coverage{}, 0
		for _, id := range t.graph.headlineNodes(root) {
			g := after(b, t.Start(), t.graph.path(id)...)
			entry, _ := t.Probe(g)
			for _, m := range entry.Moves {
				if t.graph.backingOf(id, t.graph.nodes[id].find(m.Move)).final {
					continue
				}
				o.Out, o.Line = b.TempDir(), after(b, g, m.Line[:m.Support+1]...).String()
				must(0, os.CopyFS(o.Out, os.DirFS(t.Name())))
				further := grown(b, o).graph
				must(0, os.RemoveAll(o.Out))
				now := further.moveValue(further.nodes[id].find(m.Move))
				c.add(m.Low, m.High, now)
				most = max(most, now-m.Value, m.Value-now)
				// A benchmark's log is cut to ten lines.
				fmt.Printf("%v: %+d (%s) is now %+d\n", after(b, g, m.Move), m.Value, RangeText(m.Low, m.High), now)
			}
		}
	}
	b.ReportMetric(c.percent(), "%held")
	b.ReportMetric(float64(most), "largest-change")
	if most >= limit || c.percent() < 90 {
		b.Errorf("%d of %d values held, and one moved by %d: grow the theory further", c.held, c.values, most)
	}
}
