package selfplay

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/rules"
	"github.com/onekingshogi/oneking/selfplay/dataset"
	"github.com/onekingshogi/oneking/selfplay/usi"
)

// NoFiles is Player.Files for an outside engine whose command and options name no file.
const NoFiles = "none"

// identify returns a player's name and hash. That of an outside engine covers its
// arguments and the bytes of its program, so a rebuilt one is another player.
func identify(p Player) (dataset.Weights, error) {
	if p.Command == "" {
		return dataset.Weights{Name: p.Name(), Hash: p.Weights.Hash()}, nil
	}
	words, err := usi.SplitCommand(p.Command)
	if err != nil {
		return dataset.Weights{}, err
	}
	return dataset.Weights{Name: p.Name(), Hash: hashFile(fmt.Sprintf("%q", words[1:]), words[0])}, nil
}

// hashFile returns the SHA-256 of a text followed by a file's bytes. It returns "" if the
// file cannot be read, since a program may be runnable and yet not readable.
func hashFile(text, path string) string {
	file, err := input.Open(path)
	if err != nil {
		return ""
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, io.MultiReader(strings.NewReader(text), file)); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// Identify checks that an outside engine starts with its options, and sets Files to the
// hashes of the files and folders that its command and options name. It fails if they
// have changed since an earlier call. It does nothing for our own engine.
//
// What the engine writes in a trial move, such as a log, is left out. So is the folder
// out, which is to hold the games.
func (p *Player) Identify(ctx context.Context, r rules.Rules, out string) error {
	if p.Command == "" {
		return nil
	}
	names, err := p.possiblePaths()
	if err != nil {
		return err
	}
	before := listFiles(names, out)
	if err := p.try(ctx, r, len(before) > 0); err != nil {
		return err
	}
	after := listFiles(names, out)
	var hashes []string
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if hash := after[name].hashInputs(before[name]); hash != "" {
			hashes = append(hashes, fmt.Sprintf("%s (%.12s)", name, hash))
		}
	}
	files := cmp.Or(strings.Join(hashes, ", "), NoFiles)
	if p.Files != "" && p.Files != files {
		return input.Errorf("the files of %s have changed during play, from %s to %s: restore them", p.Name(), p.Files, files)
	}
	p.Files = files
	return nil
}

// possiblePaths returns the arguments and option values, whole and in the parts that might
// be paths: "--weights=cur" and "sh -c 'engine cur'" both give "cur".
func (p Player) possiblePaths() ([]string, error) {
	words, err := usi.SplitCommand(p.Command)
	if err != nil {
		return nil, err
	}
	words = words[1:]
	for _, value := range p.Options.All {
		words = append(words, value)
	}
	for _, word := range words {
		_, value, _ := strings.Cut(word, "=")
		parts := strings.FieldsFunc(word, func(c rune) bool { return strings.ContainsRune(" \t=,;:\"'", c) })
		words = append(append(words, value), parts...)
	}
	// A switch's values are also the names of programs.
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || word == "true" || word == "false" })
	slices.Sort(words)
	return slices.Compact(words), nil
}

// try starts the engine and ends it again, if asked with one short move between.
func (p Player) try(ctx context.Context, r rules.Rules, move bool) error {
	client, err := usi.Start(ctx, usi.ClientOptions{Command: p.Command, Rules: r, Grace: p.Grace, Values: p.Options})
	if err != nil {
		return err
	}
	defer client.Close()
	if !move {
		return nil
	}
	if err := client.NewGame(ctx); err != nil {
		return err
	}
	start := rules.Start(r)
	_, err = client.Go(ctx, rules.NewGame(start), Limits{MoveTime: 10 * time.Millisecond}.search())
	client.GameOver(0)
	if _, forfeit := errors.AsType[*usi.Forfeit](err); forfeit {
		return nil // the games will show it
	}
	return err
}

// fileStamps holds the size and time of one file, or of each in a folder, by path.
type fileStamps map[string][2]int64

// listFiles returns the files behind each name that has any. A name may be that of a
// program on the PATH, as after "nice". Empty files and those named *.log are left
// out, since a log of errors is seldom written in a trial.
func listFiles(names []string, out string) map[string]fileStamps {
	found := map[string]fileStamps{}
	games, _ := os.Stat(out) // nil is the same as no file
	for _, name := range names {
		root, err := filepath.EvalSymlinks(name)
		if err != nil {
			root, err = exec.LookPath(name)
		}
		if err != nil || isSharedFolder(root) {
			continue
		}
		stamps := fileStamps{}
		_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, _ error) error { // it returns no error
			info, err := os.Stat(path)
			switch skip := err != nil || os.SameFile(info, games) || path != root && strings.HasPrefix(entry.Name(), "."); {
			case skip && entry != nil && entry.IsDir():
				return filepath.SkipDir
			case !skip && info.Mode().IsRegular() && info.Size() > 0 && filepath.Ext(path) != ".log":
				stamps[path] = [2]int64{info.Size(), info.ModTime().UnixNano()}
				found[name] = stamps
			}
			return nil
		})
	}
	return found
}

// isSharedFolder reports whether path is the folder for temporary files, or holds the
// working directory. What changes there says nothing of one engine.
func isSharedFolder(path string) bool {
	temp, _ := filepath.EvalSymlinks(os.TempDir())
	here, _ := os.Getwd()
	here, _ = filepath.EvalSymlinks(here)
	if !filepath.IsAbs(path) {
		path = filepath.Join(here, path)
	}
	below, err := filepath.Rel(path, here)
	return path == temp || err == nil && filepath.IsLocal(below)
}

// hashInputs returns a hash of the files that the engine has not written since before, or
// "" if there are none. An engine may begin a new log at each start, so a file that has
// the folder and the ending of a written one counts as written.
func (after fileStamps) hashInputs(before fileStamps) string {
	kind := func(path string) string { return filepath.Join(filepath.Dir(path), "*"+filepath.Ext(path)) }
	written := map[string]bool{}
	for path, stamp := range after {
		if before[path] != stamp {
			written[kind(path)] = true
		}
	}
	hash := ""
	for _, path := range slices.Sorted(maps.Keys(after)) {
		if !written[kind(path)] {
			hash = cmp.Or(hashFile(hash, path), hash)
		}
	}
	return hash
}
