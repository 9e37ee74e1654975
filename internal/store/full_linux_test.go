package store

import (
	"os"
	"testing"
)

func TestFullDisk(t *testing.T) {
	if info, err := os.Stat("/dev/full"); err != nil || info.Mode()&os.ModeDevice == 0 {
		t.Skip("there is no /dev/full")
	}
	wantError(t, WriteFile("/dev/full", []byte("x")), false, "the disk is full")
}
