#include "go_asm.h"
#include "textflag.h"

// Both kernels hold a tile of 128 values in registers while they walk the rows. They share one body,
// and differ in the macro TILE, which applies an operation to each register of the tile.
//
// DI, SI and R12 walk along dst, src and output, and BX and R8 along the first rows of pieces and of
// relations. R9 is the changes, R10 the same moved to this side's half of each RowPair, R11 the width
// and CX the values left. DX is the current row's part of the tile.

#define LOAD(at, v, sum) VMOVUPS at(SI), v
#define STORE(at, v, sum) VMOVUPS v, at(DI)
#define ADD16(at, v, sum) VPADDW at(DX), v, v
#define SUB16(at, v, sum) VPSUBW at(DX), v, v
#define ADD8(at, v, sum) VPMOVSXBW (at/2)(DX), SCRATCH; VPADDW SCRATCH, v, v
#define SUB8(at, v, sum) VPMOVSXBW (at/2)(DX), SCRATCH; VPSUBW SCRATCH, v, v

// activation × weight fits 16 bits, so one multiply-add gives activation² × weight.
#define OUTPUT(at, v, sum) \
	VPMAXSW  ZERO, v, v          \
	VPMINSW  UNIT, v, v          \
	VPMULLW  at(R12), v, SCRATCH \
	VPMADDWD SCRATCH, v, v       \
	VPADDD   v, sum, sum

// ROWS applies op with each row of a list. Both kinds of list start with their count.
#define ROWS(list, weights, size, op, again, done) \
	MOVQ    list(R9), AX                          \
	TESTQ   AX, AX                                \
	JZ      done                                  \
again:                                            \
	MOVWLZX (list+pieceList_rows-4)(R10)(AX*4), DX \
	IMULQ   R11, DX                               \
	LEAQ    (weights)(DX*size), DX                \
	TILE(op)                                      \
	DECQ    AX                                    \
	JNZ     again                                 \
done:

#define ARGUMENTS \
	MOVQ dst+0(FP), DI                          \
	MOVQ src+8(FP), SI                          \
	MOVQ output+16(FP), R12                     \
	MOVQ n+24(FP), AX                           \
	MOVQ Network_InputWeights(AX), BX           \
	MOVQ Network_RelationWeights(AX), R8        \
	MOVQ (Network_Shape+Shape_Hidden)(AX), R11  \
	MOVQ R11, CX                                \
	MOVQ c+32(FP), R9                           \
	MOVQ side+40(FP), AX                        \
	LEAQ (R9)(AX*2), R10

#define BODY \
	VPXOR        X10, X10, X10 \
	VPXOR        X11, X11, X11 \
	VPXOR        X12, X12, X12 \
	MOVL         $const_InputUnit, AX \
	VMOVD        AX, X13       \
	VPBROADCASTW X13, UNIT     \
tile:                          \
	TILE(LOAD)                 \
	ROWS(changes_addedPieces, BX, 2, ADD16, addPiece, piecesAdded)                 \
	ROWS(changes_removedPieces, BX, 2, SUB16, removePiece, piecesRemoved)          \
	ROWS(changes_addedRelations, R8, 1, ADD8, addRelation, relationsAdded)         \
	ROWS(changes_removedRelations, R8, 1, SUB8, removeRelation, relationsRemoved)  \
	TILE(STORE)                \
	TESTQ R12, R12             \
	JZ    next                 \
	TILE(OUTPUT)               \
	ADDQ  $256, R12            \
next:                          \
	ADDQ  $256, SI             \
	ADDQ  $256, DI             \
	ADDQ  $256, BX             \
	ADDQ  $128, R8             \
	SUBQ  $128, CX             \
	JNZ   tile

// Sums the lanes of Y10 and Y11 into AX.
#define TOTAL \
	VPADDD       Y11, Y10, Y10   \
	VEXTRACTI128 $1, Y10, X11    \
	VPADDD       X11, X10, X10   \
	VPSHUFD      $0x4e, X10, X11 \
	VPADDD       X11, X10, X10   \
	VPSHUFD      $0xb1, X10, X11 \
	VPADDD       X11, X10, X10   \
	VMOVD        X10, AX         \
	VZEROUPPER

#define SCRATCH Y9
#define ZERO Y12
#define UNIT Y13
#define TILE(op) op(0, Y0, Y10); op(32, Y1, Y11); op(64, Y2, Y10); op(96, Y3, Y11); op(128, Y4, Y10); op(160, Y5, Y11); op(192, Y6, Y10); op(224, Y7, Y11)

TEXT ·accumulateAVX2(SB), NOSPLIT, $0-52
	ARGUMENTS
	BODY
	TOTAL
	MOVL AX, ret+48(FP)
	RET

#undef SCRATCH
#undef ZERO
#undef UNIT
#undef TILE
#define SCRATCH Z9
#define ZERO Z12
#define UNIT Z13
#define TILE(op) op(0, Z0, Z10); op(64, Z1, Z10); op(128, Z2, Z10); op(192, Z3, Z10)

TEXT ·accumulateAVX512(SB), NOSPLIT, $0-52
	ARGUMENTS
	BODY
	VEXTRACTI64X4 $1, Z10, Y11
	TOTAL
	MOVL AX, ret+48(FP)
	RET
