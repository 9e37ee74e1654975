package review

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/work"
)

func reviewOf(t *testing.T, text string, workers int) (*Review, *record.Record) {
	t.Helper()
	rec, err := record.Parse("game", []byte(text), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	g, _ := rec.Game()
	r, err := Game(t.Context(), g, options(t, 3000, workers))
	if err != nil {
		t.Fatal(err)
	}
	return r, rec
}

// In mateInThree G*3b wins, and after G*1a Gote takes the gold and has all the other pieces.
const mateInThree = "sfen 7K1/9/6P2/8P/9/9/9/9/9 b 2G2r2b4s4n 1 moves "

func TestAMissedWinIsABlunder(t *testing.T) {
	r, _ := reviewOf(t, mateInThree+"G*1a 2a1a", 1)
	m := r.Moves[0]
	if m.Mark != blunder || m.MissedWin != 3 || m.Best != "G*3b" || m.Score != engine.Mate-3 || m.Loss < 0.5 || !strings.Contains(m.Comment, "won by force in 3 plies") {
		t.Errorf("got %+v", m)
	}
	if p := r.Players; p[0].Blunders != 1 || p[0].MissedWins != 1 || p[1].MissedWins != 0 || r.LeftTheory != nil {
		t.Errorf("got %+v", r)
	}
}

func TestAWinThatIsKeptLosesNothing(t *testing.T) {
	r, _ := reviewOf(t, mateInThree+"G*3b 2a1a G*2b", 1)
	for _, m := range r.Moves {
		if m.Loss != 0 || m.Comment != "" {
			t.Errorf("got %+v", m)
		}
	}
	if want := []int{engine.Mate - 3, engine.Mate - 2, engine.Mate - 1, engine.Mate}; !reflect.DeepEqual(r.Graph, want) {
		t.Errorf("the graph is %v, want %v", r.Graph, want)
	}
}

func TestTheTheorysLineIsSound(t *testing.T) {
	th, err := theory.Builtin()
	if err != nil {
		t.Fatal(err)
	}
	g := th.Start()
	entry, _ := th.Probe(g)
	// Follow the main line until a player may push a lance out of the theory.
	plies, exit := 0, rules.NoMove
	for exit == rules.NoMove {
		_ = g.Play(entry.Moves[0].Line[plies])
		plies++
		for _, m := range g.Position().LegalMoves() {
			next := g.Clone()
			_ = next.Play(m)
			if _, found := th.Probe(next); !found && g.Position().MovedPiece(m).Kind() == rules.Lance {
				exit = m
			}
		}
	}
	r, _ := reviewOf(t, g.String()+" "+exit.String(), 1)
	for _, m := range r.Moves[:plies] {
		if !m.Theory || m.Loss != 0 || m.Best != m.Move {
			t.Errorf("got %+v", m)
		}
	}
	if r.LeftTheory == nil || *r.LeftTheory != plies || !strings.Contains(r.Moves[plies].Comment, "leaves the theory") {
		t.Errorf("got %+v", r.Moves[plies])
	}
	if other, _ := reviewOf(t, r.Position, 3); !reflect.DeepEqual(r, other) {
		t.Errorf("three workers give %+v, and one %+v", other, r)
	}
}

func TestOnlyCheckedValuesOfTheTheoryGiveAMark(t *testing.T) {
	o := options(t, 200, 1)
	var err error
	// With only its first search, a theory has checked nothing.
	if o.Theory, _, err = theory.Grow(t.Context(), theory.Options{Out: t.TempDir(), Weights: o.Weights, Nodes: 2000, Positions: 1}); err != nil {
		t.Fatal(err)
	}
	entry, _ := o.Theory.Probe(o.Theory.Start())
	best, worst := entry.Moves[0], entry.Moves[len(entry.Moves)-1]
	if markOf(lossOf(best.Value, worst.Value)) == "" {
		t.Fatalf("the values give %+v no mark", worst)
	}
	for _, m := range []theory.Move{best, worst} {
		g := o.Theory.Start()
		_ = g.Play(m.Move)
		if r, err := Game(t.Context(), g, o); err != nil || r.Moves[0].Theory != (m.Move == best.Move) {
			t.Errorf("%v: got %+v, %v", m.Move, r, err)
		}
	}
}

func TestAPlayersNameStaysText(t *testing.T) {
	r, rec := reviewOf(t, `[Sente "</script><b>"] P-2f`, 1)
	folder, err := Claim(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = folder.Unlock() }()
	if err := r.Write(folder, rec); err != nil {
		t.Fatal(err)
	}
	if page, _ := os.ReadFile(folder.Path(PageName)); len(page) == 0 || strings.Contains(string(page), "</script><b>") {
		t.Error("the page is missing, or has a name as markup")
	}
}

func TestAGameNeedsAMove(t *testing.T) {
	if _, err := Game(t.Context(), rules.NewGame(rules.Start(rules.Standard)), Options{}); !input.IsBad(err) {
		t.Errorf("got %v", err)
	}
}

func options(t *testing.T, nodes int64, workers int) Options {
	t.Helper()
	weights, err := eval.Load("nnue2")
	builtin, theoryErr := theory.Builtin()
	if err != nil || theoryErr != nil {
		t.Fatal(err, theoryErr)
	}
	return Options{Weights: weights, Theory: builtin, Nodes: nodes, Host: work.Host{Workers: workers}}
}
