#include "go_asm.h"
#include "textflag.h"

// Go's assembler lacks these, so they are encoded by hand. Operands are register numbers, for eight
// 16-bit lanes; SMLAL and SMLAL2 widen the low and the high four into 32 bits.
#define SMAX(m, n, d) WORD $(0x4e606400 | (m)<<16 | (n)<<5 | (d))
#define SMIN(m, n, d) WORD $(0x4e606c00 | (m)<<16 | (n)<<5 | (d))
#define MUL16(m, n, d) WORD $(0x4e609c00 | (m)<<16 | (n)<<5 | (d))
#define SMLAL(m, n, d) WORD $(0x0e608000 | (m)<<16 | (n)<<5 | (d))
#define SMLAL2(m, n, d) WORD $(0x4e608000 | (m)<<16 | (n)<<5 | (d))

// These add and subtract the low or the high eight bytes of m, widened, in register d.
#define SADDW(high, m, d) WORD $(0x0e201000 | (high)<<30 | (m)<<16 | (d)<<5 | (d))
#define SSUBW(high, m, d) WORD $(0x0e203000 | (high)<<30 | (m)<<16 | (d)<<5 | (d))

// A tile of 64 values lives in V0 to V7, and a row's part of it is read into V8 to V15.
#define READ(from) \
	VLD1.P 64(from), [V8.H8, V9.H8, V10.H8, V11.H8] \
	VLD1.P 64(from), [V12.H8, V13.H8, V14.H8, V15.H8]

#define APPLY(op) \
	op V8.H8, V0.H8, V0.H8  \
	op V9.H8, V1.H8, V1.H8  \
	op V10.H8, V2.H8, V2.H8 \
	op V11.H8, V3.H8, V3.H8 \
	op V12.H8, V4.H8, V4.H8 \
	op V13.H8, V5.H8, V5.H8 \
	op V14.H8, V6.H8, V6.H8 \
	op V15.H8, V7.H8, V7.H8

// V20 is zero and V21 the activation's ceiling. V16 to V19 hold the sums.
#define OUTPUT(v, weight, low, high) \
	SMAX(20, v, v)           \
	SMIN(21, v, v)           \
	MUL16(v, weight, weight) \
	SMLAL(v, weight, low)    \
	SMLAL2(v, weight, high)

// ROW points R10 at the tile's part of row number R9, counted from 1, of the list at R11.
#define ROW(weights, shift) \
	SUB   $1, R9           \
	ADD   R9<<2, R11, R10  \
	MOVHU pieceList_rows(R10), R10 \
	MUL   R6, R10          \
	ADD   R10<<shift, weights, R10

// LIST starts on one of the lists of changes, or skips it if it is empty. Both kinds start with their count.
#define LIST(list, done) \
	MOVD $list, R11     \
	MOVD (R4)(R11), R9  \
	ADD  R5, R11        \
	CBZ  R9, done

// WIDEN applies SADDW or SSUBW, and its twin for the high half, to a row of 8-bit weights.
#define WIDEN(op) \
	VLD1 (R10), [V8.B16, V9.B16, V10.B16, V11.B16] \
	op(0, 8, 0);  op(1, 8, 1)  \
	op(0, 9, 2);  op(1, 9, 3)  \
	op(0, 10, 4); op(1, 10, 5) \
	op(0, 11, 6); op(1, 11, 7)

// R0, R1 and R7 walk along dst, src and output, and R2 and R3 along the first rows of pieces and of
// relations. R4 is the changes, R5 the same moved to this side's half of each RowPair, R6 the width and
// R8 the values left.
TEXT ·accumulateNEON(SB), NOSPLIT, $0-52
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD output+16(FP), R7
	MOVD n+24(FP), R9
	MOVD Network_InputWeights(R9), R2
	MOVD Network_RelationWeights(R9), R3
	MOVD (Network_Shape+Shape_Hidden)(R9), R6
	MOVD R6, R8
	MOVD c+32(FP), R4
	MOVD side+40(FP), R5
	ADD  R5<<1, R4, R5
	VDUP ZR, V16.S4
	VDUP ZR, V17.S4
	VDUP ZR, V18.S4
	VDUP ZR, V19.S4
	VDUP ZR, V20.S4
	MOVD $const_InputUnit, R9
	VDUP R9, V21.H8

tile:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	LIST(changes_addedPieces, piecesAdded)

addPiece:
	ROW(R2, 1)
	READ(R10)
	APPLY(VADD)
	CBNZ R9, addPiece

piecesAdded:
	LIST(changes_removedPieces, piecesRemoved)

removePiece:
	ROW(R2, 1)
	READ(R10)
	APPLY(VSUB)
	CBNZ R9, removePiece

piecesRemoved:
	LIST(changes_addedRelations, relationsAdded)

addRelation:
	ROW(R3, 0)
	WIDEN(SADDW)
	CBNZ R9, addRelation

relationsAdded:
	LIST(changes_removedRelations, store)

removeRelation:
	ROW(R3, 0)
	WIDEN(SSUBW)
	CBNZ R9, removeRelation

store:
	VST1.P [V0.H8, V1.H8, V2.H8, V3.H8], 64(R0)
	VST1.P [V4.H8, V5.H8, V6.H8, V7.H8], 64(R0)
	CBZ    R7, next
	READ(R7)
	OUTPUT(0, 8, 16, 17)
	OUTPUT(1, 9, 18, 19)
	OUTPUT(2, 10, 16, 17)
	OUTPUT(3, 11, 18, 19)
	OUTPUT(4, 12, 16, 17)
	OUTPUT(5, 13, 18, 19)
	OUTPUT(6, 14, 16, 17)
	OUTPUT(7, 15, 18, 19)

next:
	ADD  $128, R2
	ADD  $64, R3
	SUB  $64, R8
	CBNZ R8, tile

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+48(FP)
	RET
