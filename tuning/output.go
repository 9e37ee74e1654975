package tuning

import (
	"github.com/onekingshogi/oneking/internal/store"
	"github.com/onekingshogi/oneking/tuning/internal/network"
)

const checkpointSuffix = ".checkpoint"

// Checkpointed returns the settings of the unfinished fit that will write the weights file
// out, as [Settings.Named] gives them and with the start's hash as "weights". It returns
// nil if there is none.
func Checkpointed(out string) store.Settings {
	return network.CheckpointSettings(out + checkpointSuffix)
}

func (f *fit) checkpoint() string {
	if f.Out == "" || f.Model != Network {
		return ""
	}
	return f.Out + checkpointSuffix
}

func (f *fit) output() store.File { return store.File{Path: f.Out, Force: f.Force} }

func (f *fit) write() error {
	if f.Out == "" {
		return nil
	}
	if err := f.output().Write(store.Bytes(f.result.Weights.Encode())); err != nil {
		return err
	}
	return network.RemoveCheckpoint(f.checkpoint())
}
