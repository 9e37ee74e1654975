package configs

import (
	"maps"

	"github.com/onekingshogi/oneking/internal/store"
)

// Goals are the settings that say how far a folder's work goes, such as its number of games.
// They may change from one command to the next, so they are kept apart from the work's own files.
var goalsFormat = store.Format{Name: "oneking-goals", Version: 1, File: ".goals.json"}

// trackGoals names the keys that SaveGoals keeps in dir, which is empty if the command has no folder.
func (s *Settings) trackGoals(dir string, keys ...string) { s.goalsDir, s.goalKeys = dir, keys }

// recallGoals is trackGoals, and gives the keys that the user did not choose their last values.
func (s *Settings) recallGoals(dir string, keys ...string) error {
	if s.trackGoals(dir, keys...); dir == "" {
		return nil
	}
	var stored map[string]string
	if _, err := goalsFormat.Read(dir, &stored); err != nil {
		return err
	}
	for _, key := range keys {
		setting[any]{key}.recall(s, stored[key])
	}
	return nil
}

// SaveGoals keeps the command's goals in its folder, for a later command that leaves them out.
// It is meant for work.Host.OnAccept, since a command that is refused must change nothing.
func (s *Settings) SaveGoals() error {
	if s.goalsDir == "" {
		return nil
	}
	stored, now := map[string]string{}, map[string]string{}
	for _, key := range s.goalKeys {
		if s.Given(key) {
			now[key] = s.Text(key)
		}
	}
	if _, err := goalsFormat.Load(s.goalsDir, &stored); err != nil || maps.Equal(stored, now) {
		return err
	}
	return goalsFormat.Save(s.goalsDir, now)
}
