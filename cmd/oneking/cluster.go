package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/selfplay/cluster"
	"github.com/onekingshogi/oneking/selfplay/work"
)

// distributable gives cmd the flags for working on many machines, and --workers
// unless it has that already. It must then work on a.host, as runOnHost does.
func (a *app) distributable(cmd *cobra.Command) {
	if !a.binding(cmd).has("workers") {
		a.bind(cmd, "workers")
	}
	a.bind(cmd, "cluster.*")
	coordinator(cmd)
}

// hostedOptions is a pointer to an options struct that embeds work.Host.
type hostedOptions[O any] interface {
	*O
	SetHost(work.Host)
}

// runOnHost does a command's work on a.host, and prints the result as JSON or with printText. If
// the work fails, the result is printed only if partial is not nil and finds something in it.
func runOnHost[O, R any, P hostedOptions[O]](a *app, cmd *cobra.Command, options O,
	run func(context.Context, O) (R, error), printText func(O, R), partial func(R) bool) error {
	host, err := a.host(cmd)
	if err != nil {
		return err
	}
	P(&options).SetHost(host)
	result, err := run(cmd.Context(), options)
	switch {
	case err != nil && (partial == nil || !partial(result)):
	case a.json:
		err = cmp.Or(err, a.printJSON(result))
	default:
		printText(options, result)
	}
	return err
}

// host returns where a command's work is done: on this machine's cores, or on the cluster
// that the settings ask for. That lasts until the command ends.
func (a *app) host(cmd *cobra.Command) (work.Host, error) {
	host := work.Host{Workers: a.settings.Workers(), OnAccept: a.settings.SaveGoals, Reporter: a.reporter()}
	options, err := a.settings.Cluster()
	if err != nil || options == nil {
		return host, err
	}
	options.Reporter = host.Reporter
	options.OnStatus = func(s *cluster.Status) {
		if s == nil {
			a.meter.setFooter("")
		} else {
			a.meter.setFooter(s.String())
		}
	}
	if a.cluster, err = cluster.Start(cmd.Context(), *options); err != nil {
		return host, err
	}
	if invitation, listens := a.cluster.Invitation(); listens {
		a.invite(invitation, options.Access)
	}
	host.Runner = a.cluster
	return host, nil
}

func (a *app) leaveCluster() {
	if a.cluster == nil {
		return
	}
	a.cluster.Close()
	if totals := a.cluster.Totals(); len(totals.Games)+len(totals.Tasks) > 0 {
		a.note("%v", totals)
	}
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
