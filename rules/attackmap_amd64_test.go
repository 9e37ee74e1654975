//go:build !purego

package rules

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAVX2IsDetected(t *testing.T) {
	if want := cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2; hasAVX2 != want {
		t.Errorf("hasAVX2 is %v, want %v", hasAVX2, want)
	}
}
