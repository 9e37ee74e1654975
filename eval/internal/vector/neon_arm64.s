//go:build !purego

#include "textflag.h"

// Go's assembler lacks most of these instructions. Their operands are register numbers,
// in Go's order: the destination is last.
#define OP(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define SQADD_H8(m, n, d)  OP(0x4E600C00, m, n, d)
#define ADD_H8(m, n, d)    OP(0x4E608400, m, n, d)
#define SUB_H8(m, n, d)    OP(0x6E608400, m, n, d)
#define SMAX_H8(m, n, d)   OP(0x4E606400, m, n, d)
#define SMIN_H8(m, n, d)   OP(0x4E606C00, m, n, d)
#define MUL_H8(m, n, d)    OP(0x4E609C00, m, n, d)
#define URHADD_H8(m, n, d) OP(0x6E601400, m, n, d)
#define SMLAL_H4(m, n, d)  OP(0x0E608000, m, n, d)
#define SMLAL2_H8(m, n, d) OP(0x4E608000, m, n, d)

// Each pass takes one player's two views, whose sums fill V0 to V15.
//
//	R0  the next output weights   R4  the next input     R6, R7  two rows
//	R1  the next sums to load     R5  the inputs left    R8      the passes left
//	R2  the rows                  R9  the pass's sums    R10     the next units
//	R3  the first of the two views, in the table of views

#define LOAD_SUMS \
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8];   \
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8];   \
	VLD1.P 64(R1), [V8.H8, V9.H8, V10.H8, V11.H8]; \
	VLD1.P 64(R1), [V12.H8, V13.H8, V14.H8, V15.H8]

// APPLY_HALF adds or subtracts the next half of a row.
#define APPLY_HALF(op, row, a, b, c, d) \
	VLD1.P 64(row), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	op(16, a, a);                                     \
	op(17, b, b);                                     \
	op(18, c, c);                                     \
	op(19, d, d)

// APPLY_ROWS adds or subtracts two views' rows of each input in the list at R4.
#define APPLY_ROWS(op, next, done) \
	CBZ     R5, done;                       \
next:                                       \
	MOVHU.P 2(R4), R6;                      \
	ADD     R6<<3, R3, R6;                  \
	MOVHU   2(R6), R7;                      \
	MOVHU   (R6), R6;                       \
	ADD     R6<<7, R2, R6;                  \
	ADD     R7<<7, R2, R7;                  \
	APPLY_HALF(op, R6, 0, 1, 2, 3);         \
	APPLY_HALF(op, R6, 4, 5, 6, 7);         \
	APPLY_HALF(op, R7, 8, 9, 10, 11);       \
	APPLY_HALF(op, R7, 12, 13, 14, 15);     \
	SUB     $1, R5;                         \
	CBNZ    R5, next;                       \
done:

// UNITS clamps eight sums between V28 and V29, and adds their squares times their weights
// to two totals. A unit times its weight fits 16 bits, and the second multiplication widens.
#define UNITS(sums, weights, low, high) \
	SMAX_H8(28, sums, sums);        \
	SMIN_H8(29, sums, sums);        \
	MUL_H8(sums, weights, weights); \
	SMLAL_H4(sums, weights, low);   \
	SMLAL2_H8(sums, weights, high)

// OUTPUT_HALF takes the next half of a view's sums, with the extra rows' sums in four registers.
#define OUTPUT_HALF(a, b, c, d) \
	VLD1.P 64(R9), [V8.H8, V9.H8, V10.H8, V11.H8];   \
	VLD1.P 64(R0), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	SQADD_H8(a, 8, 8);                               \
	SQADD_H8(b, 9, 9);                               \
	SQADD_H8(c, 10, 10);                             \
	SQADD_H8(d, 11, 11);                             \
	UNITS(8, 16, 24, 25);                            \
	UNITS(9, 17, 26, 27);                            \
	UNITS(10, 18, 24, 25);                           \
	UNITS(11, 19, 26, 27);                           \
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R10)

// func evaluateNEON(sums, units, out *Sums, rows *Row, views *[4]uint16, add, remove, extra []uint16) int32
TEXT ·evaluateNEON(SB), NOSPLIT, $0-116
	MOVD  sums+0(FP), R1
	MOVD  units+8(FP), R10
	MOVD  out+16(FP), R0
	MOVD  rows+24(FP), R2
	MOVD  views+32(FP), R3
	VMOVI $0, V24.B16
	VMOVI $0, V25.B16
	VMOVI $0, V26.B16
	VMOVI $0, V27.B16
	VMOVI $0, V28.B16
	MOVD  $255, R8
	VDUP  R8, V29.H8
	MOVD  $2, R8

