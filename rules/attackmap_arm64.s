//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This follows the AVX2 code, for one player. A register holds a Bitboard.
//
//	V0, V1    the squares attacked once, and twice       R0   the map
//	V2, V3    the shifts of a step ahead, or back        R1   the position
//	V4        the player's pieces                        V5   all squares
//	V16, V17  where a piece can advance, and retreat     V18  zero

// Go's assembler lacks these instructions. Their operands are register numbers, in Go's order.
#define USHL_D2(m, n, d) WORD $(0x6EE04400 | m<<16 | n<<5 | d)
#define BIC_B16(m, n, d) WORD $(0x4E601C00 | m<<16 | n<<5 | d)

#define BOTH(a, b, dst)    VAND a.B16, b.B16, dst.B16
#define EITHER(a, b, dst)  VORR a.B16, b.B16, dst.B16
#define AHEAD(src, dst)    USHL_D2(2, src, dst)
#define BACK(src, dst)     USHL_D2(3, src, dst)
#define PIECES(kind, f, v) FMOVQ (Position_sets+16*kind)(R1), f; BOTH(V4, v, v)

#define LEFT(src, dst) \
	VEXT  $8, src.B16, V18.B16, V15.B16; \
	VSHL  $9, src.D2, dst.D2;            \
	VUSRA $54, V15.D2, dst.D2;           \
	BOTH(V5, dst, dst)

#define RIGHT(src, dst) \
	VEXT  $8, V18.B16, src.B16, V15.B16; \
	VUSHR $9, src.D2, dst.D2;            \
	VSLI  $54, V15.D2, dst.D2;           \
	BOTH(V5, dst, dst)

#define TALLY(set, once, twice) \
	BOTH(set, once, V15);      \
	EITHER(V15, twice, twice); \
	EITHER(set, once, once)

// SLIDE extends the lances' attacks in V7 by a step, to the squares in V8.
#define SLIDE \
	AHEAD(7, 15);       \
	BOTH(V8, V15, V15); \
	EITHER(V15, V7, V7)

// DOUBLE makes a step twice as long, and keeps in V8 the squares that so long a step can reach.
#define DOUBLE \
	AHEAD(8, 15);      \
	BOTH(V15, V8, V8); \
	VADD V2.D2, V2.D2, V2.D2

// Bishops and rooks are taken one by one.
//
//	R8, R9    the occupied squares, without the King    R3  a piece's square
//	R10       files 2 to 8 of them                      R4  its sliderLines
//	R11, R12  the pieces left                           R5  its row of filesReached
//	R13, R14  lines, and pseudoAttacks

#define SLIDERS(kind) \
	PIECES(kind, F6, V6); \
	VMOV V6.D[0], R11;    \
	VMOV V6.D[1], R12

// NEXT pops a piece without a branch, or goes to done.
#define NEXT(done) \
	ORR  R11, R12, R3;             \
	CBZ  R3, done;                 \
	CMP  $0, R11;                  \
	CSEL NE, R11, R12, R3;         \
	SUB  $1, R3, R6;               \
	AND  R3, R6;                   \
	CSEL NE, R6, R11, R11;         \
	CSEL NE, R12, R6, R12;         \
	RBIT R3, R3;                   \
	CLZ  R3, R3;                   \
	ADD  $const_LowSquares, R3, R6; \
	CSEL NE, R3, R6, R3;           \
	MOVD $sliderLines__size, R4;   \
	MADD R3, R13, R4, R4;          \
	MOVD sliderLines_across(R4), R5

#define LINE(line, f, v) \
	MOVD  (line+line_blockers)(R4), R6; \
	MOVD  (line+line_gather)(R4), R7;   \
	AND   R10, R6;                      \
	MUL   R7, R6;                       \
	LSR   $57, R6;                      \
	ADD   R6<<4, R5, R6;                \
	FMOVQ (R6), f;                      \
	FMOVQ (line+line_squares)(R4), F15; \
	BOTH(V15, v, v)

// FINISH adds the two lines in V6 and V7, and the steps of a promoted piece, to the tally.
#define FINISH \
	ADD   R3, R1, R6;                               \
	MOVBU Position_board(R6), R6;                   \
	ADD   R3<<4, R14, R3;                           \
	MOVD  $(16*const_NumSquares), R7;               \
	MADD  R6, R3, R7, R6;                           \
	FMOVQ (16*const_NumSquares*const_King)(R3), F8; \
	FMOVQ (R6), F9;                                 \
	EITHER(V7, V6, V6);                             \
	EITHER(V8, V6, V6);                             \
	BOTH(V9, V6, V6);                               \
	TALLY(V6, V0, V1)

