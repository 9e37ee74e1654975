package tournament

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/statefile"
	"github.com/onekingshogi/oneking/selfplay"
	"github.com/onekingshogi/oneking/selfplay/dataset"
)

var format = statefile.Format{Name: "oneking-tournament", Version: 1}

// state is all that a folder holds beside the datasets, which record their own settings.
type state struct {
	Seed uint64 `json:"seed"`
}

// resume settles the seed and gives each pairing its dataset. It refuses other
// settings than those of the stored games before it changes anything.
func (o *Options) resume(pairings []pairing) error {
	recorded := state{selfplay.DrawSeed()}
	if _, err := format.Load(o.Out, &recorded); err != nil {
		return err
	}
	o.Seed = cmp.Or(o.Seed, &recorded.Seed)
	for i, p := range pairings {
		// The players may have been given in another order before.
		if _, err := os.Stat(o.datasetDir(p.b, p.a)); err == nil {
			p.a, p.b = p.b, p.a
		}
		p.dir = o.datasetDir(p.a, p.b)
		if err := o.checkStored(p); err != nil {
			return err
		}
		pairings[i] = p
	}
	return format.Save(o.Out, state{*o.Seed})
}

func (o *Options) checkStored(p pairing) error {
	stored, found, err := dataset.RecordedSpec(p.dir)
	if !found {
		return err
	}
	job, err := o.job(p, *o.Seed)
	if err != nil {
		return err
	}
	if differences := stored.Differences(job.Spec()); len(differences) > 0 {
		return input.Errorf("%s holds games of %s with other settings: %s; go on with the same settings, rename a player who has changed, or choose another folder",
			o.Out, o.title(p), strings.Join(differences, "; "))
	}
	return nil
}

var unsafeInFileName = regexp.MustCompile(`[^a-z0-9]+`)

// datasetDir ends with a hash, since the names lose letters on the way to a file name.
func (o *Options) datasetDir(a, b int) string {
	names := []string{o.Players[a].Name, o.Players[b].Name}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", names))
	for i, name := range names {
		names[i] = cmp.Or(strings.Trim(unsafeInFileName.ReplaceAllString(strings.ToLower(name), "-"), "-"), "player")
	}
	return filepath.Join(o.Out, "games", fmt.Sprintf("%.32s-vs-%.32s-%x", names[0], names[1], hash[:4]))
}
