//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these instructions. Their operands are register numbers, in Go's
// order: the destination is last. Those that begin with F work on four floats.
#define OP(code, m, n, d) WORD $(code | m<<16 | n<<5 | d)
#define FADD_S4(m, n, d)  OP(0x4E20D400, m, n, d)
#define FSUB_S4(m, n, d)  OP(0x4EA0D400, m, n, d)
#define FMUL_S4(m, n, d)  OP(0x6E20DC00, m, n, d)
#define FDIV_S4(m, n, d)  OP(0x6E20FC00, m, n, d)
#define FMAX_S4(m, n, d)  OP(0x4E20F400, m, n, d)
#define FMIN_S4(m, n, d)  OP(0x4EA0F400, m, n, d)
#define FCMGT_S4(m, n, d) OP(0x6EA0E400, m, n, d)
#define FSQRT_S4(n, d)    OP(0x6EA1F800, 0, n, d)
#define FCVTNS_S4(n, d)   OP(0x4E21A800, 0, n, d)
#define SCVTF_S4(n, d)    OP(0x4E21D800, 0, n, d)
#define SXTL_H4(n, d)     OP(0x0F10A400, 0, n, d)
#define SQADD_H8(m, n, d) OP(0x4E600C00, m, n, d)

// The loops that visit a row take a few vectors at a time, and count down in R8.
#define REPEAT(label) \
	SUB  $1, R8; \
	CBNZ R8, label

#define LOAD_16(from) \
	VLD1.P 64(from), [V0.B16, V1.B16, V2.B16, V3.B16];   \
	VLD1.P 64(from), [V4.B16, V5.B16, V6.B16, V7.B16];   \
	VLD1.P 64(from), [V8.B16, V9.B16, V10.B16, V11.B16]; \
	VLD1.P 64(from), [V12.B16, V13.B16, V14.B16, V15.B16]

#define STORE_16(to) \
	VST1.P [V0.B16, V1.B16, V2.B16, V3.B16], 64(to);   \
	VST1.P [V4.B16, V5.B16, V6.B16, V7.B16], 64(to);   \
	VST1.P [V8.B16, V9.B16, V10.B16, V11.B16], 64(to); \
	VST1.P [V12.B16, V13.B16, V14.B16, V15.B16], 64(to)

// LOAD_4 reads the next four vectors into V16 to V19.
#define LOAD_4(from) VLD1.P 64(from), [V16.B16, V17.B16, V18.B16, V19.B16]

// APPLY_4 combines V16 to V19 into four other registers.
#define APPLY_4(op, a, b, c, d) \
	op(16, a, a); \
	op(17, b, b); \
	op(18, c, c); \
	op(19, d, d)

// func fixVector(dst *Fixed, src *Row)
TEXT ·fixVector(SB), NOSPLIT, $0-16
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD $const_One, R2
	VDUP R2, V31.S4
	SCVTF_S4(31, 31)
	MOVD $8, R8

loop:
	VLD1.P 32(R1), [V0.S4, V1.S4]
	FMUL_S4(31, 0, 0)
	FMUL_S4(31, 1, 1)
	FCVTNS_S4(0, 0)
	FCVTNS_S4(1, 1)
	VUZP1  V1.H8, V0.H8, V0.H8
	VST1.P [V0.H8], 16(R0)
	REPEAT(loop)
	RET

// It takes two views at a time, whose sums fill V0 to V15.
//
// func sumVector(dst, start *[4]Fixed, table []Fixed, views [][4]uint16, inputs []uint16)
TEXT ·sumVector(SB), NOSPLIT, $0-88
	MOVD dst+0(FP), R0
	MOVD start+8(FP), R1
	MOVD table_base+16(FP), R2
	MOVD views_base+40(FP), R3
	MOVD $2, R8

pass:
	LOAD_16(R1)
	MOVD inputs_base+64(FP), R4
	MOVD inputs_len+72(FP), R5
	CBZ  R5, done

