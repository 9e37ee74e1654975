package selfplay

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

// The opening policies that need no file.
const (
	// Sampled picks among the engine's near-best moves. It gives varied, loose play.
	Sampled = "sampled"
	// Even is Sampled, but keeps only openings that leave both sides a fair chance. It is
	// for matches, in which a decided opening gives a pair 1-1 whoever is stronger.
	Even = "even"
	// Random picks among all legal moves. It suits training.
	Random = "random"
	// Theory follows the built-in theory's lines of good play, unless a file or folder
	// has that name. It suits balance figures.
	Theory = theory.BuiltinName
)

// MaxMargin is the greatest Opening.Margin.
const MaxMargin = 10_000

// None stands for zero in Opening.Plies, where zero means the default.
const None = -1

const (
	randomPlies       = 8
	sampledPlies      = 24
	sampledMatchPlies = 10
	sampledChoices    = 8
)

// The defaults of Opening.Margin. With a narrower margin, strong weights find only
// one or two first moves and repeat whole games. A match can use less, since
// it samples with the material weights and skips repeated openings.
const (
	DefaultMargin      = 400
	DefaultMatchMargin = 200
)

// What a dataset records as its opening, for a list of positions.
const (
	listInOrder  = "file"
	listShuffled = "shuffled list"
)

// Opening says how games come to differ. The zero value is Sampled in self-play, and Even in a match.
type Opening struct {
	// Policy is Sampled, Even, Random, Theory, or the path of a theory, a list of positions or a book.
	Policy string `json:"policy"`
	// Plies is how many random or sampled moves follow the start. After a list's
	// position or a book's line they are sampled, and a match has none by default.
	// None follow a theory's line.
	Plies int `json:"plies"`
	// Margin is how far below the best a sampled move may score, or how much each
	// player may give away along a theory's line.
	Margin int `json:"margin"`
	// Choices is the greatest number of best moves that a sampled move is picked from.
	Choices int `json:"choices"`
	// InOrder keeps a list in its own order, even if its neighbouring lines begin alike.
	InOrder bool `json:"in_order,omitempty"`
}

// Resume returns the opening with which a folder's games go on, given the
// dataset.Spec.Opening that it has recorded. A policy that was given stays.
func (o Opening) Resume(recorded string) Opening {
	if o.Policy == "" && (recorded == Sampled || recorded == Random) {
		o.Policy = recorded
	}
	o.InOrder = o.InOrder || recorded == listInOrder
	return o
}

// file returns the path that the policy is, if it is one.
func (o Opening) file() string {
	if slices.Contains([]string{Sampled, Even, Random}, strings.ToLower(o.Policy)) {
		return ""
	}
	return o.Policy
}

// IsTheory reports whether the policy names a theory. Any folder does.
func (o Opening) IsTheory() bool {
	info, err := os.Stat(o.file())
	return err == nil && info.IsDir() || theory.IsBuiltin(o.Policy)
}

// resolve fills in the defaults. Resolving again changes nothing.
func (o Opening) resolve(match, fromTheory bool) (Opening, error) {
	if o.Plies < None || o.Plies > rules.MaxGamePlies {
		return o, input.Errorf("opening-plies is %d: give 0 to %d", o.Plies, rules.MaxGamePlies)
	}
	if o.Margin < 0 || o.Margin > MaxMargin {
		return o, input.Errorf("margin is %d: give 1 to %d", o.Margin, MaxMargin)
	}
	if o.Choices < 0 || o.Choices > engine.MaxLines {
		return o, input.Errorf("choices is %d: give 1 to %d", o.Choices, engine.MaxLines)
	}
	policy, plies, margin := Sampled, sampledPlies, DefaultMargin
	if match {
		policy, margin = Even, DefaultMatchMargin
	}
	if o.file() == "" {
		o.Policy = cmp.Or(strings.ToLower(o.Policy), policy)
	}
	switch {
	case o.Policy == Even && !match:
		return o, input.Errorf("opening: %s is for matches: give %s, %s, %s or a path", Even, Theory, Sampled, Random)
	case fromTheory && o.Plies > 0:
		return o, input.Errorf("opening-plies is %d, but a theory's lines are whole openings: leave it out, or give 0", o.Plies)
	case fromTheory:
		plies, margin = None, theory.DefaultMargin
	case o.Policy == Random:
		plies = randomPlies
	case match && o.file() == "":
		plies = sampledMatchPlies
	case match:
		plies = None
	}
	o.Plies, o.Margin, o.Choices = cmp.Or(o.Plies, plies), cmp.Or(o.Margin, margin), cmp.Or(o.Choices, sampledChoices)
	return o, nil
}

// plies returns how many plies of a resolved opening are random, and how many sampled.
func (o Opening) plies() (random, sampled int) {
	if o.Policy == Random {
		return max(o.Plies, 0), 0
	}
	return 0, max(o.Plies, 0)
}

// sample searches for the near-best moves, and picks one uniformly. If the best
// line is a mate for either side, it always picks that.
func (o Opening) sample(ctx context.Context, e *engine.Engine, game *rules.Game, limits engine.Limits, rng randomSource) (rules.Move, engine.Result) {
	limits.Lines, limits.Margin = o.Choices, o.Margin
	result := e.Search(ctx, game, limits)
	near := len(result.Lines)
	if engine.IsMate(result.Lines[0].Score) {
		near = 1
	}
	return result.Lines[rng.below(near)].Moves[0], result
}
