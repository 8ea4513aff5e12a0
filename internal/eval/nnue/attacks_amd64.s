#include "go_asm.h"
#include "textflag.h"

DATA notFileA<>(SB)/8, $0xfefefefefefefefe
GLOBL notFileA<>(SB), RODATA|NOPTR, $8

DATA notFileH<>(SB)/8, $0x7f7f7f7f7f7f7f7f
GLOBL notFileH<>(SB), RODATA|NOPTR, $8

#define EMPTY Y10
#define ALL Y11
#define NOT_A Y12
#define NOT_H Y13
#define OURS Y14

// SLIDE adds to out what the sliders attack in one direction: a Kogge-Stone fill, which has no branch
// and reads no table. onto is the squares that a step can reach without wrapping round the board.
#define SLIDE(shift, step, onto, sliders, out) \
	VPAND EMPTY, onto, Y0        \
	shift $step, sliders, Y1     \
	VPAND Y0, Y1, Y1             \
	VPOR  sliders, Y1, Y1        \
	shift $step, Y0, Y2          \
	VPAND Y2, Y0, Y0             \
	shift $(2*step), Y1, Y2      \
	VPAND Y0, Y2, Y2             \
	VPOR  Y2, Y1, Y1             \
	shift $(2*step), Y0, Y2      \
	VPAND Y2, Y0, Y0             \
	shift $(4*step), Y1, Y2      \
	VPAND Y0, Y2, Y2             \
	VPOR  Y2, Y1, Y1             \
	shift $step, Y1, Y1          \
	VPAND onto, Y1, Y1           \
	VPOR  Y1, out, out

// WIDEN moves east one file to the east and west one to the west, and leaves both in out.
#define WIDEN(east, west, out) \
	VPSLLQ $1, east, Y0   \
	VPSRLQ $1, west, Y1   \
	VPAND  NOT_A, Y0, Y0  \
	VPAND  NOT_H, Y1, Y1  \
	VPOR   Y0, Y1, out

// RAISE moves a set up and down by that many bits.
#define RAISE(bits, set, out) \
	VPSLLQ $bits, set, Y0  \
	VPSRLQ $bits, set, Y1  \
	VPOR   Y0, Y1, out

// A register holds four sets: White's and Black's of one type of piece, and then of another.
TEXT ·findTargetsAVX2(SB), NOSPLIT, $0-8
	MOVQ         s+0(FP), DI
	VPBROADCASTQ sight_board+0(DI), Y0
	VPBROADCASTQ sight_board+8(DI), Y1
	VPBROADCASTQ sight_board+16(DI), Y2
	VPBROADCASTQ sight_board+24(DI), Y3
	VPBROADCASTQ notFileA<>(SB), NOT_A
	VPBROADCASTQ notFileH<>(SB), NOT_H
	VPCMPEQQ     ALL, ALL, ALL
	VPSRLDQ      $8, ALL, OURS
	VPXOR        Y3, OURS, OURS

	// Take the quad-bitboard apart.
	VPOR     Y1, Y2, Y4
	VPANDN   Y0, Y4, Y9         // pawns
	VPOR     Y0, Y4, EMPTY
	VPXOR    ALL, EMPTY, EMPTY
	VPAND    Y0, Y2, Y3         // queens
	VPAND    Y0, Y1, Y4
	VPBLENDD $0xf0, Y3, Y4, Y4
	VPAND    OURS, Y4, Y4       // bishops, queens
	VPOR     Y0, Y1, Y5
	VPANDN   Y2, Y5, Y5
	VPBLENDD $0xf0, Y3, Y5, Y5
	VPAND    OURS, Y5, Y5       // rooks, queens
	VPAND    Y1, Y2, Y8         // kings
	VPOR     Y0, Y2, Y6
	VPANDN   Y1, Y6, Y6
	VPBLENDD $0xf0, Y8, Y6, Y6
	VPAND    OURS, Y6, Y6       // knights, kings

	// Diagonal attacks go to Y3, and straight ones to Y7.
	VPXOR Y3, Y3, Y3
	VPXOR Y7, Y7, Y7
	SLIDE(VPSLLQ, 9, NOT_A, Y4, Y3)
	SLIDE(VPSLLQ, 1, NOT_A, Y5, Y7)
	SLIDE(VPSRLQ, 7, NOT_A, Y4, Y3)
	SLIDE(VPSRLQ, 1, NOT_H, Y5, Y7)
	SLIDE(VPSLLQ, 7, NOT_H, Y4, Y3)
	SLIDE(VPSLLQ, 8, ALL, Y5, Y7)
	SLIDE(VPSRLQ, 9, NOT_H, Y4, Y3)
	SLIDE(VPSRLQ, 8, ALL, Y5, Y7)

	// Knights' attacks go to the low half of Y5, and kings' to the high half of Y6.
	WIDEN(Y6, Y6, Y4)
	WIDEN(Y0, Y1, Y5)
	RAISE(8, Y5, Y5)
	RAISE(16, Y4, Y2)
	VPOR Y2, Y5, Y5
	VPOR Y4, Y6, Y6
	RAISE(8, Y6, Y6)
	VPOR Y4, Y6, Y6

	// Pawns' attacks, but for those on pawns, go to Y4.
	VPAND    OURS, Y9, Y4
	WIDEN(Y4, Y4, Y4)
	VPSLLQ   $8, Y4, Y0
	VPSRLQ   $8, Y4, Y1
	VPBLENDD $0xcc, Y1, Y0, Y4
	VPANDN   Y4, Y9, Y4

	// Y8 gets the squares that are no targets: kings, and empty ones away from the other side's king.
	VPERMQ $0xbb, Y6, Y0
	VPANDN EMPTY, Y0, Y0
	VPOR   Y0, Y8, Y8

	VINSERTI128 $1, X5, Y4, Y0    // pawns, knights
	VINSERTI128 $1, X7, Y3, Y1    // bishops, rooks
	VPOR        Y3, Y7, Y2
	VPERM2I128  $0x31, Y6, Y2, Y2 // queens, kings
	VPANDN      Y0, Y8, Y0
	VPANDN      Y1, Y8, Y1
	VPANDN      Y2, Y8, Y2
	VMOVDQU     Y0, sight_targets+0(DI)
	VMOVDQU     Y1, sight_targets+32(DI)
	VMOVDQU     Y2, sight_targets+64(DI)
	VZEROUPPER
	RET

