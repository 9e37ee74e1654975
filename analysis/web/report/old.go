package report

import (
	"io"
	"path/filepath"

	"github.com/onekingshogi/oneking/analysis/web"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/selfplay/match/tournament"
	"github.com/onekingshogi/oneking/tuning/spsa"
)

type plainFolder string

func (dir plainFolder) WriteStream(name string, fill func(io.Writer) error) error {
	return store.WriteStream(filepath.Join(string(dir), name), fill)
}

// WriteTournament is PublishTournament without the check for edited files.
func WriteTournament(dir string, r tournament.Result) error {
	return publish(plainFolder(dir), "tournament", r, tournamentPage{r}, web.Page{Title: "tournament", Class: "long-names"})
}

// WriteSPSA is PublishSPSA without the check for edited files.
func WriteSPSA(dir string, r spsa.Result) error {
	return publish(plainFolder(dir), "spsa", r, spsaPage{r}, web.Page{Title: "search parameters"})
}
