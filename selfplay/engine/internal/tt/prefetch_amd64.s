//go:build !purego

#include "textflag.h"

// func prefetch(slot *Slot, word *uint64)
TEXT ·prefetch(SB), NOSPLIT, $0-16
	MOVQ       slot+0(FP), AX
	PREFETCHT0 (AX)
	MOVQ       word+8(FP), AX
	PREFETCHT0 (AX)
	RET
