//go:build !purego

#include "textflag.h"

// Every amd64 processor has SSE2. Its operands in memory must be aligned to 16 bytes,
// as a Network is: an object of that size has pages of its own.

// ADD_ROW adds an input's row to X0 and X1. AX points to the network.
#define ADD_ROW(input) \
	MOVWLZX input, DX;       \
	SHLL    $5, DX;          \
	PADDQ   (AX)(DX*1), X0;  \
	PADDQ   16(AX)(DX*1), X1

// func add(n *Network, sums *row, inputs []uint16)
TEXT ·add(SB), NOSPLIT, $0-40
	MOVQ  n+0(FP), AX
	MOVQ  sums+8(FP), BX
	MOVQ  inputs_base+16(FP), CX
	MOVQ  inputs_len+24(FP), SI
	MOVOU (BX), X0
	MOVOU 16(BX), X1

next:
	ADD_ROW(-2(CX)(SI*2))
	DECQ  SI
	JNZ   next
	MOVOU X0, (BX)
	MOVOU X1, 16(BX)
	RET

// func logit(n *Network, sums *row, inputs *MoveInputs) int
TEXT ·logit(SB), NOSPLIT, $0-32
	MOVQ  n+0(FP), AX
	MOVQ  sums+8(FP), BX
	MOVQ  inputs+16(FP), CX
	MOVOU (BX), X0
	MOVOU 16(BX), X1
	ADD_ROW(0(CX))
	ADD_ROW(2(CX))
	ADD_ROW(4(CX))
	ADD_ROW(6(CX))
	ADD_ROW(8(CX))
	ADD_ROW(10(CX))
	ADD_ROW(12(CX))
	ADD_ROW(14(CX))
	ADD_ROW(16(CX))
	ADD_ROW(18(CX))
	ADD_ROW(20(CX))

	// Taking signBits away, but not below zero, leaves the units.
	PCMPEQW X2, X2
	MOVO    X2, X3
	PSLLW   $15, X3
	PSUBUSW X3, X0
	PSUBUSW X3, X1

	// The second half less the first, times the -1 in X2, is summed in 32 bits.
	PSUBW   X0, X1
	PMADDWL X2, X1
	PSHUFL  $0x4E, X1, X0
	PADDL   X0, X1
	PSHUFL  $0xB1, X1, X0
	PADDL   X0, X1
	MOVL    X1, AX
	MOVLQSX AX, AX
	MOVQ    AX, ret+24(FP)
	RET
