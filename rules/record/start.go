package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/internal/movetext"
)

// givesStart reports whether t is another program's tag for the start position.
func (t Tag) givesStart() bool {
	switch strings.ToLower(t.Name) {
	case "fen":
		return strings.TrimSpace(t.Value) != ""
	case "position", "startpos", "startposition", "initialposition", "setup": // these may also hold a remark
		return slices.ContainsFunc(movetext.Words(t.Value), isGameWord)
	}
	return false
}

// needsStart reports whether t says that the game does not begin as usual.
func (t Tag) needsStart() bool {
	usual := []string{"", "0", "-", "?", "no", "none", "even", "平手"}
	return (strings.EqualFold(t.Name, "SetUp") || strings.EqualFold(t.Name, "Handicap")) &&
		!slices.Contains(usual, strings.ToLower(strings.TrimSpace(t.Value)))
}

// begin sets up the start position, and plays the moves that are given with it. It leaves
// the other words pending.
func (p *parser) begin() error {
	g, err := p.statedStart()
	if err != nil {
		return err
	}
	if g == nil {
		if i := slices.IndexFunc(p.record.Tags, Tag.needsStart); i >= 0 {
			return fmt.Errorf(`the tag %s calls for a start position, and there is none; add [Start "SFEN"], or [Start "startpos"]`, p.record.Tags[i].Name)
		}
		g = cmp.Or(p.before, rules.NewGame(rules.Start(p.rules)))
	}
	p.record.Start, p.game = *g.Start(), rules.NewGame(*g.Start())
	waiting := p.waiting
	if p.waiting = nil; p.before != nil {
		waiting = append(p.comments[&p.record.Root], waiting...)
		clear(p.comments)
	}
	for _, m := range g.Moves() {
		before := p.game.Save()
		if err := errors.Join(p.game.Play(m), p.add(m, before)); err != nil {
			return err
		}
	}
	p.waiting = waiting
	return nil
}

// statedStart returns the POSITION that the tags give, or the words before the first move.
// It is nil if none does.
func (p *parser) statedStart() (start *rules.Game, _ error) {
	for _, t := range append(p.starts, p.takeStart()) {
		if strings.TrimSpace(t.text) == "" {
			continue
		}
		g, err := rules.ParseGame(t.text, p.rules)
		if err != nil {
			return nil, at(t.line, err)
		}
		if start != nil && !sameStart(start, g) {
			return nil, at(t.line, errors.New("this start position differs from the one before it; keep one"))
		}
		if start == nil || g.Plies() > start.Plies() {
			start = g
		}
	}
	return start, nil
}

// sameStart reports whether two games begin alike, and one's moves begin the other's.
func sameStart(a, b *rules.Game) bool {
	n := min(a.Plies(), b.Plies())
	return a.Start().Key() == b.Start().Key() && slices.Equal(a.Moves()[:n], b.Moves()[:n])
}

// takeStart removes the start position, if there is one, from the front of the pending words.
func (p *parser) takeStart() (start token) {
	end := 0
	for i, t := range p.pending {
		if movetext.IsBoard(t.text) {
			if end = min(i+3, len(p.pending)); end < len(p.pending) && movetext.IsDigits(p.pending[end].text) {
				end++
			}
			break
		}
		if strings.HasSuffix(strings.ToLower(t.text), "startpos") {
			end = i + 1
			break
		}
	}
	rest := slices.Clone(p.pending[end:])
	p.pending = p.pending[:end]
	start.text, start.line = p.takePending()
	p.pending = rest
	return start
}
