//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// This follows AttackMap.load, for both players at once: a register holds a Bitboard
// of Sente's and then one of Gote's.
//
//	Y0, Y1  the squares attacked once, and twice     AX  the maps
//	Y2, Y3  the shifts of a step ahead, or back      BX  the position
//	Y4      each player's pieces                     Y5  all squares

#define PAIR(name, lo0, hi0, lo1, hi1) \
	DATA  name<>+0(SB)/8, $lo0;  \
	DATA  name<>+8(SB)/8, $hi0;  \
	DATA  name<>+16(SB)/8, $lo1; \
	DATA  name<>+24(SB)/8, $hi1; \
	GLOBL name<>(SB), RODATA|NOPTR, $32

PAIR(senteOnes, 1, 1, 0, 0)
PAIR(goteOnes, 0, 0, 1, 1)
PAIR(board, 0x7FFFFFFFFFFFFFFF, 0x3FFFF, 0x7FFFFFFFFFFFFFFF, 0x3FFFF)
PAIR(canAdvance, 0x7FBFDFEFF7FBFDFE, 0x3FDFE, 0x3FDFEFF7FBFDFEFF, 0x1FEFF)
PAIR(canRetreat, 0x3FDFEFF7FBFDFEFF, 0x1FEFF, 0x7FBFDFEFF7FBFDFE, 0x3FDFE)

// The 32 bytes at 16 times a Color mask that player's half of a register.
DATA  halves<>+0(SB)/8, $-1
DATA  halves<>+8(SB)/8, $-1
DATA  halves<>+16(SB)/8, $0
DATA  halves<>+24(SB)/8, $0
DATA  halves<>+32(SB)/8, $-1
DATA  halves<>+40(SB)/8, $-1
GLOBL halves<>(SB), RODATA|NOPTR, $48

#define PIECES(kind, dst) VBROADCASTI128 (Position_sets+16*kind)(BX), dst; VPAND Y4, dst, dst
#define AHEAD(src, dst)   VPSRLVQ Y2, src, dst; VPSLLVQ Y3, dst, dst
#define BACK(src, dst)    VPAND canRetreat<>(SB), src, dst; VPSRLVQ Y3, dst, dst; VPSLLVQ Y2, dst, dst
#define STORE(x, y, set)  VMOVDQU x, set(AX); VEXTRACTI128 $1, y, (AttackMap__size+set)(AX)

#define LEFT(src, dst) \
	VPSLLDQ $8, src, Y15;  \
	VPSRLQ  $54, Y15, Y15; \
	VPSLLQ  $9, src, dst;  \
	VPOR    Y15, dst, dst; \
	VPAND   Y5, dst, dst

#define RIGHT(src, dst) \
	VPSRLDQ $8, src, Y15;  \
	VPSLLQ  $54, Y15, Y15; \
	VPSRLQ  $9, src, dst;  \
	VPOR    Y15, dst, dst; \
	VPAND   Y5, dst, dst

#define TALLY(set, once, twice) \
	VPAND set, once, Y15;    \
	VPOR  Y15, twice, twice; \
	VPOR  set, once, once

// SLIDE extends the lances' attacks in Y7 by a step, to the squares in Y8.
#define SLIDE \
	AHEAD(Y7, Y15);     \
	VPAND Y8, Y15, Y15; \
	VPOR  Y15, Y7, Y7

// DOUBLE makes a step twice as long, and keeps in Y8 the squares that so long a step can reach.
#define DOUBLE \
	AHEAD(Y8, Y15);     \
	VPAND  Y15, Y8, Y8; \
	VPADDQ Y2, Y2, Y2;  \
	VPADDQ Y3, Y3, Y3

// Bishops and rooks are taken one by one.
//
//	R8, R9    the occupied squares, without the King    CX   a piece's square
//	R10       files 2 to 8 of them                      SI   its sliderLines
//	R11, R12  the pieces left                           DI   its row of filesReached
//	R13, R14  lines, and pseudoAttacks                  Y6   what it attacks

// NEXT pops a piece without a branch, or goes to done.
#define NEXT(done) \
	MOVQ    R11, CX;                    \
	ORQ     R12, CX;                    \
	JZ      done;                       \
	BLSRQ   R12, DI;                    \
	TZCNTQ  R12, DX;                    \
	ADDQ    $const_LowSquares, DX;       \
	TZCNTQ  R11, CX;                    \
	CMOVQCS DX, CX;                     \
	CMOVQCS DI, R12;                    \
	BLSRQ   R11, R11;                   \
	IMUL3Q  $sliderLines__size, CX, SI; \
	ADDQ    R13, SI;                    \
	MOVQ    sliderLines_across(SI), DI

#define LINE(line, dst) \
	MOVQ    R10, DX;                      \
	ANDQ    (line+line_blockers)(SI), DX; \
	IMULQ   (line+line_gather)(SI), DX;   \
	SHRQ    $57, DX;                      \
	ADDQ    DX, DX;                       \
	VMOVDQU (DI)(DX*8), dst;              \
	VPAND   (line+line_squares)(SI), dst, dst

