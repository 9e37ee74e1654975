package progress

import (
	"slices"
	"testing"
)

func TestAPartNamesItsStepsAndWarnsOnce(t *testing.T) {
	var got []string
	r := Reporter{OnStep: func(s Step) { got = append(got, s.Label) }, OnWarning: func(text string) { got = append(got, text) }}
	part := r.Once("known").Within("generation 1")
	part.Counter("self-play", "games")(1, 2)
	part.Warn("new", "known", "", "new")
	part.Notef("nobody listens")
	if want := []string{"generation 1, self-play", "new"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
