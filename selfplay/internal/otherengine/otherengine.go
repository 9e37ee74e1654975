// Package otherengine resumes a dataset that another version of the engine played.
// A dataset never holds two engines' games, so it is either kept whole or
// played again.
package otherengine

import (
	"errors"
	"strings"

	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// ErrUnfinished is what a Stage returns if it needs games that it may not play.
var ErrUnfinished = errors.New("the dataset lacks games that only another engine can play")

// A Stage opens its dataset with spec and completes it. Unless mayPlay is set,
// it uses the stored games alone.
type Stage func(spec dataset.Spec, mayPlay bool) error

// Resume runs the stage whose dataset is in dir. If that dataset differs from spec
// in its engine alone, the stage first tries to finish on the stored games. If
// it cannot, the folder is set aside and the stage starts again. Setting aside
// is one rename, so a kill leaves the old dataset whole under one of its names.
func Resume(dir string, spec dataset.Spec, report progress.Reporter, stage Stage) error {
	stored, found, err := dataset.RecordedSpec(dir)
	if err != nil {
		return err
	}
	earlier := spec
	earlier.Engine = stored.Engine
	if !found || stored.Engine == spec.Engine || len(stored.Differences(earlier)) > 0 {
		return stage(spec, true)
	}
	if err := stage(earlier, false); !errors.Is(err, ErrUnfinished) {
		return err
	}
	aside, err := store.SetAside(dir, "engine-"+strings.Map(safeInName, stored.Engine))
	if err != nil {
		return err
	}
	report.Warnf("%s lacks games, and this engine (%s) plays differently from the one that began it (%s): its games are now in %s, and it is played again",
		dir, spec.Engine, stored.Engine, aside)
	return stage(spec, true)
}

func safeInName(r rune) rune {
	if '0' <= r && r <= '9' || 'a' <= r && r <= 'z' {
		return r
	}
	return '-'
}