// FINISH adds the two lines in X6 and X7, and the steps of a promoted piece, to its owner's tally.
#define FINISH \
	MOVBLZX     Position_board(BX)(CX*1), DX;                 \
	SHLQ        $4, CX;                                       \
	ADDQ        R14, CX;                                      \
	IMUL3Q      $(16*const_NumSquares), DX, DI;               \
	VPOR        X7, X6, X6;                                   \
	VPOR        (16*const_NumSquares*const_King)(CX), X6, X6; \
	VPAND       (CX)(DI*1), X6, X6;                           \
	VINSERTI128 $1, X6, Y6, Y6;                               \
	ANDL        $16, DX;                                      \
	LEAQ        halves<>(SB), DI;                             \
	VPAND       (DI)(DX*1), Y6, Y6;                           \
	TALLY(Y6, Y0, Y1)

// func loadMapsAVX2(m *AttackMaps, p *Position)
TEXT ·loadMapsAVX2(SB), NOSPLIT, $0-16
	MOVQ    m+0(FP), AX
	MOVQ    p+8(FP), BX
	VMOVDQU senteOnes<>(SB), Y2
	VMOVDQU goteOnes<>(SB), Y3
	VMOVDQU Position_colors(BX), Y4
	VMOVDQU board<>(SB), Y5

	// The pieces first step along their files: Y6 has the pawns' attacks, Y7 the knights' steps,
	// Y10 the generals' steps ahead, and Y8 and Y9 those back of silvers and of golds.
	PIECES(const_Pawn, Y6)
	AHEAD(Y6, Y6)
	STORE(X6, Y6, AttackMap_UpToPawn)
	PIECES(const_Knight, Y7)
	AHEAD(Y7, Y7)
	AHEAD(Y7, Y7)
	PIECES(const_Silver, Y8)
	PIECES(const_Gold, Y11)
	VPOR  Y8, Y11, Y10
	VPAND canAdvance<>(SB), Y10, Y10
	AHEAD(Y10, Y10)
	BACK(Y8, Y8)
	BACK(Y11, Y9)

	// Y11 and Y12 tally what spreads to both sides.
	VPAND Y7, Y11, Y12
	VPOR  Y7, Y11, Y11
	TALLY(Y10, Y11, Y12)
	TALLY(Y8, Y11, Y12)
	LEFT(Y11, Y0)
	LEFT(Y12, Y1)
	RIGHT(Y12, Y12)
	VPOR  Y12, Y1, Y1
	RIGHT(Y11, Y11)
	TALLY(Y11, Y0, Y1)
	TALLY(Y6, Y0, Y1)
	TALLY(Y10, Y0, Y1)
	TALLY(Y9, Y0, Y1)
	LEFT(Y7, Y8)
	RIGHT(Y7, Y7)
	VPOR  Y8, Y6, Y6
	VPOR  Y7, Y6, Y6

	// Lances slide by a Kogge-Stone fill. Those of one player never attack the same square.
	VPERM2I128 $1, Y4, Y4, Y8
	VPOR       Y4, Y8, Y8
	VPANDN     canAdvance<>(SB), Y8, Y8
	AHEAD(Y8, Y8)
	PIECES(const_Lance, Y7)
	AHEAD(Y7, Y7)
	SLIDE
	DOUBLE
	SLIDE
	DOUBLE
	SLIDE
	TALLY(Y7, Y0, Y1)
	VPOR       Y7, Y6, Y6
	STORE(X6, Y6, AttackMap_UpToKnight)
	STORE(X0, Y0, AttackMap_UpToGold)

	MOVQ Position_colors(BX), R8
	MOVQ (Position_colors+8)(BX), R9
	ORQ  (Position_colors+16)(BX), R8
	ORQ  (Position_colors+24)(BX), R9
	MOVQ R8, R10
	MOVQ R9, DX
	SHRQ $9, R10
	SHLQ $54, DX
	ORQ  DX, R10
	LEAQ ·lines(SB), R13
	LEAQ ·pseudoAttacks(SB), R14
	MOVQ (Position_sets+16*const_Bishop)(BX), R11
	MOVQ (Position_sets+16*const_Bishop+8)(BX), R12

bishop:
	NEXT(rooks)
	LINE(sliderLines_rising, X6)
	LINE(sliderLines_falling, X7)
	FINISH
	JMP bishop

rooks:
	MOVQ (Position_sets+16*const_Rook)(BX), R11
	MOVQ (Position_sets+16*const_Rook+8)(BX), R12

rook:
	NEXT(done)
	LINE(sliderLines_rank, X6)
	MOVQ         R8, DX
	MOVQ         R9, DI
	ANDQ         sliderLines_file(SI), DX
	ANDQ         (sliderLines_file+8)(SI), DI
	ORQ          DI, DX
	MOVQ         sliderLines_shift(SI), DI
	SHRXQ        DI, DX, DX
	ANDL         $254, DX
	ADDQ         sliderLines_along(SI), DX
	MOVWLZX      (DX), DX
	SHLXQ        DI, DX, DX
	VMOVQ        DX, X7
	VPBROADCASTQ X7, X7
	VPAND        sliderLines_file(SI), X7, X7
	FINISH
	JMP          rook

done:
	STORE(X0, Y0, AttackMap_Once)
	STORE(X1, Y1, AttackMap_Twice)
	VZEROUPPER
	RET
