package problems

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/onekingshogi/oneking/internal/store"
)

var checkpointFormat = store.Format{Name: "oneking-problems", Version: 1, File: "mined.json", Older: readPlainCheckpoint}

// checkpoint is what has been mined in a folder.
type checkpoint struct {
	Settings settings `json:"settings"`
	// Games has each mined game's problem, or nil, by gameKey.
	Games map[string]*Problem `json:"games"`
	// Unproved has the problems that were mined with no proof that they lack a quiet win, by gameKey.
	Unproved map[string]*Problem `json:"unproved,omitempty"`

	dir string
	due time.Time
}

func gameKey(position string) string {
	sum := sha256.Sum256([]byte(position))
	return hex.EncodeToString(sum[:10])
}

// readPlainCheckpoint reads the form that has no checksum. All its problems are unproved.
func readPlainCheckpoint(text []byte, state any) error {
	var plain struct {
		Version int `json:"format_version"`
		Job     settings
		Games   map[string]*Problem
	}
	if err := json.Unmarshal(text, &plain); err != nil || plain.Version != 1 {
		return cmp.Or(err, errors.New("it is not a list of mined games"))
	}
	c := state.(*checkpoint)
	c.Settings, c.Unproved = plain.Job, map[string]*Problem{}
	for key, p := range plain.Games {
		if p == nil {
			c.Games[key] = nil
		} else {
			c.Unproved[key] = p
		}
	}
	return nil
}

// openCheckpoint resumes a folder, or starts one. Nodes of 0 are the folder's, or else the default.
func openCheckpoint(folder *store.Folder, dir string, wanted settings) (*checkpoint, error) {
	c := &checkpoint{Settings: wanted, Games: map[string]*Problem{}, dir: dir}
	if _, err := folder.Resume(checkpointFormat, c); err != nil {
		return nil, err
	}
	c.Settings.Nodes = cmp.Or(c.Settings.Nodes, DefaultNodes)
	wanted.Nodes = cmp.Or(wanted.Nodes, c.Settings.Nodes)
	if len(c.Games)+len(c.Unproved) == 0 {
		c.Settings = wanted
		return c, checkpointFormat.Save(dir, c)
	}
	named := func(s settings) store.Settings {
		return store.Settings{"rules": s.Rules.String(), "nodes": fmt.Sprint(s.Nodes)}
	}
	return c, store.RefuseDifferences(dir, store.Differences(named(c.Settings), named(wanted)))
}

// saveIfDue saves every few seconds, and less often once that would take over 2% of the time.
func (c *checkpoint) saveIfDue() error {
	began := time.Now()
	if began.Before(c.due) {
		return nil
	}
	err := checkpointFormat.Save(c.dir, c)
	c.due = time.Now().Add(max(5*time.Second, 50*time.Since(began)))
	return err
}
