//go:build unix

package match

import (
	"os"
	"strings"
	"testing"

	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

// The releases recorded an outside engine's program and arguments, and none of its files.
func TestADatasetWithoutTheEnginesFilesResumes(t *testing.T) {
	t.Chdir(t.TempDir())
	must(0, os.WriteFile("resign.sh", []byte(`while read -r command _; do case $command in
usi) echo usiok;; isready) echo readyok;; go) echo bestmove resign;; quit) exit;; esac; done`), 0o600))
	o, notes := uneven(t, 1), ""
	o.B.Command, o.OnWarning = "sh resign.sh", func(text string) { notes += text }
	job := must(selfplay.NewJob(selfplay.Setup{Seed: o.Seed, Opening: o.Opening, MaxPlies: o.MaxPlies}, o.A, o.B))
	writer := must(dataset.Create(o.Out, job.Spec()))
	must(0, job.Play(t.Context(), o.Host, []dataset.Range{{Count: 1}}, func(b selfplay.Batch) error { return writer.Put(b.Games) }))
	must(0, writer.Close())
	if r := must(Run(t.Context(), o)); r.A.Wins != 2 || !strings.Contains(notes, "no record of the files that usi:sh resign.sh names") {
		t.Errorf("got %+v, and the notes %q", r, notes)
	}
}