// NEWS stores at room(SP) the targets of four kinds of attacker that s has and other lacks, and sets the
// bit in kinds of each that has none.
#define NEWS(kind, s, other, room, kinds) \
	VPANDN    (sight_targets+8*kind)(other), Y0, Y2 \
	VPANDN    (sight_targets+8*kind)(s), Y2, Y2     \
	VMOVDQU   Y2, (room+8*kind)(SP)                 \
	VPCMPEQQ  Y1, Y2, Y2                            \
	VMOVMSKPD Y2, AX                                \
	SHLL      $kind, AX                             \
	ORL       AX, kinds

#define FETCH(at) PREFETCHT0 at(AX); PREFETCHT0 at(BX)

// FETCH_PAIR starts to load 256 bytes of both rows of the RowPair in AX, and leaves them in AX and BX. DI is the changes.
#define FETCH_PAIR(table, size) \
	MOVWLZX AX, BX                                 \
	SHRL    $16, AX                                \
	IMULQ   (changes_ahead+rowTables_width)(DI), AX \
	IMULQ   (changes_ahead+rowTables_width)(DI), BX \
	LEAQ    (table)(AX*size), AX                   \
	LEAQ    (table)(BX*size), BX                   \
	FETCH(0); FETCH(64); FETCH(128); FETCH(192)

TEXT ·fetchPiece(SB), NOSPLIT, $0-8
	MOVQ c+0(FP), DI
	MOVQ (changes_ahead+rowTables_pieces)(DI), SI
	MOVL (changes_addedPieces+pieceList_rows)(DI), AX
	FETCH_PAIR(SI, 2)
	FETCH(256); FETCH(320); FETCH(384); FETCH(448)
	RET

// TAKE lists the first square of the first kind, and drops the kind if that was its last. With no kind left
// it writes a row past the list's end. Shifted so that the square is at the top, the board's four sign bits
// are the piece there.
#define TAKE(room, kinds, board, list, count) \
	TZCNTL    kinds, AX                 \
	ANDL      $15, AX                   \
	BLSRL     kinds, R12                \
	MOVQ      room(SP)(AX*8), BX        \
	MOVL      kinds, R15                \
	TZCNTQ    BX, DX                    \
	BLSRQ     BX, BX                    \
	CMOVLEQ   R12, kinds                \
	MOVQ      BX, room(SP)(AX*8)        \
	MOVL      DX, BX                    \
	XORL      $63, BX                   \
	VMOVD     BX, X1                    \
	VPSLLQ    X1, board, Y1             \
	VMOVMSKPD Y1, BX                    \
	SHLL      $4, AX                    \
	ADDL      BX, AX                    \
	MOVWLZX   (R11)(AX*2), AX           \
	ADDL      DX, AX                    \
	IMUL3L    $const_bothHalves, AX, AX \
	XORL      R9, AX                    \
	ADDL      R10, AX                   \
	MOVL      AX, (list+relationList_rows)(DI)(count*4) \
	FETCH_PAIR(R14, 1)                  \
	CMPL      R15, $1                   \
	SBBQ      $-1, count

// One loop walks the bits of all twelve sets of both lists, where a loop for each would end in a wrong guess.
TEXT ·listAttacksAVX2(SB), NOSPLIT, $192-40
	MOVQ         then+8(FP), BX
	MOVQ         now+16(FP), DX
	VPBROADCASTQ changed+24(FP), Y0
	VPXOR        Y1, Y1, Y1
	XORL         CX, CX
	XORL         SI, SI
	NEWS(0, DX, BX, 0, CX)
	NEWS(4, DX, BX, 0, CX)
	NEWS(8, DX, BX, 0, CX)
	NEWS(0, BX, DX, 96, SI)
	NEWS(4, BX, DX, 96, SI)
	NEWS(8, BX, DX, 96, SI)
	XORL         $0xfff, CX
	XORL         $0xfff, SI

	MOVQ    c+0(FP), DI
	MOVQ    (changes_addedRelations+relationList_count)(DI), R8
	MOVQ    (changes_removedRelations+relationList_count)(DI), R13
	MOVQ    (changes_ahead+rowTables_relations)(DI), R14
	MOVL    flips+32(FP), R9
	MOVL    firstRow+36(FP), R10
	LEAQ    ·attackBases(SB), R11
	VMOVDQU sight_board(DX), Y2
	VMOVDQU sight_board(BX), Y3

next:
	TAKE(0, CX, Y2, changes_addedRelations, R8)
	TAKE(96, SI, Y3, changes_removedRelations, R13)
	MOVL CX, AX
	ORL  SI, AX
	JNZ  next

	MOVQ R8, (changes_addedRelations+relationList_count)(DI)
	MOVQ R13, (changes_removedRelations+relationList_count)(DI)
	VZEROUPPER
	RET
