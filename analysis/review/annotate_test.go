package review

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// verdicts returns a review of the moves whose last has a mark and a better line, if those are given.
func verdicts(moves string, mark Mark, better string) *Review {
	r := &Review{}
	for _, move := range strings.Fields(moves) {
		r.Moves = append(r.Moves, Move{Move: move})
	}
	if last := &r.Moves[len(r.Moves)-1]; mark != "" {
		last.Mark, last.Line, last.Comment = mark, strings.Fields(better), "This leaves the theory."
	}
	return r
}

func parsed(t *testing.T, text string) *record.Record {
	t.Helper()
	rec, err := record.Parse("game", []byte(text), rules.Standard)
	if err != nil {
		t.Fatal(err)
	}
	return rec
}

// annotated returns the moves of the record's text after a review, on one line.
func annotated(t *testing.T, text string, r *Review) string {
	t.Helper()
	rec := parsed(t, text)
	r.Annotate(rec)
	saved, err := rec.Encode()
	if err != nil {
		t.Fatal(err)
	}
	_, moves, _ := strings.Cut(string(saved), "\n\n")
	return strings.Join(strings.Fields(moves), " ")
}

func TestALaterReviewReplacesOnlyTheEarlier(t *testing.T) {
	const (
		note     = "{Review: This leaves the theory. [%review ? 1c1d 2f2e 1d1e]}"
		reviewed = "1. P-2f 2. P-8d? " + note + " (2. P-1d 3. P-2e 4. P-1e) *"
	)
	if got := annotated(t, "P-2f P-8d", verdicts("2g2f 8c8d", mistake, "1c1d 2f2e 1d1e")); got != reviewed {
		t.Fatalf("got %s", got)
	}
	// Each edit of the reviewed file is followed by a review that finds no fault.
	for _, c := range []struct{ old, edit, want string }{
		{"*", "*", "2. P-8d *"},
		{"P-8d?", "P-8d!", "2. P-8d! *"},
		{"]}", "]} {On purpose.}", "2. P-8d {On purpose.} *"},
		{"]}", "] On purpose.}", "2. P-8d {On purpose.} *"},
		{"theory.", "theory. So what?", "2. P-8d {So what?} *"},
		{"{Review", "{Review: ask Aya.} {Review", "2. P-8d {Review: ask Aya.} *"},
		{") *", ") {On purpose.} *", "2. P-8d {On purpose.} *"},
		{"P-1e)", "P-1e P-9f)", "2. P-8d (2. P-1d 3. P-2e 4. P-1e 5. P-9f) *"},
		{"3. P-2e", "3. P-2e {Why?}", "2. P-8d (2. P-1d 3. P-2e {Why?}) *"},
		{"3. P-2e", "3. P-2e (P-9f)", "2. P-8d (2. P-1d 3. P-9f) *"},
		{" 3. P-2e 4. P-1e", "", "2. P-8d (2. P-1d) *"},
		{"4. P-1e", "4. P-9d", "2. P-8d (2. P-1d 3. P-2e 4. P-9d) *"},
	} {
		if got := annotated(t, strings.Replace(reviewed, c.old, c.edit, 1), verdicts("2g2f 8c8d", "", "")); got != "1. P-2f "+c.want {
			t.Errorf("after the edit %q: got %s", c.edit, got)
		}
	}
}

func TestWhatThePlayerWroteOutlastsReviews(t *testing.T) {
	for _, own := range []string{
		"1. P-2f {Coach Review: a sound start, keep playing it.} 2. P-8d {Review: ask about this next week.} *",
		"1. P-2f 2. P-8d? *",
		"1. P-2f 2. P-8d (2. P-1d) *",
		"1. P-2f 2. P-8d (2. P-1d 3. P-2e 4. P-1e) *",
		"1. P-2f ({Quieter is} 1. P-7f {with a check.}) {Gote now answers} 2. P-8d $16 *",
	} {
		first := annotated(t, own, verdicts("2g2f 8c8d", mistake, "1c1d 2f2e 1d1e"))
		if got := annotated(t, first, verdicts("2g2f 8c8d", "", "")); got != own {
			t.Errorf("%s\nbecame %s\nand then %s", own, first, got)
		}
	}
}

func TestTwoReviewsGiveTheRecordOfTheSecond(t *testing.T) {
	const own = "2h6h 8b5b 3i2h 9a9b 5g5f 5e5d 5d6e 4c4d??"
	g, _ := parsed(t, own).Game()
	var reviews [2]*Review
	for i, nodes := range []int64{300, 5000} {
		found, err := Game(t.Context(), g, options(t, nodes, 0))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := json.Marshal(found) // as the board passes it
		if err := json.Unmarshal(text, &reviews[i]); err != nil {
			t.Fatal(err)
		}
	}
	first, want := annotated(t, own, reviews[0]), annotated(t, own, reviews[1])
	if got := annotated(t, first, reviews[1]); got != want || first == want || !strings.Contains(got, "P-4d??") {
		t.Errorf("the first review gives %s\nboth give %s\nand the second %s", first, got, want)
	}
}

func TestReviewingAVariationLeavesTheGameAsItEnded(t *testing.T) {
	got := annotated(t, "P-2f P-1d (P-8d) 0-1", verdicts("2g2f 8c8d", mistake, "1c1d 2f2e 1d1e"))
	if want := "1. P-2f 2. P-1d (2. P-8d? {Review: This leaves the theory. [%review ?]}) 0-1 resignation"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnOlderReviewedFileLosesOnlyTheReviewsSentences(t *testing.T) {
	old, err := os.ReadFile("testdata/reviewed-by-1a0d9da.txt")
	if err != nil {
		t.Fatal(err)
	}
	if again, err := parsed(t, string(old)).Encode(); string(again) != string(old) {
		t.Errorf("it is saved as %s%v", again, err)
	}
	typed := strings.Replace(string(old), "P-3d was best.}", "P-3d was best.}\n{I chose it on purpose.}", 1)
	got := annotated(t, typed, verdicts("2h6h 8b5b 3i2h 9a9b 5g5f 5e5d 5d6e 4c4d", "", ""))
	if strings.Contains(got, "Review") || strings.Count(got, "{") != 1 || !strings.Contains(got, "8. P-4d?? {I chose it on purpose.} (8. P-3d 9. P-5e") {
		t.Errorf("got %s", got)
	}
}
