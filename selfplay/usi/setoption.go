package usi

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/eval"
	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/engine"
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

// options lists the general options, and then the search's parameters.
func (s *server) options() []option {
	options := []option{
		spin("USI_Hash", defaultHashMB, 1, maxHashMB, s.engineSetter(func(o *engine.Options, mb int) error {
			if mb<<10 == o.HashKB {
				return nil
			}
			s.getEngine, s.getSolver = nil, nil // their memory is free for the new size
			err := engine.CheckHash(mb<<10, 1)
			if err == nil {
				o.HashKB = mb << 10
			}
			return err
		})),
		spin("Threads", s.defaults.Threads, 1, engine.MaxThreads, s.engineSetter(func(o *engine.Options, threads int) error {
			o.Threads = threads
			return nil
		})),
		{"USI_Ponder", "check default false", s.setPonder},
		spin("MultiPV", 1, 1, engine.MaxLines, func(lines int) error {
			s.lines = lines
			return nil
		}),
		{"Rules", "string default " + s.defaults.Rules.String(), s.setRules},
		{"Weights", "string default " + s.defaults.Weights, s.setWeights},
		{"Theory", "string default " + emptyValue, s.setTheory},
		{"BookFile", "filename default " + emptyValue, s.setBook},
		{"BookPick", "combo default count var count var value", s.setBookPick},
		spin("BookMargin", 0, 0, eval.MaxScore, func(margin int) error {
			s.opening.margin = margin
			return nil
		}),
	}
	for _, p := range engine.Parameters() {
		options = append(options, spin(p.Name, s.defaults.Params.Get(p.Name), p.Min, p.Max, s.engineSetter(func(o *engine.Options, value int) error {
			return o.Params.Set(p.Name, value)
		})))
	}
	return options
}

// spin is an option whose value is a whole number in a range.
func spin(name string, initial, least, most int, set func(int) error) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", initial, least, most), func(value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%s is not a whole number from %d to %d", input.Quote(value), least, most)
		}
		return set(n)
	}}
}

// engineSetter sets one of the engine's options. The engine and its hash table stay if the value is the same.
func (s *server) engineSetter(set func(*engine.Options, int) error) func(int) error {
	return func(value int) error {
		before := s.engineOptions
		err := set(&s.engineOptions, value)
		if s.engineOptions != before {
			s.getEngine = nil
		}
		return err
	}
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
	if near := input.Nearest(name, names); near != "" {
		return fmt.Errorf("unknown option %s: did you mean %s?", input.Quote(name), near)
	}
	return fmt.Errorf("unknown option %s: the command usi lists them", input.Quote(name))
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
		s.engineOptions.Weights, s.getEngine = weights, nil
	}
	return err
}

// setRules also replays the game so far, which other rules may not allow.
func (s *server) setRules(value string) error {
	r, err := rules.ParseRules(value)
	if err != nil || r == s.rules {
		return err
	}
	s.rules, s.getEngine, s.opening.checked = r, nil, false
	if err := s.setPosition(s.position); err != nil {
		s.out.infoString("under these rules, " + err.Error())
	}
	return nil
}
