package selfplay

import (
	"cmp"
	"slices"
	"time"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/theory"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// DefaultMaxPlies is where a game is stopped unless another limit is given.
const DefaultMaxPlies = 512

// Player is an engine and its limits.
type Player struct {
	// Weights are those that our engine plays with. Nil means "best".
	Weights *eval.Weights
	// Command, if not empty, runs an outside USI engine in place of ours.
	Command string
	// Grace is how late an outside engine may answer; see usi.ClientOptions.
	Grace  time.Duration
	Limits Limits
	// Params, HashMB and Threads are for our engine, and Options for an outside one; see
	// SetOption. A HashMB of zero means a size that suits the limits.
	Params  engine.Params
	HashMB  int
	Threads int
	Options usi.OptionValues
	// Theory, if not nil, gives our engine its moves for as long as it has the position.
	Theory *theory.Theory
	// Files describes the files that an outside engine is given. Identify sets it.
	Files string
}

// Name returns the weights' name, or "usi:" and the command.
func (p Player) Name() string {
	switch {
	case p.Command != "":
		return "usi:" + p.Command
	case p.Weights == nil:
		return "best"
	}
	return p.Weights.Name()
}

// Setup is how games begin and end, whoever plays them. Options structs embed it, and
// NewJob checks it.
type Setup struct {
	Rules rules.Rules
	// Seed, if nil, is that of the folder that is resumed, or else is drawn.
	Seed *uint64
	// Start is a POSITION, whose moves begin every game. Empty means "startpos".
	Start   string
	Opening Opening
	// MaxPlies stops a game, counting every move from the start's SFEN. Zero
	// means DefaultMaxPlies.
	MaxPlies int
	// Vary draws each move's node limit between half and twice the player's, as a
	// theory's lines always do. A match may then repeat an opening that has no sampled or random plies.
	Vary bool
}

// Resume returns the set-up with which games that were stored under a spec go on.
func (s Setup) Resume(stored dataset.Spec) Setup {
	s.Seed, s.Opening = cmp.Or(s.Seed, &stored.Seed), s.Opening.Resume(stored.Opening)
	return s
}

// Job is an endless series of games, numbered from 0. It is safe for concurrent use.
type Job struct {
	// Overruns tallies the outside engines' late moves in the games played here.
	Overruns *Overruns

	setup      Setup // with every default filled in
	players    []Player
	identities []dataset.Weights // of the players
	// source and paired give the openings; paired is nil in self-play.
	source openingSource
	paired *pairedOpenings
	// given holds openings that were drawn elsewhere, by pair.
	given map[int]*rules.Game
}

// NewJob checks a setup, and reads the theory or the file of openings that it names.
// One player makes self-play, and two a match. In a match, games 2k and 2k+1 share an
// opening, and the first player is Sente in 2k.
func NewJob(setup Setup, players ...Player) (*Job, error) {
	setup.Seed = new(*cmp.Or(setup.Seed, new(DrawSeed())))
	if setup.Opening.IsTheory() {
		return newTheoryJob(setup, players)
	}
	var file []byte
	if path := setup.Opening.file(); path != "" {
		var err error
		if file, err = readOpenings(path); err != nil {
			return nil, err
		}
	}
	return newJob(setup, players, file, nil)
}

// newJob makes a job from the content of its file of openings, if it has one.
// With an origin, that file lists a theory's lines.
func newJob(setup Setup, players []Player, openings []byte, origin *theoryOrigin) (*Job, error) {
	setup.MaxPlies = cmp.Or(setup.MaxPlies, DefaultMaxPlies)
	if setup.MaxPlies < 1 || setup.MaxPlies > rules.MaxGamePlies {
		return nil, input.Errorf("max-plies is %d: give 1 to %d", setup.MaxPlies, rules.MaxGamePlies)
	}
	start, err := parseStart(cmp.Or(setup.Start, "startpos"), setup.Rules, setup.MaxPlies)
	if err != nil {
		return nil, input.Errorf("start: %w", err)
	}
	setup.Start = start.String()
	if players, err = resolvePlayers(players); err != nil {
		return nil, err
	}
	if setup.Opening, err = setup.Opening.resolve(len(players) == 2, origin != nil); err != nil {
		return nil, err
	}
	if setup.Vary && !slices.ContainsFunc(players, func(p Player) bool { return p.Limits.Nodes > 0 || p.Limits.timed() }) {
		return nil, input.Errorf("vary changes node limits, and with only a depth the games would repeat: give --nodes")
	}
	j := &Job{setup: setup, players: players, Overruns: new(Overruns)}
	for _, p := range players {
		if p.Theory != nil && p.Theory.Spec().Rules != setup.Rules {
			return nil, input.Errorf("the player's theory %s is of the rules %s, and these games are under %s", p.Theory.Name(), p.Theory.Spec().Rules, setup.Rules)
		}
		identity, err := identify(p)
		if err != nil {
			return nil, err
		}
		identity.OtherRules = p.Weights != nil && p.Weights.Warning(setup.Rules) != ""
		j.identities = append(j.identities, identity)
	}
	if j.source, err = newOpeningSource(setup, openings, origin); err != nil {
		return nil, err
	}
	if len(players) == 2 {
		j.paired, err = newPairedOpenings(j)
	}
	return j, err
}

func resolvePlayers(players []Player) ([]Player, error) {
	if len(players) != 1 && len(players) != 2 {
		return nil, input.Errorf("there are %d players: self-play has one, and a match two", len(players))
	}
	players = slices.Clone(players)
	for i, p := range players {
		err := p.Limits.validate()
		switch {
		case err != nil:
		case p.HashMB < 0 || p.HashMB > maxHashMB:
			err = input.Errorf("%s is %d: give 1 to %d megabytes", hashOption, p.HashMB, maxHashMB)
		case p.Command != "" && len(players) == 1:
			err = input.Errorf("an outside engine can play matches, but not self-play")
		case p.Command != "":
			players[i].Weights = nil
		case p.Weights == nil:
			players[i].Weights, err = eval.Load("best")
		}
		if err != nil {
			return nil, err
		}
	}
	return players, nil
}

// Portable reports whether other machines can play the job. One with an outside
// engine, a player's own threads or a player's theory folder stays on this machine.
func (j *Job) Portable() bool {
	return !slices.ContainsFunc(j.players, func(p Player) bool {
		return p.Command != "" || p.Threads > 1 || p.Theory != nil && !p.hasBuiltinTheory()
	})
}

// Warnings returns what the user should know before relying on the games.
func (j *Job) Warnings() []string {
	var warnings []string
	for _, p := range j.players {
		if p.Weights != nil {
			warnings = append(warnings, p.Weights.Warning(j.setup.Rules))
		}
	}
	if j.source.book != nil {
		warnings = append(warnings, j.source.book.Warning(j.setup.Rules))
	}
	warnings = append(warnings, j.fewLinesWarning())
	return slices.Compact(slices.DeleteFunc(warnings, func(w string) bool { return w == "" }))
}
