//go:build unix

package stopwatch

import (
	"os"
	"os/signal"
	"syscall"
)

func countResumptions() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGCONT)
	go func() {
		for range signals {
			resumptions.Add(1)
		}
	}()
}