pass:
	MOVD   R1, R9
	LOAD_SUMS
	MOVD   add_base+40(FP), R4
	MOVD   add_len+48(FP), R5
	APPLY_ROWS(ADD_H8, addNext, addDone)
	MOVD   remove_base+64(FP), R4
	MOVD   remove_len+72(FP), R5
	APPLY_ROWS(SUB_H8, removeNext, removeDone)
	MOVD   R9, R6
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R6)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R6)
	VST1.P [V8.H8, V9.H8, V10.H8, V11.H8], 64(R6)
	VST1.P [V12.H8, V13.H8, V14.H8, V15.H8], 64(R6)

	VMOVI $0, V0.B16
	VMOVI $0, V1.B16
	VMOVI $0, V2.B16
	VMOVI $0, V3.B16
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16
	MOVD  extra_base+88(FP), R4
	MOVD  extra_len+96(FP), R5
	CBZ   R5, extraDone

extraNext:
	MOVHU.P 2(R4), R6
	ADD     R6<<3, R3, R6
	MOVHU   (R6), R6
	ADD     R6<<7, R2, R6
	APPLY_HALF(ADD_H8, R6, 0, 1, 2, 3)
	APPLY_HALF(ADD_H8, R6, 4, 5, 6, 7)
	SUB     $1, R5
	CBNZ    R5, extraNext

extraDone:
	OUTPUT_HALF(0, 1, 2, 3)
	OUTPUT_HALF(4, 5, 6, 7)
	OUTPUT_HALF(0, 1, 2, 3)
	OUTPUT_HALF(4, 5, 6, 7)
	ADD  $4, R3
	SUB  $1, R8
	CBNZ R8, pass

	VADD  V25.S4, V24.S4, V24.S4
	VADD  V27.S4, V26.S4, V26.S4
	VADD  V26.S4, V24.S4, V24.S4
	VADDV V24.S4, V24
	VMOV  V24.S[0], R0
	MOVW  R0, ret+112(FP)
	RET

// HIDDEN sets a register to the sum of two views' squares, over 16. The sum needs 17 bits, so it is halved at once.
#define HIDDEN(first, second, to, name) \
	MUL_H8(first, first, first);    \
	MUL_H8(second, second, second); \
	URHADD_H8(first, second, to);   \
	VUSHR $3, name, name

// HIDDEN_HALF takes the next half of the views at R2 and R3.
#define HIDDEN_HALF(a, b, c, d, nameA, nameB, nameC, nameD) \
	VLD1.P 64(R2), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	VLD1.P 64(R3), [V20.H8, V21.H8, V22.H8, V23.H8]; \
	HIDDEN(16, 20, a, nameA);                        \
	HIDDEN(17, 21, b, nameB);                        \
	HIDDEN(18, 22, c, nameC);                        \
	HIDDEN(19, 23, d, nameD)

// PRODUCTS adds four registers times the next weights to V24 to V27.
#define PRODUCTS(a, b, c, d) \
	VLD1.P 64(R1), [V16.H8, V17.H8, V18.H8, V19.H8]; \
	SMLAL_H4(a, 16, 24);                             \
	SMLAL2_H8(a, 16, 25);                            \
	SMLAL_H4(b, 17, 26);                             \
	SMLAL2_H8(b, 17, 27);                            \
	SMLAL_H4(c, 18, 24);                             \
	SMLAL2_H8(c, 18, 25);                            \
	SMLAL_H4(d, 19, 26);                             \
	SMLAL2_H8(d, 19, 27)

// func addLayerNEON(sums *LayerSums, weights *LayerWeights, mover, opponent *[2]Row)
TEXT ·addLayerNEON(SB), NOSPLIT, $0-32
	MOVD sums+0(FP), R0
	MOVD weights+8(FP), R1
	MOVD mover+16(FP), R2
	ADD  $128, R2, R3
	HIDDEN_HALF(0, 1, 2, 3, V0.H8, V1.H8, V2.H8, V3.H8)
	HIDDEN_HALF(4, 5, 6, 7, V4.H8, V5.H8, V6.H8, V7.H8)
	MOVD opponent+24(FP), R2
	ADD  $128, R2, R3
	HIDDEN_HALF(8, 9, 10, 11, V8.H8, V9.H8, V10.H8, V11.H8)
	HIDDEN_HALF(12, 13, 14, 15, V12.H8, V13.H8, V14.H8, V15.H8)
	MOVD $8, R8

unit:
	VMOVI  $0, V24.B16
	VMOVI  $0, V25.B16
	VMOVI  $0, V26.B16
	VMOVI  $0, V27.B16
	PRODUCTS(0, 1, 2, 3)
	PRODUCTS(4, 5, 6, 7)
	PRODUCTS(8, 9, 10, 11)
	PRODUCTS(12, 13, 14, 15)
	VADD   V25.S4, V24.S4, V24.S4
	VADD   V27.S4, V26.S4, V26.S4
	VADD   V26.S4, V24.S4, V24.S4
	VADDV  V24.S4, V24
	VMOV   V24.S[0], R4
	MOVW   (R0), R5
	ADDW   R4, R5
	MOVW.P R5, 4(R0)
	SUB    $1, R8
	CBNZ   R8, unit
	RET
