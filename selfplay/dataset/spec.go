package dataset

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

// A Kind says where a dataset's games came from.
type Kind string

// The kinds of dataset.
const (
	KindSelfplay Kind = "selfplay"
	KindMatch    Kind = "match"
	KindImport   Kind = "import"
)

// Weights names a player's evaluation.
type Weights struct {
	// Name is for display. It identifies the player only if there is no Hash, as with an outside engine.
	Name string `json:"name"`
	Hash string `json:"hash,omitempty"`
	// OtherRules says that they were trained under other rules than the games'. This does not affect which games are played.
	OtherRules bool `json:"other_rules,omitempty"`
}

// String returns the name, and the start of the hash.
func (w Weights) String() string {
	if w.Hash == "" {
		return w.Name
	}
	return fmt.Sprintf("%s (%.12s)", w.Name, w.Hash)
}

// A Spec holds every setting that determines a dataset's games. The numbers of games
// and of workers are not among them.
type Spec struct {
	Kind  Kind        `json:"kind"`
	Rules rules.Rules `json:"rules"`
	Seed  uint64      `json:"seed"`
	// Engine is the signature of the engine's way of playing.
	Engine string `json:"engine,omitempty"`
	// Weights has one entry for self-play, and A's then B's for a match.
	Weights []Weights `json:"weights,omitempty"`
	// Start is the POSITION that games start from.
	Start string `json:"start,omitempty"`
	// Nodes is the limit for a move, or 0 if there is none.
	Nodes int64 `json:"nodes,omitempty"`
	// Opening names the opening policy.
	Opening string `json:"opening,omitempty"`
	// Settings holds whatever else decides the games, by the name that users know.
	Settings map[string]string `json:"settings,omitempty"`
	// ShardGames is the number of games in a full shard, at most MaxShardGames. Zero means
	// 256. It does not affect the games, so a resumed dataset keeps its recorded value.
	ShardGames int `json:"shard_games"`
}

// Limits on the size of a dataset.
const (
	MaxShardGames = 2048
	MaxShards     = 1_000_000
)

const defaultShardGames = 256

// Differences describes for the user each setting in which other differs from s, as in
// "nodes is 1000 there, 2000 now". "There" is s, and "now" is other.
func (s Spec) Differences(other Spec) []string {
	return store.Differences(s.settings(), other.settings())
}

// ID is the same for two specs exactly if they have no Differences, and so
// games with the same ID and Index are one game.
func (s Spec) ID() string {
	identities, settings := map[string]string{}, s.settings()
	for name := range settings {
		if identity := settings.Identity(name); identity != "" {
			identities[name] = identity
		}
	}
	text, _ := json.Marshal(identities) // strings always encode, and keys come sorted
	return digest(text)
}

func (s Spec) settings() store.Settings {
	all := store.Settings{
		"kind": string(s.Kind), "rules": s.Rules.String(), "seed": fmt.Sprint(s.Seed),
		"engine": s.Engine, "start": s.Start, "nodes": fmt.Sprint(s.Nodes), "opening": s.Opening,
	}
	for i, w := range s.Weights {
		name := "weights"
		if len(s.Weights) > 1 {
			name = fmt.Sprintf("player %c", 'A'+i)
		}
		all.SetLabelled(name, cmp.Or(w.Hash, w.Name), w.String())
	}
	for name, value := range s.Settings {
		if _, taken := all[name]; taken {
			name = "setting " + name
		}
		all[name] = value
	}
	return all
}

func (s Spec) check() error {
	if s.Kind != KindSelfplay && s.Kind != KindMatch && s.Kind != KindImport {
		return fmt.Errorf("%q is no kind of dataset", s.Kind)
	}
	if s.ShardGames < 1 || s.ShardGames > MaxShardGames {
		return fmt.Errorf("a shard cannot have %d games", s.ShardGames)
	}
	return nil
}

func (s Spec) withShardGames() Spec {
	s.ShardGames = cmp.Or(s.ShardGames, defaultShardGames)
	return s
}
