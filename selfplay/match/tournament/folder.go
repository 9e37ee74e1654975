package tournament

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

var format = store.Format{Name: "oneking-tournament", Version: 1}

// The files that Options.Publish writes.
const resultName, pageName = "tournament.json", "index.html"

// state is all that a folder holds beside the datasets, which record their own settings.
type state struct {
	Seed uint64 `json:"seed"`
	// Names lists all who have entered, since the name of a dataset does not give its players'.
	Names []string `json:"names,omitempty"`
	// Members are by name. Older folders have none.
	Members map[string]member `json:"members,omitempty"`
	// Limits are the first Options.Limits, as they print.
	Limits string `json:"limits,omitempty"`
}

// Stored describes the games in a tournament's folder, in the parts of selfplay.SplitSpec.
type Stored struct {
	// Shared is nil if no pairing has begun.
	Shared *dataset.Spec
	// Players holds all who are in a pairing that has begun, by name.
	Players map[string]dataset.Spec
	// Games is the length of the longest pairing.
	Games int

	state  state
	played map[string]bool // the players who have games
}

// Names returns the names of all who have entered, in the order of the last tournament.
func (s Stored) Names() []string { return s.state.Names }

// Limits returns the limits of a newcomer who has none of its own, as they print, or "".
func (s Stored) Limits() string {
	limits := s.state.Limits
	for _, name := range s.Names() {
		limits = cmp.Or(limits, s.Players[name].Settings["limits"])
	}
	return limits
}

// Read returns what the folder out holds of a tournament of the named players. It takes no lock.
func Read(out string, names []string) (s Stored, err error) {
	if out == "" {
		return s, nil
	}
	s.state.Seed, s.Players, s.played = selfplay.DrawSeed(), map[string]dataset.Spec{}, map[string]bool{}
	if _, err := format.Read(out, &s.state); err != nil {
		return s, err
	}
	if s.state.Names == nil {
		s.state.Names = publishedNames(out)
	}
	earlier := slices.DeleteFunc(s.state.Names, func(name string) bool { return slices.Contains(names, name) })
	s.state.Names = slices.Concat(names, earlier)
	for i, a := range s.state.Names {
		for _, b := range s.state.Names[:i] {
			if err := cmp.Or(s.readPairing(out, a, b), s.readPairing(out, b, a)); err != nil {
				return s, err
			}
		}
	}
	return s, nil
}

// publishedNames returns the players of the last result, for a state that lists none.
func publishedNames(out string) (names []string) {
	var result struct{ Players []struct{ Name string } }
	text, _ := input.ReadFile(filepath.Join(out, resultName), 64<<20)
	_ = json.Unmarshal(text, &result) // without a result, only the present players are known
	for _, p := range result.Players {
		names = append(names, p.Name)
	}
	return names
}

func (s *Stored) readPairing(out string, names ...string) error {
	dir := datasetDir(out, names[0], names[1])
	spec, found, err := dataset.RecordedSpec(dir)
	if !found {
		return err
	}
	players, shared := selfplay.SplitSpec(spec)
	games := dataset.RecordedGames(dir)
	if s.Shared == nil || games > s.Games {
		s.Shared, s.Games = &shared, games
	}
	for i, name := range names {
		if !s.played[name] || games > 0 && s.Players[name].Settings["files"] == "" && players[i].Settings["files"] != "" {
			s.Players[name], s.played[name] = players[i], games > 0
		}
	}
	return nil
}

// resume settles the seed and the openings, and remembers the players. Before it
// changes anything, it refuses settings or players that differ from those of any stored game.
func (o *Options) resume(folder *store.Folder) error {
	if _, err := folder.Resume(format, new(state)); err != nil {
		return err
	}
	var names []string
	for _, e := range o.Players {
		names = append(names, e.Name)
	}
	stored, err := Read(o.Out, names)
	if err != nil {
		return err
	}
	if o.Seed = cmp.Or(o.Seed, &stored.state.Seed); stored.Shared != nil {
		o.Opening = o.Opening.Resume(stored.Shared.Opening)
	}
	if stored.Games > 0 {
		if err := o.compare(stored); err != nil {
			return err
		}
	}
	now := state{Seed: *o.Seed, Names: names, Members: map[string]member{}, Limits: stored.Limits()}
	if stored.Games == 0 && o.Limits != (selfplay.Limits{}) {
		now.Limits = o.Limits.String()
	}
	for i, e := range o.Players {
		if o.isAbsent(i) {
			now.Members[e.Name] = stored.state.Members[e.Name]
		} else if now.Members[e.Name], err = remember(o.Out, e.Player); err != nil {
			return err
		}
	}
	return format.Save(o.Out, now)
}

// locate gives a pairing its dataset. The players may have been given in another order before.
func (o *Options) locate(a, b int) pairing {
	turned := datasetDir(o.Out, o.Players[b].Name, o.Players[a].Name)
	if _, err := os.Stat(turned); err == nil {
		return pairing{a: b, b: a, dir: turned}
	}
	return pairing{a: a, b: b, dir: datasetDir(o.Out, o.Players[a].Name, o.Players[b].Name)}
}

// complete reports whether no pairing has games left to play.
func (o *Options) complete() bool {
	return !slices.ContainsFunc(o.pairings(), func(p pairing) bool { return !p.storedOnly && dataset.RecordedGames(p.dir) < 2*o.Pairs })
}

func (o *Options) compare(stored Stored) error {
	for i, e := range o.Players {
		if o.isAbsent(i) {
			continue
		}
		job, err := selfplay.NewJob(o.Setup, e.Player, e.Player)
		if err != nil {
			return err
		}
		players, shared := selfplay.SplitSpec(job.Spec())
		if shared.Engine != stored.Shared.Engine && o.complete() {
			shared.Engine, o.otherEngine = stored.Shared.Engine, true
		}
		if err := store.RefuseDifferences(o.Out, stored.Shared.Differences(shared)); err != nil {
			return err
		}
		was, played := stored.Players[e.Name], stored.played[e.Name]
		if was.Settings["files"] == "" {
			delete(players[0].Settings, "files") // match.Run warns that they were not recorded
		}
		if differences := was.Differences(players[0]); played && len(differences) > 0 {
			return input.Errorf("the player %s has changed since its games in %s: %s; restore it, give it another name, or choose another folder",
				input.Quote(e.Name), o.Out, strings.Join(differences, "; "))
		}
	}
	return nil
}

var unsafeInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// datasetDir ends with a hash, since the names lose letters on the way to a file name.
func datasetDir(out, a, b string) string {
	names := []string{a, b}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", names))
	for i, name := range names {
		names[i] = cmp.Or(strings.Trim(unsafeInFileName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "player")
	}
	return filepath.Join(out, "games", fmt.Sprintf("%.32s-vs-%.32s-%x", names[0], names[1], hash[:4]))
}
