package problems

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
)

const (
	checkpointName = "mined.json"
	// maxCheckpointBytes holds some millions of games.
	maxCheckpointBytes = 1 << 30
)

// checkpoint is what has been mined in a folder.
type checkpoint struct {
	Version int `json:"format_version"`
	Job     job `json:"job"`
	// Games has each mined game's problem, or nil, by gameKey.
	Games map[string]*Problem `json:"games"`

	path string
	due  time.Time
}

func gameKey(position string) string {
	sum := sha256.Sum256([]byte(position))
	return hex.EncodeToString(sum[:10])
}

// openCheckpoint reads a checkpoint, or starts one. What an earlier method or solver
// has mined stays, since its problems are proved all the same.
func openCheckpoint(path string, j job) (*checkpoint, error) {
	c := &checkpoint{Version: formatVersion, Job: j, Games: map[string]*Problem{}, path: path}
	text, err := input.ReadFile(path, maxCheckpointBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return c, nil
	} else if err != nil {
		return nil, err
	}
	var stored checkpoint
	err = json.Unmarshal(input.Text(text), &stored)
	switch {
	case stored.Version > formatVersion:
		return nil, input.Errorf("%s has the format version %d, and this program reads %d: use a newer one", path, stored.Version, formatVersion)
	case err == nil && (stored.Job.Rules != j.Rules || stored.Job.Nodes != j.Nodes):
		return nil, input.Errorf("%s was mined under the rules %s with %d nodes, and not under %s with %d: name another folder",
			path, stored.Job.Rules, stored.Job.Nodes, j.Rules, j.Nodes)
	}
	for key, p := range stored.Games {
		if c.Games[key] = p; err == nil && p != nil {
			_, err = p.study(j.Rules)
		}
	}
	if err != nil {
		return nil, input.Errorf("%s is damaged: %w. Remove it, and the games are mined again", path, err)
	}
	return c, nil
}

// saveIfDue saves every few seconds, and more seldom once that would take over 2% of the time.
func (c *checkpoint) saveIfDue() error {
	began := time.Now()
	if began.Before(c.due) {
		return nil
	}
	err := c.save()
	c.due = time.Now().Add(max(5*time.Second, 50*time.Since(began)))
	return err
}

func (c *checkpoint) save() error {
	text, err := json.Marshal(c)
	if err != nil {
		return err
	}
	return store.WriteFile(c.path, text)
}
