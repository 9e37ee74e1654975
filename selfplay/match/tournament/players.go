package tournament

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// member is what a folder remembers of a player.
type member struct {
	Description string `json:"description"`
	// The rest is empty for a player who must be named to play: an outside engine, since a
	// folder from someone else must not run commands, or one with a theory, which may grow.
	Weights dataset.Weights `json:"weights,omitzero"`
	Limits  selfplay.Limits `json:"limits,omitzero"`
	Options string          `json:"options,omitempty"`
}

// weightsPath is where a folder keeps its copy of some weights, since people reuse file names.
func weightsPath(out, hash string) string {
	return filepath.Join(out, "players", fmt.Sprintf("%.16s.weights", hash))
}

func remember(out string, p selfplay.Player) (member, error) {
	m := member{Description: p.Describe()}
	if p.Weights == nil || p.Theory != nil {
		return m, nil
	}
	m.Weights, m.Limits, m.Options = dataset.Weights{Name: p.Weights.Name(), Hash: p.Weights.Hash()}, p.Limits, p.OptionsText()
	if _, err := m.restore(out); err == nil {
		return m, nil
	}
	path := weightsPath(out, m.Weights.Hash)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return m, store.Explain(path, err)
	}
	return m, store.WriteFile(path, p.Weights.Encode())
}

func (m member) restore(out string) (p selfplay.Player, err error) {
	if m.Weights.Hash == "" {
		return p, errors.New("the folder cannot start it")
	}
	path := weightsPath(out, m.Weights.Hash)
	w, err := eval.Load(path)
	if err != nil || w.Hash() != m.Weights.Hash {
		return p, fmt.Errorf("%s is missing or changed", path)
	}
	p.Limits = m.Limits
	p.Weights, err = eval.Parse(m.Weights.Name, w.Encode())
	for option := range strings.SplitSeq(m.Options, ",") {
		if name, value, found := strings.Cut(option, "="); found && err == nil {
			err = p.SetOption(name, value)
		}
	}
	return p, err
}

// addRemembered adds the folder's players that were neither named nor dropped.
func (o *Options) addRemembered() error {
	stored, err := Read(o.Out, nil)
	if err != nil {
		return err
	}
	for _, name := range o.Drop {
		if !slices.Contains(stored.Names(), name) || o.hasPlayer(name) {
			return input.Errorf("cannot drop %s: it must be one of the folder's players (%q), and not be named to play", input.Quote(name), stored.Names())
		}
	}
	var others []Entrant
	o.absent = map[string]absence{}
	for _, name := range stored.Names() {
		if o.hasPlayer(name) || slices.Contains(o.Drop, name) {
			continue
		}
		m := stored.state.Members[name]
		p, err := m.restore(o.Out)
		if err != nil && !stored.played[name] {
			continue
		}
		if others = append(others, Entrant{name, p}); err != nil {
			o.absent[name] = absence{stored.describe(name), err}
		}
	}
	if o.NamedFirst || slices.ContainsFunc(stored.Names(), o.hasPlayer) {
		o.Players = slices.Concat(o.Players, others)
	} else {
		o.Players = slices.Concat(others, o.Players)
	}
	return nil
}

// An absence describes a player who plays no new games, and says why.
type absence struct {
	description string
	cause       error
}

func (o *Options) hasPlayer(name string) bool {
	return slices.ContainsFunc(o.Players, func(e Entrant) bool { return e.Name == name })
}

func (o *Options) isAbsent(player int) bool { return o.absent[o.Players[player].Name].cause != nil }

// describe returns a player's description, or makes one from its games in a folder that has none.
func (s Stored) describe(name string) string {
	spec := s.Players[name]
	if text := s.state.Members[name].Description; text != "" || len(spec.Weights) == 0 {
		return text
	}
	return strings.TrimSuffix(fmt.Sprintf("%s, %s, %s", spec.Weights[0].Name, spec.Settings["limits"], spec.Settings["params"]), ", ")
}
