package usi

import (
	"errors"
	"sync/atomic"
	"time"

	"github.com/onekingshogi/oneking/rules"
)

// ponderClock limits a search that began on the opponent's time, and so without the engine's own time limits.
type ponderClock struct {
	side         rules.Color
	softDeadline atomic.Pointer[time.Time] // nil until `ponderhit`
}

// softTimeIsUp reports that the search should begin no new iteration.
func (c *ponderClock) softTimeIsUp() bool {
	deadline := c.softDeadline.Load()
	return deadline != nil && time.Now().After(*deadline)
}

// ponderHit starts the clock of a pondering search. Times in text replace those of its `go`.
func (s *server) ponderHit(text string) error {
	current := s.searches.last()
	if current == nil || !current.command.ponder {
		return errors.New("ponderhit, but the engine is not pondering")
	}
	update, problems := parseGo(text)
	if update.nodes > 0 || update.depth > 0 || update.searchMoves != nil || update.openEnded() {
		problems = append(problems, "only times can change now")
	}
	s.out.reportProblems("ponderhit", problems)
	command := &current.command
	if update.times != (times{}) {
		command.times = update.times
	}
	if command.ponder = false; !command.openEnded() {
		close(current.release)
	}
	soft, hard := command.budget(current.ponderClock.side)
	if soft > 0 {
		current.ponderClock.softDeadline.Store(new(time.Now().Add(soft)))
	}
	if hard > 0 {
		time.AfterFunc(hard, current.cancel)
	}
	return nil
}
