package main

import (
	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/cluster"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// distributable gives cmd the flags for working on many machines, and --workers
// unless it has that already. It must then call useCluster or useWorkers.
func (a *app) distributable(cmd *cobra.Command) {
	if !a.binding(cmd).has("workers") {
		a.bind(cmd, "workers")
	}
	a.bind(cmd, "cluster.*")
	coordinator(cmd)
}

// useWorkers sets the runner of a command's tasks: this machine's cores, or the
// cluster that the settings ask for. The caller must call leave.
func (a *app) useWorkers(cmd *cobra.Command, runner *work.Runner) (leave func(), err error) {
	*runner = work.Local{Workers: a.settings.Workers()}
	return a.useCluster(cmd, runner)
}

// useCluster sets runner if the settings ask for other machines. The caller must call leave.
func (a *app) useCluster(cmd *cobra.Command, runner *work.Runner) (leave func(), err error) {
	options, err := a.settings.Cluster()
	if err != nil || options == nil {
		return func() {}, err
	}
	options.Voice = a.voice()
	options.Progress = func(s *cluster.Status) {
		if s == nil {
			a.meter.setFooter("")
		} else {
			a.meter.setFooter(s.String())
		}
	}
	c, err := cluster.Start(cmd.Context(), *options)
	if err != nil {
		return nil, err
	}
	if invitation, listens := c.Invitation(); listens {
		a.invite(invitation, options.Access)
	}
	*runner = c
	return func() {
		c.Close()
		if totals := c.Totals(); len(totals.Games)+len(totals.Tasks) > 0 {
			a.note("%v", totals)
		}
	}, nil
}

func (a *app) voice() cluster.Voice {
	return cluster.Voice{Note: func(text string) { a.note("%s", text) }, Warn: func(text string) { a.warn("%s", text) }}
}

// invite shows how a worker joins. A token that the user has not seen is
// printed only to a terminal, since anything else may be a log.
func (a *app) invite(i cluster.Invitation, access cluster.Access) {
	command := "oneking worker --nats " + i.URL
	if access.CA != "" {
		command += " --tls-cert FILE --tls-key FILE --tls-ca FILE"
	}
	switch {
	case i.Token == "":
		a.note("workers join with: %s\nand the same token, in ONEKING_TOKEN or --token-file", command)
	case i.Local:
		a.note("workers join with: %s\nyours find the token in %s", command, i.TokenFile)
	case a.meter.terminal:
		a.note("workers join with: ONEKING_TOKEN=%s %s\nthe token is kept in %s", i.Token, command, i.TokenFile)
	default:
		a.note("workers join with: %s --token-file token\nthe file token being a copy of %s", command, i.TokenFile)
	}
}
