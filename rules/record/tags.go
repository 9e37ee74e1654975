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

func (p *parser) tag(t token) error {
	name := strings.ToLower(t.name)
	if name == "sfen" {
		name = "start"
	}
	if _, twice := p.known[name]; twice || p.game != nil || len(p.pending) > 0 {
		return fmt.Errorf("the tag %s is repeated or follows the moves; a record holds one game, with its tags first", t.name)
	}
	if root := &p.record.Root; len(p.known)+len(p.record.Tags) == 0 {
		root.Before = joinText(p.comments[root]...)
		delete(p.comments, root)
	}
	if !isReserved(name) {
		p.record.Tags = append(p.record.Tags, Tag{t.name, t.text})
		return nil
	}
	if p.known[name] = t; name == "rules" {
		return p.setRules(strings.Join(movetext.Words(t.text), ","))
	}
	return nil
}

func isReserved(name string) bool {
	return slices.Contains([]string{"rules", "start", "sfen", "result", "termination"}, strings.ToLower(name))
}

func (p *parser) setRules(names string) error {
	r, err := rules.ParseRules(names)
	if err == nil {
		r, err = p.chooseRules(r)
	}
	if err == nil && p.game != nil && r != p.rules {
		err = fmt.Errorf("the rules change from %s to %s; state them before the moves", p.rules, r)
	}
	p.rules = r
	return err
}

// begin sets up the start position: from the Start tag, or else from the words before
// the first move. It leaves the other words pending.
func (p *parser) begin() error {
	start, tagged := p.known["start"]
	if !tagged {
		start.text, start.line = p.takeStart()
	}
	g, err := rules.ParseGame(cmp.Or(strings.TrimSpace(start.text), "startpos"), p.rules)
	if err != nil {
		return at(start.line, err)
	}
	p.record.Start, p.game = *g.Start(), rules.NewGame(*g.Start())
	for _, m := range g.Moves() { // those of the tag begin the main line
		before := p.game.Save()
		if err := errors.Join(p.game.Play(m), p.add(m, before)); err != nil {
			return err
		}
	}
	return nil
}

// takeStart removes the start position, if there is one, from the front of the pending words.
func (p *parser) takeStart() (text string, line int) {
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
	text, line = p.takePending()
	p.pending = rest
	return text, line
}

// applyEndingTags merges the tags Result and Termination with what follows the moves.
func (p *parser) applyEndingTags() error {
	result, how := p.known["result"], p.known["termination"]
	words, line := movetext.Words(result.text+" "+how.text), cmp.Or(result.line, how.line)
	if slices.ContainsFunc(words, movetext.IsMove) {
		return at(line, errors.New("the tags Result and Termination may hold no move"))
	}
	afterMoves := p.record.Ending
	if afterMoves.Result != rules.Ongoing && len(movetext.Words(result.text)) == 0 {
		words = append(words, afterMoves.Result.String())
	}
	tagged, err := p.game.PlayText(strings.Join(words, " "))
	switch {
	case err != nil:
		return at(line, err)
	case tagged.Result == rules.Ongoing:
	case afterMoves.Result != rules.Ongoing && afterMoves.Result != tagged.Result:
		return at(line, fmt.Errorf("the tag gives the result %s, but %s follows the moves", tagged.Result, afterMoves.Result))
	case afterMoves.Result == rules.Ongoing || how.text != "":
		p.record.Ending = tagged
	}
	return nil
}
