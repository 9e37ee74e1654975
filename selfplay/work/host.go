package work

import "github.com/onekingshogi/oneking/internal/progress"

// Host says where work is done, and who hears of it. It never affects a result. The zero
// value works on all of this machine's cores, in silence. Options structs embed it.
type Host struct {
	// Runner does the tasks, such as on a cluster. Nil means Local, with Workers.
	Runner Runner
	// Workers is how many of this machine's cores to use. Zero means all.
	Workers int
	// OnAccept, if not nil, is called before work that has a goal begins, once its folder is
	// locked and has accepted the settings. Its error stops the work.
	OnAccept func() error
	progress.Reporter
}

// Accept calls OnAccept, if there is one.
func (h Host) Accept() error {
	if h.OnAccept == nil {
		return nil
	}
	return h.OnAccept()
}

// Within returns the host of a part of the work, whose name goes before each step's label.
func (h Host) Within(part string) Host {
	h.Reporter = h.Reporter.Within(part)
	return h
}

// SetHost replaces the host. Through it, one function can give any options struct its host.
func (h *Host) SetHost(host Host) { *h = host }
