package record

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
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
	tag := Tag{t.name, t.text}
	if name == "start" || tag.givesStart() {
		p.starts = append(p.starts, t)
	}
	if !isReserved(name) {
		p.record.Tags = append(p.record.Tags, tag)
		// PGN's tag for the rules mostly holds the name of the game.
		if r, err := rules.ParseRules(t.text); name == "variant" && err == nil && r != rules.Standard && p.known["rules"].name == "" {
			return p.setRules(t.text)
		}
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

// applyEndingTags merges the tags Result and Termination with what follows the moves.
func (p *parser) applyEndingTags() error {
	result, how := p.known["result"], p.known["termination"]
	words, line := tagWords(result), cmp.Or(result.line, how.line)
	if rest, _ := movetext.CutEnding(words); len(rest) > 0 {
		return at(result.line, fmt.Errorf("the tag Result holds %s; write 1-0, 0-1, 1/2-1/2 or *", input.Quote(result.text)))
	}
	afterMoves := p.record.Ending
	if afterMoves.Result != rules.Ongoing && (len(words) == 0 || words[0] == "*") {
		words = []string{afterMoves.Result.String()}
	}
	termination, err := p.taggedTermination(how)
	if err != nil {
		return at(how.line, err)
	}
	if termination != "" {
		words = append(words, termination)
	}
	tagged, err := p.game.PlayText(strings.Join(words, " "))
	switch {
	case err != nil:
		return at(line, err)
	case tagged.Result == rules.Ongoing:
	case afterMoves.Result != rules.Ongoing && afterMoves.Result != tagged.Result:
		return at(line, fmt.Errorf("the tag gives the result %s, but %s follows the moves", tagged.Result, afterMoves.Result))
	case afterMoves.Result == rules.Ongoing || termination != "":
		p.record.Ending = tagged
	}
	return nil
}

// tagWords returns the words of a tag. PGN's "?" and "-", for a value that is unknown, are none.
func tagWords(t token) []string { return movetext.Words(strings.Trim(t.text, "?- ")) }

// taggedTermination returns the word for what the tag Termination states, or "". A value that
// says more, such as "Adjudication" or "Aya won on time", is kept as the tag Reason.
func (p *parser) taggedTermination(t token) (string, error) {
	words := tagWords(t)
	how, length := movetext.LastTermination(words)
	switch phrase := strings.ToLower(strings.Join(words, " ")); {
	case phrase == "" || phrase == "normal" || phrase == "unterminated" || phrase == "ongoing":
		return "", nil
	case phrase == "resign" || phrase == "resigns":
		return rules.Resignation.String(), nil
	case length == 0:
		_, err := rules.ParseTermination(t.text)
		return "", err
	case how == 0 || length < len(words):
		p.record.Tags = append(p.record.Tags, Tag{"Reason", t.text})
	}
	if how == 0 {
		return "", nil
	}
	return movetext.Terminations[how], nil
}
