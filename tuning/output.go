package tuning

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/onekingshogi/oneking/internal/input"
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/internal/network"
)

func (f *fit) checkpoint() string {
	if f.Out == "" || f.Model != Network {
		return ""
	}
	return f.Out + ".checkpoint"
}

func (f *fit) checkOut() error {
	if f.Out == "" {
		return nil
	}
	info, err := os.Stat(f.Out)
	switch {
	case err == nil && info.IsDir() || os.IsPathSeparator(f.Out[len(f.Out)-1]):
		return input.Errorf("%s is a folder: name a file for the weights, such as %s", f.Out, filepath.Join(f.Out, "new.weights"))
	case err == nil && !f.Force:
		return input.Errorf("%s exists: give --force to replace it, or name another file", f.Out)
	}
	return nil
}

// prepareOut checks that the folder is writable before the fit starts.
func (f *fit) prepareOut() error {
	if info, err := os.Stat(f.Out); f.Out == "" || err == nil && !info.Mode().IsRegular() {
		return nil
	}
	dir := filepath.Dir(f.Out)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return store.Explain(f.Out, err)
	}
	probe, err := os.CreateTemp(dir, ".probe-*")
	if err != nil {
		return store.Explain(f.Out, err)
	}
	return store.Explain(f.Out, errors.Join(probe.Close(), os.Remove(probe.Name())))
}

func (f *fit) write() error {
	if f.Out == "" {
		return nil
	}
	// Another fit may have taken the name meanwhile.
	if err := f.checkOut(); err != nil {
		return err
	}
	if err := store.WriteFile(f.Out, f.result.Weights.Encode()); err != nil {
		return err
	}
	return network.RemoveCheckpoint(f.checkpoint())
}
