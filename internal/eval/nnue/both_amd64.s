#include "go_asm.h"
#include "textflag.h"

// AVX-512 has registers enough for a tile of 256 values of each side. Each list is then walked once where
// the other kernels walk it four times, and the end of a list is a branch that cannot be predicted.
//
// DI and SI walk along White's dst and src, R12 and R13 along the outputs, and BX and R8 along the first
// rows of pieces and of relations. R9 is the changes, R11 the width and CX the values left. DX and R10 point
// into White's and Black's current row.

#define EACH(op, from, a, b, c, d, e, f, g, h) \
	op(0, from, a); op(64, from, b); op(128, from, c); op(192, from, d); \
	op(256, from, e); op(320, from, f); op(384, from, g); op(448, from, h)
#define TILE(op, white, black) \
	EACH(op, white, Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23); \
	EACH(op, black, Z24, Z25, Z26, Z27, Z28, Z29, Z30, Z31)

#define LOAD(at, from, v) VMOVDQU64 at(from), v
#define STORE(at, to, v) VMOVDQU64 v, at(to)
#define ADD16(at, from, v) VPADDW at(from), v, v
#define SUB16(at, from, v) VPSUBW at(from), v, v
#define ADD8(at, from, v) VPMOVSXBW (at/2)(from), Z0; VPADDW Z0, v, v
#define SUB8(at, from, v) VPMOVSXBW (at/2)(from), Z0; VPSUBW Z0, v, v
#define OUTPUT(at, from, v) \
	VPMAXSW  Z2, v, v        \
	VPMINSW  Z3, v, v        \
	VPMULLW  at(from), v, Z0 \
	VPMADDWD Z0, v, v

// SUM leaves the sum of eight registers in the first.
#define SUM(a, b, c, d, e, f, g, h) \
	VPADDD b, a, a; VPADDD d, c, c; VPADDD f, e, e; VPADDD h, g, g; \
	VPADDD c, a, a; VPADDD g, e, e; VPADDD e, a, a

#define ROWS(list, weights, size, op, again, done) \
	MOVQ    list(R9), AX                           \
	TESTQ   AX, AX                                 \
	JZ      done                                   \
again:                                             \
	MOVWLZX (list+pieceList_rows-4)(R9)(AX*4), DX  \
	MOVWLZX (list+pieceList_rows-2)(R9)(AX*4), R10 \
	IMULQ   R11, DX                                \
	IMULQ   R11, R10                               \
	LEAQ    (weights)(DX*size), DX                 \
	LEAQ    (weights)(R10*size), R10               \
	TILE(op, DX, R10)                              \
	DECQ    AX                                     \
	JNZ     again                                  \
done:

TEXT ·accumulateBothAVX512(SB), NOSPLIT, $0-44
	MOVQ         dst+0(FP), DI
	MOVQ         src+8(FP), SI
	MOVQ         outputs+16(FP), AX
	MOVQ         0(AX), R12
	MOVQ         8(AX), R13
	MOVQ         n+24(FP), AX
	MOVQ         Network_InputWeights(AX), BX
	MOVQ         Network_RelationWeights(AX), R8
	MOVQ         (Network_Shape+Shape_Hidden)(AX), R11
	MOVQ         R11, CX
	MOVQ         c+32(FP), R9
	VPXOR        X1, X1, X1
	VPXOR        X2, X2, X2
	MOVL         $const_InputUnit, AX
	VPBROADCASTW AX, Z3

tile:
	LEAQ (SI)(R11*2), DX
	TILE(LOAD, SI, DX)
	ROWS(changes_addedPieces, BX, 2, ADD16, addPiece, piecesAdded)
	ROWS(changes_removedPieces, BX, 2, SUB16, removePiece, piecesRemoved)
	ROWS(changes_addedRelations, R8, 1, ADD8, addRelation, relationsAdded)
	ROWS(changes_removedRelations, R8, 1, SUB8, removeRelation, relationsRemoved)
	LEAQ (DI)(R11*2), DX
	TILE(STORE, DI, DX)
	TESTQ R12, R12
	JZ    next
	TILE(OUTPUT, R12, R13)
	SUM(Z16, Z17, Z18, Z19, Z20, Z21, Z22, Z23)
	SUM(Z24, Z25, Z26, Z27, Z28, Z29, Z30, Z31)
	VPADDD Z16, Z1, Z1
	VPADDD Z24, Z1, Z1
	ADDQ   $512, R12
	ADDQ   $512, R13

next:
	ADDQ $512, SI
	ADDQ $512, DI
	ADDQ $512, BX
	ADDQ $256, R8
	SUBQ $const_bothTile, CX
	JNZ  tile

	VEXTRACTI64X4 $1, Z1, Y0
	VPADDD        Y0, Y1, Y1
	VEXTRACTI128  $1, Y1, X0
	VPADDD        X0, X1, X1
	VPSHUFD       $0x4e, X1, X0
	VPADDD        X0, X1, X1
	VPSHUFD       $0xb1, X1, X0
	VPADDD        X0, X1, X1
	VMOVD         X1, AX
	VZEROUPPER
	MOVL          AX, ret+40(FP)
	RET
