//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

var useVector = cpu.X86.HasAVX2