next:
	MOVHU.P 2(R4), R6
	ADD     R6<<3, R3, R6
	MOVHU   2(R6), R7
	MOVHU   (R6), R6
	ADD     R6<<7, R2, R6
	ADD     R7<<7, R2, R7
	LOAD_4(R6)
	APPLY_4(SQADD_H8, 0, 1, 2, 3)
	LOAD_4(R6)
	APPLY_4(SQADD_H8, 4, 5, 6, 7)
	LOAD_4(R7)
	APPLY_4(SQADD_H8, 8, 9, 10, 11)
	LOAD_4(R7)
	APPLY_4(SQADD_H8, 12, 13, 14, 15)
	SUB     $1, R5
	CBNZ    R5, next

done:
	STORE_16(R0)
	ADD $4, R3
	REPEAT(pass)
	RET

// func activateVector(derivative, hidden *Row, sums *Fixed)
TEXT ·activateVector(SB), NOSPLIT, $0-24
	MOVD  derivative+0(FP), R0
	MOVD  hidden+8(FP), R1
	MOVD  sums+16(FP), R2
	VMOVI $0, V29.B16
	FMOVS $1.0, F30
	VDUP  V30.S[0], V30.S4
	MOVD  $const_One, R3
	VDUP  R3, V31.S4
	SCVTF_S4(31, 31)
	FDIV_S4(31, 30, 31)
	MOVD  $16, R8

loop:
	VLD1.P 8(R2), [V0.H4]
	VLD1   (R1), [V1.S4]
	SXTL_H4(0, 0)
	SCVTF_S4(0, 0)
	FMUL_S4(31, 0, 0)
	FCMGT_S4(0, 30, 2)            // below saturation
	FMAX_S4(29, 0, 0)
	FMIN_S4(30, 0, 0)
	FMUL_S4(0, 0, 3)
	FADD_S4(3, 1, 1)
	FADD_S4(0, 0, 0)
	VAND   V2.B16, V0.B16, V0.B16
	VST1.P [V1.S4], 16(R1)
	VST1.P [V0.S4], 16(R0)
	REPEAT(loop)
	RET

// func scaleVector(dst, by *Row, factor float32)
TEXT ·scaleVector(SB), NOSPLIT, $0-20
	MOVD  dst+0(FP), R0
	MOVD  by+8(FP), R1
	FMOVS factor+16(FP), F31
	VDUP  V31.S[0], V31.S4
	MOVD  $4, R8

