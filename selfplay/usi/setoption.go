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
		spin("USI_Hash", defaultHashMB, 1, engine.MaxHashKB>>10, s.setHash),
		spin("Threads", s.defaults.Threads, 1, engine.MaxThreads, assign(&s.engineOptions.Threads)),
		{"USI_Ponder", "check default false", s.setPonder},
		spin("MultiPV", 1, 1, engine.MaxLines, assign(&s.lines)),
		{"Rules", "string default " + s.defaults.Rules.String(), s.setRules},
		{"Weights", "string default " + s.defaults.Weights, s.setWeights},
		{"Theory", "string default " + emptyValue, s.setTheory},
		{"BookFile", "filename default " + emptyValue, s.setBook},
		{"BookPick", "combo default count var count var value", s.setBookPick},
		spin("BookMargin", 0, 0, eval.MaxScore, assign(&s.opening.margin)),
	}
	for _, p := range engine.Parameters() {
		options = append(options, spin(p.Name, s.defaults.Params.Get(p.Name), p.Min, p.Max, func(value int) error {
			return s.engineOptions.Params.Set(p.Name, value)
		}))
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

func assign(field *int) func(int) error {
	return func(value int) error {
		*field = value
		return nil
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
			before := s.engineOptions
			if err := o.set(value); err != nil {
				return fmt.Errorf("%s is unchanged: %w", o.name, err)
			}
			if s.engineOptions != before { // otherwise the engine keeps its hash table
				s.getEngine = nil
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

func (s *server) setHash(megabytes int) error {
	if megabytes<<10 == s.engineOptions.HashKB {
		return nil
	}
	s.getEngine, s.getSolver = nil, nil // their memory is free for the new size
	err := engine.CheckHash(megabytes<<10, 1)
	if err == nil {
		s.engineOptions.HashKB = megabytes << 10
	}
	return err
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
		s.engineOptions.Weights = weights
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
