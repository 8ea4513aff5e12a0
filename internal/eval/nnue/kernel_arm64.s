#include "textflag.h"

// Go's assembler lacks these, so they are encoded by hand. Operands are register numbers, for eight
// 16-bit lanes; SMLAL and SMLAL2 widen the low and the high four into 32 bits.
#define SMAX(m, n, d) WORD $(0x4e606400 | (m)<<16 | (n)<<5 | (d))
#define SMIN(m, n, d) WORD $(0x4e606c00 | (m)<<16 | (n)<<5 | (d))
#define MUL16(m, n, d) WORD $(0x4e609c00 | (m)<<16 | (n)<<5 | (d))
#define SMLAL(m, n, d) WORD $(0x0e608000 | (m)<<16 | (n)<<5 | (d))
#define SMLAL2(m, n, d) WORD $(0x4e608000 | (m)<<16 | (n)<<5 | (d))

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

TEXT ·accumulateNEON(SB), NOSPLIT, $0-76
	MOVD dst+0(FP), R0
	MOVD src+8(FP), R1
	MOVD weights+16(FP), R2
	MOVD added+24(FP), R3
	MOVD removed+32(FP), R4
	MOVD adds+40(FP), R5
	MOVD subs+48(FP), R6
	MOVD output+56(FP), R7
	MOVD width+64(FP), R8
	VDUP ZR, V16.S4
	VDUP ZR, V17.S4
	VDUP ZR, V18.S4
	VDUP ZR, V19.S4
	VDUP ZR, V20.S4
	MOVD $255, R9
	VDUP R9, V21.H8

tile:
	VLD1.P 64(R1), [V0.H8, V1.H8, V2.H8, V3.H8]
	VLD1.P 64(R1), [V4.H8, V5.H8, V6.H8, V7.H8]
	MOVD   R5, R9
	CBZ    R9, added

add:
	SUB   $1, R9
	MOVWU (R3)(R9<<2), R10
	ADD   R10<<1, R2, R10
	READ(R10)
	APPLY(VADD)
	CBNZ  R9, add

added:
	MOVD R6, R9
	CBZ  R9, store

sub:
	SUB   $1, R9
	MOVWU (R4)(R9<<2), R10
	ADD   R10<<1, R2, R10
	READ(R10)
	APPLY(VSUB)
	CBNZ  R9, sub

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
	SUB  $64, R8
	CBNZ R8, tile

	VADD  V17.S4, V16.S4, V16.S4
	VADD  V19.S4, V18.S4, V18.S4
	VADD  V18.S4, V16.S4, V16.S4
	VADDV V16.S4, V16
	VMOV  V16.S[0], R0
	MOVW  R0, ret+72(FP)
	RET
