package theory

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

func repertoireOf(t *testing.T, theory *Theory, o ExportOptions, limit int) (r *record.Record, warning string) {
	t.Helper()
	var out bytes.Buffer
	o.OnWarning = func(text string) { warning = text }
	if err := theory.writeRepertoire(&out, o, limit); err != nil {
		t.Fatal(err)
	}
	return must(record.Parse("repertoire", out.Bytes(), rules.Standard)), warning
}

func TestARepertoireAnswersEveryGoodOrTemptingReply(t *testing.T) {
	theory := must(openFolder("shipped")).earlier(600)
	for side := range rules.Color(2) {
		r, warning := repertoireOf(t, theory, ExportOptions{Side: &side}, record.BoardMoves)
		answered := map[nodeID]bool{}
		var transposed []nodeID
		var check func(at *record.Node, g *rules.Game)
		check = func(at *record.Node, g *rules.Game) {
			entry, found := theory.Probe(g)
			id, _ := theory.find(g)
			switch {
			case !found:
				return
			case g.Position().Side() == side:
				if len(at.Children) != 1 || at.Children[0].Move != entry.Moves[0].Move {
					t.Fatalf("%v: %v has %d moves, or not the best", g, side, len(at.Children))
				}
			case strings.HasPrefix(at.Comment, "Transposes"):
				transposed = append(transposed, id)
			default:
				answered[id] = true
				for _, m := range entry.Moves {
					reply := at.Child(m.Move)
					wanted := m.Value >= entry.Value-DefaultMargin || m.Move == theory.graph.nodes[id].shallow
					if wanted && len(m.Line) > 1 && (reply == nil || reply.Child(m.Line[1]) == nil) || reply != nil && !strings.HasPrefix(reply.Comment, ValueText(-m.Value)) {
						t.Fatalf("%v: %+v is written as %+v", g, m, reply)
					}
				}
			}
			for _, child := range at.Children {
				check(child, after(t, g, child.Move))
			}
		}
		check(&r.Root, theory.Start())
		if warning != "" || len(answered) < 10 || slices.ContainsFunc(transposed, func(id nodeID) bool { return !answered[id] }) {
			t.Errorf("%v: %d turns are answered, and not all of the transpositions %v; %s", side, len(answered), transposed, warning)
		}
	}
}

func TestARepertoireIsCutToItsLimitWithAWarning(t *testing.T) {
	theory := must(openFolder("shipped")).earlier(600)
	for _, o := range []ExportOptions{{Margin: 2000}, {Margin: 2000, Side: new(rules.Gote)}} {
		whole, _ := repertoireOf(t, theory, o, record.BoardMoves)
		limit := countMoves(&whole.Root) * 3 / 4
		cut, warning := repertoireOf(t, theory, o, limit)
		if moves := countMoves(&cut.Root); moves > limit || moves < limit*3/4 || !strings.Contains(warning, "the board holds") {
			t.Errorf("%d moves within the limit of %d, with the warning %q", moves, limit, warning)
		}
	}
}