// func loadMapNEON(m *AttackMap, p *Position, c Color)
TEXT ·loadMapNEON(SB), NOSPLIT, $0-17
	MOVD  m+0(FP), R0
	MOVD  p+8(FP), R1
	MOVBU c+16(FP), R2
	LSL   $1, R2, R3
	SUB   $1, R3
	VDUP  R3, V2.D2
	NEG   R3, R3
	VDUP  R3, V3.D2
	ADD   R2<<4, R1, R3
	FMOVQ Position_colors(R3), F4
	MOVD  $·allSquares(SB), R3
	FMOVQ (R3), F5
	MOVD  $·liveSquares+16*const_Pawn(SB), R3
	ADD   R2<<8, R3, R4
	FMOVQ (R4), F16
	EOR   $1, R2
	ADD   R2<<8, R3, R4
	FMOVQ (R4), F17
	VMOVI $0, V18.B16

	// The pieces first step along their files: V6 has the pawns' attacks, V7 the knights' steps,
	// V10 the generals' steps ahead, and V8 and V9 those back of silvers and of golds.
	PIECES(const_Pawn, F6, V6)
	AHEAD(6, 6)
	FMOVQ F6, AttackMap_UpToPawn(R0)
	PIECES(const_Knight, F7, V7)
	AHEAD(7, 7)
	AHEAD(7, 7)
	PIECES(const_Silver, F8, V8)
	PIECES(const_Gold, F11, V11)
	EITHER(V8, V11, V10)
	BOTH(V16, V10, V10)
	AHEAD(10, 10)
	BOTH(V17, V8, V8)
	BACK(8, 8)
	BOTH(V17, V11, V9)
	BACK(9, 9)

	// V11 and V12 tally what spreads to both sides.
	BOTH(V7, V11, V12)
	EITHER(V7, V11, V11)
	TALLY(V10, V11, V12)
	TALLY(V8, V11, V12)
	LEFT(V11, V0)
	LEFT(V12, V1)
	RIGHT(V12, V12)
	EITHER(V12, V1, V1)
	RIGHT(V11, V11)
	TALLY(V11, V0, V1)
	TALLY(V6, V0, V1)
	TALLY(V10, V0, V1)
	TALLY(V9, V0, V1)
	LEFT(V7, V8)
	RIGHT(V7, V7)
	EITHER(V8, V6, V6)
	EITHER(V7, V6, V6)

	// Lances slide by a Kogge-Stone fill.
	FMOVQ Position_colors(R1), F8
	FMOVQ (Position_colors+16)(R1), F9
	EITHER(V9, V8, V8)
	VMOV  V8.D[0], R8
	VMOV  V8.D[1], R9
	BIC_B16(8, 16, 8)
	AHEAD(8, 8)
	PIECES(const_Lance, F7, V7)
	AHEAD(7, 7)
	SLIDE
	DOUBLE
	SLIDE
	DOUBLE
	SLIDE
	TALLY(V7, V0, V1)
	EITHER(V7, V6, V6)
	FMOVQ F6, AttackMap_UpToKnight(R0)
	FMOVQ F0, AttackMap_UpToGold(R0)

	LSR  $9, R8, R10
	ORR  R9<<54, R10
	MOVD $·lines(SB), R13
	MOVD $·pseudoAttacks(SB), R14
	SLIDERS(const_Bishop)

bishop:
	NEXT(rooks)
	LINE(sliderLines_rising, F6, V6)
	LINE(sliderLines_falling, F7, V7)
	FINISH
	B bishop

rooks:
	SLIDERS(const_Rook)

rook:
	NEXT(done)
	LINE(sliderLines_rank, F6, V6)
	LDP   sliderLines_file(R4), (R6, R7)
	AND   R8, R6
	AND   R9, R7
	ORR   R7, R6
	MOVD  sliderLines_shift(R4), R7
	LSR   R7, R6
	AND   $254, R6
	MOVD  sliderLines_along(R4), R5
	MOVHU (R5)(R6), R6
	LSL   R7, R6
	VDUP  R6, V7.D2
	FMOVQ sliderLines_file(R4), F15
	BOTH(V15, V7, V7)
	FINISH
	B     rook

done:
	FMOVQ F0, AttackMap_Once(R0)
	FMOVQ F1, AttackMap_Twice(R0)
	RET
