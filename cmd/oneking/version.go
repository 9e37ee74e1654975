package main

import (
	"cmp"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/onekingshogi/oneking/eval"
)

func init() { register(versionCommand) }

// build describes this binary.
type build struct {
	Version  string `json:"version"`
	Commit   string `json:"commit"`
	Modified bool   `json:"modified"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Vector   string `json:"vector"`
}

func thisBuild() build {
	b := build{
		Version: "(devel)", Commit: "unknown", Go: runtime.Version(),
		Platform: runtime.GOOS + "/" + runtime.GOARCH, Vector: eval.VectorCode(),
	}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return b
	}
	b.Version = cmp.Or(info.Main.Version, b.Version)
	for _, setting := range info.Settings {
		switch setting.Key {
		case "vcs.revision":
			b.Commit = setting.Value
		case "vcs.modified":
			b.Modified = setting.Value == "true"
		}
	}
	return b
}

func versionCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:     "version",
		Short:   "Print the version, the commit and the vector code in use",
		Example: "  oneking version --json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			b := thisBuild()
			commit := b.Commit
			if b.Modified {
				commit += " with local changes"
			}
			return a.printResult(b, "oneking %s\ncommit: %s\nbuilt with: %s for %s\nvector code: %s\n", b.Version, commit, b.Go, b.Platform, b.Vector)
		},
	}
}
