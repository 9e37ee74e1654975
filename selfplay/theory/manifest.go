package theory

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
)

const (
	manifestName  = "theory.json"
	formatName    = "oneking-theory"
	formatVersion = 3
	// shardSearches is the size of a full shard. Only the last is ever rewritten.
	shardSearches = 4096
)

// Spec is what a theory's searches are made with.
type Spec struct {
	Rules rules.Rules `json:"rules"`
	// Start is a POSITION.
	Start       string `json:"start"`
	Weights     string `json:"weights"`
	WeightsHash string `json:"weights_hash"`
	// Engine is the engine.Signature of the build that began it. Others may have extended it.
	Engine int64 `json:"engine"`
	// Nodes is about how many each search takes.
	Nodes int64 `json:"nodes"`
	// Params lists the search's parameters that are not the defaults, as engine.Params prints them.
	// Versions 1 and 2 of the format lack it.
	Params string `json:"params,omitempty"`
}

// Milestone is the start's value and best move when the theory had some size.
type Milestone struct {
	Positions int    `json:"positions"`
	Value     int    `json:"value"`
	Move      string `json:"move"`
}

// manifest lists a theory's files. Replacing it is what adds searches to the theory.
type manifest struct {
	Format    string      `json:"format"`
	Version   int         `json:"version"`
	Spec      Spec        `json:"spec"`
	Positions int         `json:"positions"`
	History   []Milestone `json:"history"`
	Shards    []shard     `json:"shards"`
	Schedule  schedule    `json:"schedule"`
	// Checksum is the SHA-256 of the manifest as write writes it, with this field empty.
	Checksum string `json:"sha256"`
}

type shard struct {
	Searches     int    `json:"searches"`
	SearchesHash string `json:"searches_sha256"`
	MovesHash    string `json:"moves_sha256"`
	// Engines lists the signatures of the engines that searched it. Version 1 of the format lacks it; see manifest.engines.
	Engines []int64 `json:"engines,omitempty"`
}

// schedule is the state of the planner, from which a growth resumes.
type schedule struct {
	// Turn counts the searches that were given to the first moves in rotation.
	Turn int `json:"turn"`
	// Games counts the sparring games.
	Games int `json:"games,omitempty"`
	// Pending is the rest of the current round, which was planned for Line and Against.
	Pending []task `json:"pending"`
	Line    string `json:"line"`
	Against int64  `json:"against,omitempty"`
	// Goal is the size at which an unfinished growth was to end.
	Goal int `json:"goal,omitempty"`
	// Stages lists each change of Line or Against. Version 1 of the format lacks it.
	Stages []stage `json:"stages,omitempty"`
}

// stage is the planner's state after some searches, when it turned to another line or opponent.
type stage struct {
	Searches int    `json:"searches"`
	Turn     int    `json:"turn"`
	Games    int    `json:"games"`
	Line     string `json:"line,omitempty"`
	Against  int64  `json:"against,omitempty"`
}

// begin drops the pending round, and goes on with a stage.
func (s *schedule) begin(next stage) {
	*s = schedule{Turn: next.Turn, Games: next.Games, Line: next.Line, Against: next.Against, Stages: append(s.Stages, next)}
}

// The folders of a shard's two tables.
const searchesDir, movesDir = "searches", "moves"

// table is one of a shard's files, by its path in the folder.
type table struct{ file, checksum string }

// tables returns the ith shard's searches and moves. Their names hold their size, so
// that a longer shard never replaces the one that the manifest lists.
func (s shard) tables(i int) [2]table {
	name := fmt.Sprintf("%06d-%04d.arrow", i, s.Searches)
	return [2]table{{path.Join(searchesDir, name), s.SearchesHash}, {path.Join(movesDir, name), s.MovesHash}}
}

// engines returns the signatures of the engines that searched the ith shard.
func (m manifest) engines(i int) []int64 {
	if listed := m.Shards[i].Engines; len(listed) > 0 {
		return listed
	}
	return []int64{m.Spec.Engine}
}

func (m manifest) searches() (n int) {
	for _, s := range m.Shards {
		n += s.Searches
	}
	return n
}

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (m manifest) marshal() []byte {
	text, _ := json.MarshalIndent(m, "", " ") // nothing in it can fail to encode
	return append(text, '\n')
}

func (m manifest) sum() string {
	m.Checksum = ""
	return checksum(m.marshal())
}

func (m manifest) write(dir string) error {
	m.Checksum = m.sum()
	return store.WriteWithSpare(filepath.Join(dir, manifestName), m.marshal())
}

var errNewer = errors.New("upgrade oneking to read it")

func decodeManifest(text []byte) (m manifest, err error) {
	var head struct {
		Format  string
		Version int
	}
	text = input.Text(text)
	if err := json.Unmarshal(text, &head); err != nil {
		return m, err
	}
	if head.Format == formatName && head.Version > formatVersion {
		return m, fmt.Errorf("its format is version %d, and this build reads %d: %w", head.Version, formatVersion, errNewer)
	}
	if err = json.Unmarshal(text, &m); err == nil && m.Checksum != m.sum() {
		err = errors.New("it does not match its checksum")
	}
	return m, err
}

// settings returns what must stay the same when a theory is extended, the engine aside.
func (s Spec) settings() store.Settings {
	settings := store.Settings{"rules": s.Rules.String(), "start": s.Start, "params": s.Params}
	settings.Set("nodes", s.Nodes)
	settings.SetLabelled("weights", s.WeightsHash, fmt.Sprintf("%s (%.8s)", s.Weights, s.WeightsHash))
	return settings
}
