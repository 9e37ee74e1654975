package usi

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/input"
	"github.com/onekingshogi/oneking/selfplay/book"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/params"
)

const (
	defaultHashMB = 16
	maxHashMB     = engine.MaxHashKB >> 10
	// emptyValue is how USI writes an empty string.
	emptyValue = "<empty>"
)

// option is a USI option. If set fails, the option keeps its value.
type option struct {
	name, declaration string
	set               func(value string) error
}

func (s *server) options() []option {
	const spin = "spin default %d min 1 max %d"
	options := []option{
		{"USI_Hash", fmt.Sprintf(spin, defaultHashMB, maxHashMB), s.setHash},
		{"USI_Ponder", "check default false", s.setPonder},
		{"MultiPV", fmt.Sprintf(spin, 1, engine.MaxLines), func(v string) error { return setSpin(&s.lines, v, engine.MaxLines) }},
		{"Rules", "string default " + s.defaults.Rules.String(), s.setRules},
		{"Weights", "string default " + s.defaults.Weights, s.setWeights},
		{"BookFile", "filename default " + emptyValue, s.setBook},
	}
	for _, p := range engine.Parameters() {
		declaration := fmt.Sprintf("spin default %d min %d max %d", s.defaults.Params.Get(p.Name), p.Min, p.Max)
		options = append(options, option{p.Name, declaration, func(v string) error { return s.setParameter(p.Name, v) }})
	}
	return options
}

func (s *server) identify() {
	s.out.send("id name " + cmp.Or(s.defaults.Name, "oneking"))
	s.out.send("id author the oneking project")
	for _, o := range s.options() {
		s.out.send("option name " + o.name + " type " + o.declaration)
	}
	s.out.send("usiok")
}

func (s *server) setOption(text string) error {
	nameWord, text := cutWord(text)
	name, text := cutWord(text)
	valueWord, value := cutWord(text)
	if nameWord != "name" || valueWord != "value" {
		return errors.New("expected: setoption name NAME value VALUE")
	}
	if value == emptyValue {
		value = ""
	}
	var names []string
	for _, o := range s.options() {
		if strings.EqualFold(o.name, name) {
			if err := o.set(value); err != nil {
				return fmt.Errorf("%s is unchanged: %w", o.name, err)
			}
			return nil
		}
		names = append(names, o.name)
	}
	return fmt.Errorf("unknown option %s: there are %s", input.Quote(name), strings.Join(names, ", "))
}

func setSpin(target *int, value string, most int) error {
	n, err := strconv.Atoi(value)
	if err != nil || n < 1 || n > most {
		return fmt.Errorf("%s is not a whole number from 1 to %d", input.Quote(value), most)
	}
	*target = n
	return nil
}

func (s *server) setHash(value string) error {
	before := s.hashMB
	err := setSpin(&s.hashMB, value, maxHashMB)
	if s.hashMB != before {
		s.engine = nil
	}
	return err
}

func (s *server) setParameter(name, value string) error {
	v, err := params.ParseValue(name, value)
	if err != nil {
		return err
	}
	s.engine = nil
	return s.params.Set(v.Name, v.Value)
}

func (s *server) setPonder(value string) error {
	on, err := strconv.ParseBool(value)
	if err != nil {
		return fmt.Errorf("%s is neither true nor false", input.Quote(value))
	}
	s.ponder = on
	return nil
}

func (s *server) setWeights(value string) error {
	weights, err := eval.Load(cmp.Or(value, s.defaults.Weights))
	if err == nil {
		s.weights, s.engine = weights, nil
	}
	return err
}

func (s *server) setBook(path string) error {
	// Hosts send no_book to mean none, since that is YaneuraOu's word for it.
	if path == "" || path == "no_book" {
		s.book = nil
		return nil
	}
	opened, err := book.Load(path)
	if err != nil {
		return err
	}
	s.book = opened
	if warning := opened.Warning(s.rules); warning != "" {
		s.out.infoString(warning)
	}
	return nil
}

// setRules also replays the game so far, which other rules may not allow.
func (s *server) setRules(value string) error {
	r, err := rules.ParseRules(value)
	if err != nil || r == s.rules {
		return err
	}
	s.rules, s.engine = r, nil
	if s.game, err = rules.ParseGame(s.game.String(), r); err != nil {
		s.game = rules.NewGame(rules.Start(r))
		s.out.infoString("the position is now the start position, since under these rules: " + err.Error())
	}
	return nil
}
