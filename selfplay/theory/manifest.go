package theory

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
)

const (
	manifestName  = "theory.json"
	formatName    = "oneking-theory"
	formatVersion = 1
	// shardSearches is the size of a full shard. Only the last is ever rewritten.
	shardSearches = 4096
)

// Spec is all that decides what a theory's searches find.
type Spec struct {
	Rules rules.Rules `json:"rules"`
	// Start is a POSITION.
	Start       string `json:"start"`
	Weights     string `json:"weights"`
	WeightsHash string `json:"weights_hash"`
	// Engine is the engine.Signature of the build that grew it.
	Engine int64 `json:"engine"`
	// Nodes is about how many each search takes.
	Nodes int64 `json:"nodes"`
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
	// Checksum is the SHA-256 of the manifest as encode writes it, with this field empty.
	Checksum string `json:"sha256"`
}

type shard struct {
	Searches     int    `json:"searches"`
	SearchesHash string `json:"searches_sha256"`
	MovesHash    string `json:"moves_sha256"`
}

// schedule is what the growth needs to go on as if it had not stopped.
type schedule struct {
	// Turn counts the searches that were the first moves' share.
	Turn int `json:"turn"`
	// Games counts the sparring games.
	Games int `json:"games,omitempty"`
	// Pending is the rest of a round that was chosen for Line and Against.
	Pending []task `json:"pending"`
	Line    string `json:"line"`
	Against int64  `json:"against,omitempty"`
}

// The folders of a shard's two tables.
const searchesDir, movesDir = "searches", "moves"

// fileName returns the name of the ith shard's tables. It holds their size, so
// that a longer shard never replaces the one that the manifest lists.
func (s shard) fileName(i int) string { return fmt.Sprintf("%06d-%04d.arrow", i, s.Searches) }

func checksum(data []byte) string { return fmt.Sprintf("%x", sha256.Sum256(data)) }

func (m manifest) marshal() []byte {
	text, _ := json.MarshalIndent(m, "", " ") // nothing in it can fail to encode
	return append(text, '\n')
}

func (m manifest) sum() string {
	m.Checksum = ""
	return checksum(m.marshal())
}

func (m manifest) encode() []byte {
	m.Checksum = m.sum()
	return m.marshal()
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

// differences describes how two specs differ, the engine aside.
func (s Spec) differences(wanted Spec) (list []string) {
	differ := func(name string, there, here any) {
		if there != here {
			list = append(list, fmt.Sprintf("%s is %v there, and %v here", name, there, here))
		}
	}
	differ("rules", s.Rules, wanted.Rules)
	differ("start", s.Start, wanted.Start)
	differ("nodes", s.Nodes, wanted.Nodes)
	if s.WeightsHash != wanted.WeightsHash {
		differ("weights", fmt.Sprintf("%s (%.8s)", s.Weights, s.WeightsHash), fmt.Sprintf("%s (%.8s)", wanted.Weights, wanted.WeightsHash))
	}
	return list
}
