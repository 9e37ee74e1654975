package selfplay

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/selfplay/engine"
	"github.com/onekingshogi/oneking/selfplay/engine/params"
	"github.com/onekingshogi/oneking/selfplay/theory"
)

const (
	hashOption    = "USI_Hash"
	threadsOption = "Threads"
	theoryOption  = "Theory"
	maxHashMB     = engine.MaxHashKB >> 10
)

// SetOption sets a USI option of an outside engine. For our own, the name is
// USI_Hash, Threads, Theory or that of a search parameter.
func (p *Player) SetOption(name, value string) (err error) {
	switch name, value = strings.TrimSpace(name), strings.TrimSpace(value); {
	case p.Command != "":
		p.Options, err = p.Options.With(name, value)
		return err
	case strings.EqualFold(name, hashOption) || strings.EqualFold(name, "Hash"):
		if p.HashMB, err = strconv.Atoi(value); err != nil || p.HashMB < 1 || p.HashMB > maxHashMB {
			return input.Errorf("%s is %s: give 1 to %d megabytes", hashOption, input.Quote(value), maxHashMB)
		}
		return nil
	case strings.EqualFold(name, threadsOption):
		if p.Threads, err = strconv.Atoi(value); err != nil || p.Threads < 1 || p.Threads > engine.MaxThreads {
			return input.Errorf("%s is %s: give 1 to %d", threadsOption, input.Quote(value), engine.MaxThreads)
		}
		return nil
	case strings.EqualFold(name, theoryOption):
		if value == "" {
			return input.Errorf("%s is empty: give a theory's folder, or %s for the built-in one", theoryOption, theory.BuiltinName)
		}
		p.Theory, err = theory.Load(value)
		return err
	}
	v, err := params.ParseValue(name, value)
	if err != nil {
		return err
	}
	return p.Params.Set(v.Name, v.Value)
}

// LoadParams calls SetOption with each value in a parameters file.
func (p *Player) LoadParams(path string) error {
	values, err := params.Read(path)
	for i := 0; err == nil && i < len(values); i++ {
		err = p.SetOption(values[i].Name, strconv.Itoa(values[i].Value))
	}
	return err
}

// OptionsText lists the options and parameters that are not at their defaults,
// as in "lmr_base=180,USI_Hash=64".
func (p Player) OptionsText() string {
	if p.Command != "" {
		return p.Options.String()
	}
	parts := []string{p.Params.String()}
	if p.HashMB > 0 {
		parts = append(parts, fmt.Sprintf("%s=%d", hashOption, p.HashMB))
	}
	if p.Threads > 1 {
		parts = append(parts, fmt.Sprintf("%s=%d", threadsOption, p.Threads))
	}
	if p.Theory != nil { // by its content, since a folder can grow or move
		parts = append(parts, fmt.Sprintf("%s=%d positions (%.8s)", theoryOption, p.Theory.Positions(), p.Theory.Hash()))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ",")
}

func (p Player) hasBuiltinTheory() bool {
	builtin, _ := theory.BuiltinWithHash(p.Theory.Hash())
	return builtin != nil
}

// Describe returns the player's name, limits and options, as in "best, 1000 nodes a move, lmr_base=180".
func (p Player) Describe() string {
	const mostShown = 4
	text := p.Name() + ", " + p.Limits.phrase()
	switch options := p.OptionsText(); {
	case strings.Count(options, "=") > mostShown:
		return fmt.Sprintf("%s, %d options changed", text, strings.Count(options, "="))
	case options != "":
		return text + ", " + options
	}
	return text
}
