package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// commandGroups are the sections of the root's help, each with its commands in the order of use.
var commandGroups = []struct{ title, names string }{
	{"Tune an evaluation and a search:", "run selfplay tune match tournament spsa rescore diagnose elo"},
	{"Study balance:", "study report"},
	{"Explore openings:", "theory atlas book serve"},
	{"Analyse positions and games:", "show eval review solve problems"},
	{"Manage data and settings:", "data weights config params"},
	{"Connect and measure:", "usi worker bench perft"},
	{"About this program:", "version completion help"},
}

func init() { cobra.EnableCommandSorting = false }

// groupCommands puts root's commands in the groups and the order of commandGroups.
func groupCommands(root *cobra.Command) {
	for _, group := range commandGroups {
		root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		for name := range strings.FieldsSeq(group.names) {
			if i := slices.IndexFunc(root.Commands(), func(cmd *cobra.Command) bool { return cmd.Name() == name }); i >= 0 {
				cmd := root.Commands()[i]
				cmd.GroupID = group.title
				root.RemoveCommand(cmd)
				root.AddCommand(cmd)
			}
		}
	}
}