loop:
	VLD1   (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	LOAD_4(R1)
	APPLY_4(FMUL_S4, 0, 1, 2, 3)
	FMUL_S4(31, 0, 0)
	FMUL_S4(31, 1, 1)
	FMUL_S4(31, 2, 2)
	FMUL_S4(31, 3, 3)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	REPEAT(loop)
	RET

// func packVector(dst *Packed, src *Row)
TEXT ·packVector(SB), NOSPLIT, $0-16
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	ADD  $128, R1, R2
	MOVD $0x8000, R3
	VDUP R3, V31.S4
	MOVD $8, R8

loop:
	VLD1.P 16(R1), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	VADD   V31.S4, V0.S4, V0.S4
	VADD   V31.S4, V1.S4, V1.S4
	VTRN2  V1.H8, V0.H8, V0.H8
	VST1.P [V0.S4], 16(R0)
	REPEAT(loop)
	RET

// GATHER_4 adds the low halves of a Packed's next four vectors to four registers, and the
// high halves to four more. V31 masks the high halves.
#define GATHER_4(a, b, c, d, e, f, g, h) \
	VLD1.P 64(R6), [V20.S4, V21.S4, V22.S4, V23.S4]; \
	VSHL   $16, V20.S4, V16.S4;                      \
	VSHL   $16, V21.S4, V17.S4;                      \
	VSHL   $16, V22.S4, V18.S4;                      \
	VSHL   $16, V23.S4, V19.S4;                      \
	APPLY_4(FADD_S4, a, b, c, d);                    \
	VAND   V31.B16, V20.B16, V16.B16;                \
	VAND   V31.B16, V21.B16, V17.B16;                \
	VAND   V31.B16, V22.B16, V18.B16;                \
	VAND   V31.B16, V23.B16, V19.B16;                \
	APPLY_4(FADD_S4, e, f, g, h)

// func gatherVector(dst, ahead *Row, table []Packed, rows []uint16)
TEXT ·gatherVector(SB), NOSPLIT, $0-64
	MOVD dst+0(FP), R0
	MOVD ahead+8(FP), R1
	MOVD table_base+16(FP), R2
	MOVD rows_base+40(FP), R4
	MOVD rows_len+48(FP), R8
	PRFM (R1), PLDL1KEEP
	PRFM 64(R1), PLDL1KEEP
	PRFM 128(R1), PLDL1KEEP
	PRFM 192(R1), PLDL1KEEP
	CBZ  R8, done
	MOVD $const_highHalf, R3
	VDUP R3, V31.S4
	MOVD R0, R1
	LOAD_16(R1)

next:
	MOVHU.P 2(R4), R6
	ADD     R6<<7, R2, R6
	GATHER_4(0, 1, 2, 3, 8, 9, 10, 11)
	GATHER_4(4, 5, 6, 7, 12, 13, 14, 15)
	REPEAT(next)
	STORE_16(R0)

done:
	RET

// func drainVector(dst, src *Row)
TEXT ·drainVector(SB), NOSPLIT, $0-16
	MOVD  dst+0(FP), R0
	MOVD  src+8(FP), R1
	MOVD  R1, R2
	VMOVI $0, V4.B16
	VMOVI $0, V5.B16
	VMOVI $0, V6.B16
	VMOVI $0, V7.B16
	MOVD  $4, R8

loop:
	VLD1   (R0), [V0.S4, V1.S4, V2.S4, V3.S4]
	LOAD_4(R1)
	APPLY_4(FADD_S4, 0, 1, 2, 3)
	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R0)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], 64(R2)
	REPEAT(loop)
	RET

// func adamVector(w, m, v, grad *Row, s *Step)
TEXT ·adamVector(SB), NOSPLIT, $0-40
	MOVD    w+0(FP), R0
	MOVD    m+8(FP), R1
	MOVD    v+16(FP), R2
	MOVD    grad+24(FP), R3
	MOVD    s+32(FP), R4
	VLD4R.P 16(R4), [V20.S4, V21.S4, V22.S4, V23.S4] // Beta1, Gain1, Beta2, Gain2
	VLD4R.P 16(R4), [V24.S4, V25.S4, V26.S4, V27.S4] // Rate, Epsilon, Keep, Min
	VLD2R   (R4), [V28.S4, V29.S4]                   // Max, Floor
	MOVD    $16, R8

loop:
	VLD1   (R0), [V0.S4]
	VLD1   (R1), [V1.S4]
	VLD1   (R2), [V2.S4]
	VLD1.P 16(R3), [V3.S4]
	FADD_S4(29, 3, 3)

	// The first moment.
	FMUL_S4(20, 1, 1)
	FMUL_S4(21, 3, 4)
	FADD_S4(4, 1, 1)
	VST1.P [V1.S4], 16(R1)

	// The second moment.
	FMUL_S4(22, 2, 2)
	FMUL_S4(3, 3, 3)
	FMUL_S4(23, 3, 3)
	FADD_S4(3, 2, 2)
	VST1.P [V2.S4], 16(R2)

	// The weights.
	FSQRT_S4(2, 2)
	FADD_S4(25, 2, 2)
	FMUL_S4(24, 1, 1)
	FDIV_S4(2, 1, 1)
	FMUL_S4(26, 0, 0)
	FSUB_S4(1, 0, 0)
	FMAX_S4(27, 0, 0)
	FMIN_S4(28, 0, 0)
	VST1.P [V0.S4], 16(R0)
	REPEAT(loop)
	RET
