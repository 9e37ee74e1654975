package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
)

type trialState struct{ Text string }

var trial = Format{Name: "trial", Version: 1, Older: func(text []byte, state any) error {
	if !bytes.HasPrefix(text, []byte(`{"Text"`)) {
		return errors.New("it has no text")
	}
	return json.Unmarshal(text, state)
}}

func TestAnyChangedByteIsMendedFromTheSpare(t *testing.T) {
	dir, saved := t.TempDir(), trialState{"a < b"}
	check(t, trial.Save(dir, saved))
	text, err := os.ReadFile(trial.Path(dir))
	check(t, err)
	for i := range text {
		changed := slices.Clone(text)
		changed[i] ^= 2
		check(t, os.WriteFile(trial.Path(dir), changed, 0o666))
		var loaded trialState
		if _, err := trial.Read(dir, &loaded); err != nil || loaded != saved {
			t.Fatalf("byte %d: got %v, %v", i, loaded, err)
		}
	}
	_, err = trial.Load(dir, new(trialState))
	check(t, err)
	wantContent(t, trial.Path(dir), string(text))
	wantFolder(t, dir, ".state.spare", "state-damaged.json", "state.json")
}

func TestAStateWithoutItsSpare(t *testing.T) {
	dir, saved := t.TempDir(), trialState{"a < b"}
	check(t, trial.Save(dir, saved))
	check(t, os.Remove(SparePath(trial.Path(dir))))
	text, _ := os.ReadFile(trial.Path(dir))
	for _, c := range []struct{ from, to, fault string }{
		{"\n", "\r\n", ""},
		{string(text), `{"Text": "a < b"}`, ""},
		{string(text), `{}`, "it has no text"},
		{"a ", "c ", "does not match its checksum"},
		{`"version": 1`, `"version": 2`, "install a newer one"},
		{"trial", "other", "its format is not trial"},
		{"}", "", "is damaged"},
	} {
		check(t, os.WriteFile(trial.Path(dir), []byte(strings.ReplaceAll(string(text), c.from, c.to)), 0o666))
		var loaded trialState
		if _, err := trial.Load(dir, &loaded); c.fault != "" {
			wantError(t, err, true, c.fault)
		} else if err != nil || loaded != saved {
			t.Errorf("with %q for %q: got %v, %v", c.to, c.from, loaded, err)
		}
	}
}

func TestResultsWithoutTheirStateAreNotStartedAfresh(t *testing.T) {
	dir := t.TempDir()
	folder := claim(t, dir)
	resume := func() (bool, error) { return folder.Resume(trial, new(trialState)) }
	if found, err := resume(); found || err != nil {
		t.Fatalf("a new folder gives %v, %v", found, err)
	}
	check(t, errors.Join(trial.Save(dir, trialState{}), folder.WriteFile("tuned.params", nil), os.Remove(trial.Path(dir))))
	if found, err := resume(); !found || err != nil {
		t.Fatalf("the spare gives %v, %v", found, err)
	}
	check(t, errors.Join(os.Remove(trial.Path(dir)), os.Remove(SparePath(trial.Path(dir)))))
	_, err := resume()
	wantError(t, err, true, "state.json is missing")
}

func TestDifferences(t *testing.T) {
	stored, now := Settings{"nodes": "1000", "rules": "ko"}, Settings{"nodes": "2000", "seed": "1", "rules": "ko"}
	stored.SetLabelled("a", "hash", "old.weights")
	now.SetLabelled("a", "hash", "renamed.weights")
	stored.SetLabelled("b", "hash", "nnue")
	now.SetLabelled("b", "other", "best")
	want := []string{"b is nnue there, best now", "nodes is 1000 there, 2000 now", "seed is not set there, 1 now"}
	if got := Differences(stored, now); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
