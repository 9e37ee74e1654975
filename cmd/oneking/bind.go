package main

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/configs"
	"github.com/onekingshogi/oneking/internal/input"
)

// binding ties a command's flags to settings.
type binding struct {
	preset string
	config string
	flags  []*keyFlag
}

// keyFlag collects a flag's values as text. Package configs parses them.
type keyFlag struct {
	key    configs.Key
	name   string
	values []string
}

func (f *keyFlag) Set(text string) error {
	f.values = append(f.values, text)
	return nil
}

func (f *keyFlag) String() string { return strings.Join(f.values, ";") }
func (f *keyFlag) Type() string   { return cmp.Or(f.key.Placeholder, "bool") }

// bind adds --config and a flag for each matching key to cmd, and arranges for
// a.settings to be loaded before cmd runs. A pattern is one of:
//
//	KEY       that key
//	KEY=FLAG  that key, under another flag name
//	STAGE.*   the stage's keys, except those already bound or whose flag name is taken
func (a *app) bind(cmd *cobra.Command, patterns ...string) {
	b := a.binding(cmd)
	for _, pattern := range patterns {
		pattern, name, _ := strings.Cut(pattern, "=")
		for _, key := range configs.Keys(pattern) {
			f := &keyFlag{key: key, name: cmp.Or(name, key.Flag())}
			if key.Name != pattern && (b.has(key.Name) || cmd.Flags().Lookup(f.name) != nil) {
				continue
			}
			if flag := cmd.Flags().VarPF(f, f.name, "", key.Help); key.Placeholder == "" {
				flag.NoOptDefVal = "true"
			}
			b.flags = append(b.flags, f)
		}
	}
}

// usePreset names the preset that cmd starts from unless --config names another.
func (a *app) usePreset(cmd *cobra.Command, preset string) { a.binding(cmd).preset = preset }

func (a *app) binding(cmd *cobra.Command) *binding {
	if a.bindings[cmd] == nil {
		a.bindings[cmd] = &binding{}
		cmd.Flags().StringVar(&a.bindings[cmd].config, "config", "",
			"a settings `FILE` (YAML, TOML or JSON), or a preset: "+strings.Join(configs.Presets(), ", "))
	}
	return a.bindings[cmd]
}

func (b *binding) has(key string) bool {
	return slices.ContainsFunc(b.flags, func(f *keyFlag) bool { return f.key.Name == key })
}

func (a *app) loadSettings(cmd *cobra.Command) (err error) {
	b := a.bindings[cmd]
	if b == nil {
		return nil
	}
	if b.config == "" && cmd.Flags().Changed("config") {
		return input.Errorf("--config is empty: name a file or a preset, or leave it out")
	}
	from := configs.Sources{Environ: os.Environ(), Config: b.config, Preset: b.preset}
	for _, f := range b.flags {
		if len(f.values) > 0 {
			from.Flags = append(from.Flags, configs.Flag{Key: f.key.Name, Name: "--" + f.name, Values: f.values})
		}
	}
	if a.settings, err = configs.Load(from); err != nil {
		return err
	}
	a.reporter().Warn(a.settings.Warnings()...)
	if b.has("workers") && !a.settings.PlaysLocally() && cmd.Annotations[coordinatorAnnotation] == "" {
		return input.Errorf("workers is 0, so nothing would do the work: give --workers 1 or more")
	}
	return nil
}

// showDefaults makes cmd's help show its preset's values as the defaults.
func (a *app) showDefaults(cmd *cobra.Command) {
	b := a.bindings[cmd]
	if b == nil {
		return
	}
	defaults, err := configs.Load(configs.Sources{Preset: b.preset})
	if err != nil {
		return // running the command reports it
	}
	cmd.Flags().Lookup("config").DefValue = b.preset
	for _, f := range b.flags {
		cmd.Flags().Lookup(f.name).DefValue = defaults.Text(f.key.Name)
	}
}
