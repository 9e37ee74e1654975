package dataset

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/onekingshogi/oneking/rules"
)

// maxFileBytes is the limit on each of a shard's two files.
const maxFileBytes = 256 << 20

// A Range is a run of consecutive games.
type Range struct {
	First int `json:"first_game"`
	Count int `json:"games"`
}

// End returns the index after the last game's.
func (r Range) End() int { return r.First + r.Count }

// String returns the range in words, such as "games 256 to 511".
func (r Range) String() string {
	if r.Count == 1 {
		return fmt.Sprintf("game %d", r.First)
	}
	return fmt.Sprintf("games %d to %d", r.First, r.End()-1)
}

// A File identifies the content of one of a shard's tables.
type File struct {
	Bytes  int64  `json:"bytes"`
	SHA256 string `json:"sha256"`
}

// A Shard is the manifest's entry for a pair of files.
type Shard struct {
	// Number is the NNNNNN in the files' names.
	Number int `json:"shard"`
	Range
	Positions     int  `json:"positions"`
	GamesFile     File `json:"games_file"`
	PositionsFile File `json:"positions_file"`
}

// A tableKind is one of a shard's two tables. It also indexes arrays with an element for each.
type tableKind int

const (
	gamesTable tableKind = iota
	positionsTable
)

var tableKinds = [...]tableKind{gamesTable, positionsTable}

func (t tableKind) String() string { return [...]string{"games", "positions"}[t] }

func (t tableKind) folder(dir string) string { return filepath.Join(dir, t.String()) }

func (t tableKind) path(dir string, number int) string {
	return filepath.Join(t.folder(dir), fmt.Sprintf("%06d.arrow", number))
}

// stagedName is the name of a complete file that the manifest does not list yet.
const stagedName = ".%06d.new"

func (t tableKind) stagedPath(dir string, number int) string {
	return filepath.Join(t.folder(dir), fmt.Sprintf(stagedName, number))
}

func (s Shard) file(t tableKind) File { return [...]File{s.GamesFile, s.PositionsFile}[t] }

// check validates a manifest entry against the limits, before its sizes are used to allocate.
func (s Shard) check(shardGames int) error {
	switch {
	case s.Number < 0 || s.Number >= MaxShards:
		return fmt.Errorf("shard %d is beyond the limit of %d shards", s.Number, MaxShards)
	case s.Count < 1 || s.Count > shardGames || s.First < s.Number*shardGames || s.First > (s.Number+1)*shardGames-s.Count:
		return fmt.Errorf("shard %d cannot hold %s", s.Number, s.Range)
	case s.Positions < 0 || s.Positions > s.Count*rules.MaxGamePlies:
		return fmt.Errorf("shard %d cannot hold %d positions", s.Number, s.Positions)
	case min(s.GamesFile.Bytes, s.PositionsFile.Bytes) < 1 || max(s.GamesFile.Bytes, s.PositionsFile.Bytes) > maxFileBytes:
		return fmt.Errorf("shard %d has a file that is empty or beyond the limit of %d MiB", s.Number, maxFileBytes>>20)
	}
	return nil
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func fileEntry(data []byte) File { return File{int64(len(data)), digest(data)} }

func (f File) checkSize(size int64) error {
	if size != f.Bytes {
		return fmt.Errorf("it has %d bytes, but was written with %d", size, f.Bytes)
	}
	return nil
}

func (f File) check(data []byte) error {
	if err := f.checkSize(int64(len(data))); err != nil {
		return err
	}
	if sum := digest(data); sum != f.SHA256 {
		return fmt.Errorf("its SHA-256 is %.12s, but it was written with %.12s", sum, f.SHA256)
	}
	return nil
}

// A Damage is a file that does not hold what it should. Errors about a shard
// wrap a *Damage, which errors.As finds.
type Damage struct {
	// Range is the games that the file should hold, or zero if they are unknown.
	Range
	// Path is relative to the dataset for a shard in memory.
	Path  string `json:"path"`
	Cause string `json:"cause"`
}

func (d *Damage) Error() string {
	if d.Count == 0 {
		return fmt.Sprintf("%s is damaged: %s", d.Path, d.Cause)
	}
	return fmt.Sprintf("%s (%s) is damaged: %s", d.Path, d.Range, d.Cause)
}

// String is Error, for a Damage in a list.
func (d Damage) String() string { return d.Error() }

// damage returns a Damage for one of the shard's tables. Dir may be empty.
func (s Shard) damage(dir string, t tableKind, cause error) *Damage {
	return &Damage{s.Range, t.path(dir, s.Number), cause.Error()}
}
