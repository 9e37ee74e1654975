package dataset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/progress"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/rules/record"
)

// ImportOptions are the options of Import.
type ImportOptions struct {
	// Name stands for the list in messages.
	Name string
	// Out is the dataset's folder.
	Out string
	// Rules, if not nil, are the games' rules, and a "# rules:" line must agree.
	// Otherwise that line decides, and without one they are standard.
	Rules *rules.Rules
	// SkipBad skips bad lines, with a warning for each. Without it, one bad line stops the whole import.
	SkipBad bool
	progress.Reporter
}

// An ImportSummary says what Import stored.
type ImportSummary struct {
	Dir   string      `json:"dataset"`
	Rules rules.Rules `json:"rules"`
	Tally
	// Skipped counts the bad lines.
	Skipped int `json:"skipped"`
	// NoResult counts the games that had no result, and are stored as unfinished.
	NoResult int `json:"no_result"`
	// Mended lists the damaged files of an earlier import, which were written again.
	Mended []Damage `json:"mended,omitempty"`
}

// Import makes a dataset of a list of games, in any form that a record.Reader
// takes. It checks the whole list before it writes anything, and reads it
// twice, through a temporary file if it cannot seek. Importing the same games
// again resumes or mends the dataset.
func Import(ctx context.Context, list io.Reader, options ImportOptions) (ImportSummary, error) {
	source, cleanUp, err := rereadable(list)
	if err != nil {
		return ImportSummary{}, err
	}
	defer cleanUp()
	spec, summary, err := checkList(ctx, source(), options)
	if err != nil {
		return ImportSummary{}, err
	}
	w, err := Create(options.Out, spec)
	if err != nil {
		return ImportSummary{}, err
	}
	plan, err := w.Plan(ctx, summary.Games)
	if err == nil {
		summary.Mended = plan.Damaged
		err = storeList(ctx, source(), w, options, summary.Games)
	}
	return summary, errors.Join(err, w.Close())
}

// rereadable returns a way to read the rest of r any number of times.
func rereadable(r io.Reader) (source func() io.Reader, cleanUp func(), err error) {
	if file, ok := r.(interface {
		io.Seeker
		io.ReaderAt
	}); ok {
		start, startErr := file.Seek(0, io.SeekCurrent)
		// The end is fixed now, so that a list which is still growing reads the same twice.
		if end, err := file.Seek(0, io.SeekEnd); startErr == nil && err == nil && end > 0 {
			return func() io.Reader { return io.NewSectionReader(file, start, end-start) }, func() {}, nil
		}
	}
	spool, err := os.CreateTemp("", "oneking-import-")
	if err != nil {
		return nil, nil, store.Explain(os.TempDir(), err)
	}
	_ = os.Remove(spool.Name()) // where the system allows it, even a kill leaves nothing
	cleanUp = func() {
		_ = spool.Close()
		_ = os.Remove(spool.Name())
	}
	size, err := io.Copy(spool, io.LimitReader(r, maxPipedBytes+1))
	if errors.As(err, new(*fs.PathError)) {
		err = fmt.Errorf("cannot copy the list to a temporary file: %w; save it to a file, and import that", err)
	} else if size > maxPipedBytes {
		err = input.Errorf("the list is beyond the limit of %d GiB for a pipe; save it to a file", maxPipedBytes>>30)
	}
	if err != nil {
		cleanUp()
		return nil, nil, err
	}
	return func() io.Reader { return io.NewSectionReader(spool, 0, size) }, cleanUp, nil
}

const (
	maxPipedBytes = 1 << 30
	badLinesShown = 20
)

// checkList is the first pass. It checks every line, and returns the new dataset's spec and summary.
func checkList(ctx context.Context, list io.Reader, options ImportOptions) (Spec, ImportSummary, error) {
	summary := ImportSummary{Dir: options.Out, Tally: newTally()}
	var shown []string
	var line []byte
	start, hash := "", sha256.New()
	reader := &record.Reader{Name: options.Name, Rules: options.Rules}
	reader.BadGame = func(err error) error {
		if summary.Skipped++; options.SkipBad {
			options.Warnf("skipped %v", err)
		} else if len(shown) < badLinesShown {
			shown = append(shown, err.Error())
		}
		return nil
	}
	err := readGames(ctx, reader, list, func(g Game, noResult bool) error {
		if summary.add(&g); g.Index == 0 {
			start = g.Start
		} else if g.Start != start {
			start = ""
		}
		if noResult {
			summary.NoResult++
		}
		line = g.appendLine(line[:0])
		_, err := hash.Write(line)
		return err
	})
	switch {
	case err != nil:
		return Spec{}, summary, err
	case summary.Skipped > 0 && !options.SkipBad:
		return Spec{}, summary, badLinesError(options.Name, shown, summary)
	case summary.Games == 0:
		return Spec{}, summary, input.Errorf("%s holds no games; it needs one a line, such as: startpos moves 2g2f 8c8d 1-0", options.Name)
	}
	if start == rules.StartSFEN {
		start = "startpos"
	}
	summary.Rules = *reader.Rules
	// `data info` shows this count, so that an interrupted import is not mistaken for a whole one.
	source := map[string]string{"source": fmt.Sprintf("%d games (%x)", summary.Games, hash.Sum(nil)[:12])}
	return Spec{Kind: KindImport, Rules: summary.Rules, Start: start, Opening: "imported", Settings: source}, summary, nil
}

// readGames calls visit for each valid game of a list, or a record's main line. A game with
// no result is stored like one that was stopped at the ply limit.
func readGames(ctx context.Context, reader *record.Reader, list io.Reader, visit func(g Game, noResult bool) error) error {
	games := 0
	return reader.Read(ctx, list, func(e record.Entry) error {
		g := Game{Index: games, Start: e.Game.Start().SFEN(), Moves: e.Game.Moves(), Result: e.Ending.Result, Termination: e.Ending.Termination}
		noResult := g.Result == rules.Ongoing
		if noResult && len(g.Moves) == 0 {
			return reader.BadGame(input.Errorf("%s, line %d: this is a position, with no moves and no result", reader.Name, e.Line))
		}
		if noResult {
			g.Result, g.Termination = rules.Draw, rules.MaxPlies
		}
		games++
		return visit(g, noResult)
	})
}

func badLinesError(name string, shown []string, summary ImportSummary) error {
	if more := summary.Skipped - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	advice := "mend them, or give --skip-bad to import the rest"
	if summary.Games == 0 {
		advice = "a line should look like: startpos moves 2g2f 8c8d 1-0"
	}
	return input.Errorf("nothing was imported, because %s has bad lines (%d of %d); %s\n  %s",
		name, summary.Skipped, summary.Skipped+summary.Games, advice, strings.Join(shown, "\n  "))
}

// storeList is the second pass, which writes the shards.
func storeList(ctx context.Context, list io.Reader, w *Writer, options ImportOptions, total int) error {
	var shard []Game
	read, stored := 0, 0
	reader := &record.Reader{Name: options.Name, Rules: options.Rules, BadGame: func(error) error { return nil }}
	err := readGames(ctx, reader, list, func(g Game, _ bool) error {
		read++
		if shard = append(shard, g); len(shard) < w.Spec().ShardGames && read != total {
			return nil
		}
		if err := w.Put(shard); err != nil {
			return err
		}
		shard, stored = shard[:0], read
		options.Progress(progress.Step{Label: "importing", Unit: "games", Done: stored, Total: total})
		return nil
	})
	if err == nil && (stored != total || read != total) {
		err = fmt.Errorf("%s changed while it was being imported; import it into a new folder", options.Name)
	}
	return err
}
