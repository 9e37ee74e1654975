package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

const (
	// builtinTheory is the opening policy with which every cell follows the built-in theory.
	builtinTheory = "built-in"
	// defaultTheoryPositions is the size of a theory that a study grows, unless told.
	defaultTheoryPositions = 600
	// theoryDepth is how many times the strongest cell's nodes a theory searches, unless told.
	theoryDepth = 25
)

// grows reports whether each set of rules and each start gets a theory of its own.
func (o *Options) grows() bool { return strings.EqualFold(o.Opening.Policy, selfplay.Theory) }

// givenOpening is the opening of every cell, if no theories are grown.
func (o *Options) givenOpening() selfplay.Opening {
	opening := o.Opening
	if strings.EqualFold(opening.Policy, builtinTheory) {
		opening.Policy = selfplay.Theory
	}
	return opening
}

func (o *Options) followsTheory() bool { return o.grows() || o.givenOpening().IsTheory() }

// resolveOpening fills in what the options leave open, from the recorded plan if there is one.
func (o *Options) resolveOpening(recorded dataset.Spec) error {
	o.Opening = o.Opening.Resume(recorded.Opening)
	if strings.EqualFold(o.Opening.Policy, builtinTheory) && recorded.Settings["theory"] == theory.EarlierHash {
		o.Opening.Policy = theory.EarlierName // the built-in one when the study began
	}
	switch {
	case o.Setups != nil && !o.grows():
		return input.Errorf("each set-up needs a theory of its own: give --opening theory, and a folder without a study of other openings")
	case !o.followsTheory():
		return nil
	case o.Opening.Plies > 0 || o.Opening.Choices > 0:
		return input.Errorf("opening-plies and choices are for sampled openings, and a theory's lines are whole openings: leave them out, or give --opening sampled")
	}
	number := func(setting string) int {
		n, _ := strconv.Atoi(recorded.Settings[setting]) // 0 if it is not recorded
		return n
	}
	o.Opening.Margin = cmp.Or(o.Opening.Margin, theory.DefaultMargin)
	o.TheoryPositions = cmp.Or(o.TheoryPositions, number("theory-positions"), defaultTheoryPositions)
	o.TheoryNodes = cmp.Or(o.TheoryNodes, int64(number("theory-nodes")), min(theoryDepth*slices.Max(o.Nodes), theory.MaxNodes))
	return nil
}

// describeTheories makes the cells' shared settings those of theories that are yet to be grown.
func (o *Options) describeTheories(shared *dataset.Spec) {
	shared.Opening = selfplay.Theory
	shared.Settings = map[string]string{
		"max-plies": shared.Settings["max-plies"], "opening-plies": "0", "margin": strconv.Itoa(o.Opening.Margin),
		"theory-positions": strconv.Itoa(o.TheoryPositions), "theory-nodes": strconv.FormatInt(o.TheoryNodes, 10),
	}
}

// openingFor returns a cell's opening, and the theory that it follows, if any. It
// grows that theory the first time.
func (r replica) openingFor(ctx context.Context, c cell) (opening selfplay.Opening, t *theory.Theory, err error) {
	opening = r.givenOpening()
	opening.Margin = cmp.Or(c.margin, opening.Margin)
	switch {
	case r.grows():
		name := folderName(c.rules) + c.start.suffix()
		opening.Policy = r.path("theories", name)
		t, err = r.grow(ctx, c.rules, theory.Options{
			Out: opening.Policy, Start: c.start.position, Positions: r.TheoryPositions, Nodes: r.TheoryNodes, Host: r.stage(name),
		})
		if err != nil {
			err = fmt.Errorf("growing the theory of %s: %w", name, err)
		}
	case opening.IsTheory():
		t, err = theory.Load(opening.Policy)
	}
	return opening, t, err
}

// grow completes a theory with the weights that play under its rules.
func (r replica) grow(ctx context.Context, set rules.Rules, o theory.Options) (t *theory.Theory, err error) {
	if o.Weights, err = r.weightsFor(ctx, set); err != nil {
		return nil, err
	}
	// A release grew its theories without the study's parameters, and they go on so.
	if began, found, _ := theory.RecordedSpec(o.Out); !found || began.Params != "" { // Grow reports any damage
		o.Params = r.Params
	}
	o.Rules = set
	t, _, err = theory.Grow(ctx, o)
	return t, err
}
