package sample

import (
	"context"
	"crypto/sha256"
	"fmt"
	"hash"
	"os"

	"github.com/onekingshogi/oneking/eval/origin"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// row is one position as a source gives it.
type row struct {
	position rules.Position
	move     rules.Move // the move played, if the source knows
	ply      int        // −1 if unknown
	excluded bool       // a random ply or a repeat: left out whatever the filters

	score, outcome       int // for the side to move
	hasScore, hasOutcome bool
}

// A sequence is a game's positions in order, perhaps with gaps, or one row of a table.
// Its key decides whether it is held out for validation.
type sequence struct {
	key    uint64 // evenly spread, and equal for identical games
	source string // the dataset's or the table's path
	game   int64  // the game's index, or the table's group
	table  bool
	locate locator
	rows   []row
}

// A part is a shard or a piece of a table. It can be read on its own, and gives
// the same sequences each time. It skips those whose key is not wanted, which saves
// replaying them. A sequence is valid only during the call.
type part func(wanted func(key uint64) bool, visit func(*sequence)) error

func everyKey(uint64) bool { return true }

// Sources is the training data, opened but not yet read.
type Sources struct {
	Rules rules.Rules
	// Repeated counts the games, rows or whole tables that were left out because they came before.
	Repeated int
	// Used describes the sources that add anything, with their paths as names.
	Used []origin.Source
	// LacksPlies says that a table has no plies. Unordered lists the tables that have games
	// and plies, but not in their order.
	LacksPlies bool
	Unordered  []string
	// Engines are the signatures of the engines that played the datasets, each once.
	Engines  []string
	Warnings []string

	parts      []part
	games      []origin.Games
	fitted     map[string][]origin.Games // by ID
	spool      spool
	unlabelled int    // rows that tables left out
	rulesFrom  string // where Rules came from, for messages
	digest     hash.Hash
	seen       dataset.Seen
	tables     map[string]bool // by the hash of their rows
}

// Open opens dataset folders and Arrow tables. All must be under the same
// rules, which are want unless that is nil. A table that names no rules, and is not
// a dataset's own file, takes those of the rest. The caller must Close the result.
func Open(ctx context.Context, paths []string, want *rules.Rules) (*Sources, error) {
	s := &Sources{digest: sha256.New(), tables: map[string]bool{}}
	if want != nil {
		s.Rules, s.rulesFrom = *want, "the fit was asked for"
	}
	var tables []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			tables = append(tables, path)
			if err := s.requireOwnersRules(path); err != nil {
				return nil, err
			}
		} else if err := s.addDataset(path); err != nil {
			return nil, err
		}
	}
	for _, path := range tables {
		if err := s.addTable(ctx, path); err != nil {
			_ = s.Close() // the first error is the one to report
			return nil, err
		}
	}
	return s, nil
}

// Digest identifies the content of the sources, wherever they are stored.
func (s *Sources) Digest() string { return fmt.Sprintf("%.8x", s.digest.Sum(nil)) }

func (s *Sources) requireRules(path string, r rules.Rules) error {
	if s.rulesFrom == "" {
		s.Rules, s.rulesFrom = r, path+" was played under"
	}
	if r != s.Rules {
		return input.Errorf("%s was played under the rules %s, but %s %s: games under different rules are never pooled, so fit each set of rules by itself",
			path, r, s.rulesFrom, s.Rules)
	}
	return nil
}

// mix spreads the bits of x (the finaliser of SplitMix64).
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
