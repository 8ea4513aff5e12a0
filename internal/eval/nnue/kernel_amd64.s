#include "textflag.h"

// Both kernels hold a tile of 128 values in registers while they walk the rows. They share one body,
// and differ in the macro TILE, which applies an operation to each register of the tile.
//
// DI, SI, BX and R12 walk along dst, src, weights and output. R8 and R9 are the row lists, R10 and R11
// their lengths, and CX the values left.

#define LOAD(at, v, sum) VMOVUPS at(SI), v
#define ADD(at, v, sum) VPADDW at(BX)(DX*2), v, v
#define SUB(at, v, sum) VPSUBW at(BX)(DX*2), v, v
#define STORE(at, v, sum) VMOVUPS v, at(DI)

// activation × weight fits 16 bits, so one multiply-add gives activation² × weight.
#define OUTPUT(at, v, sum) \
	VPMAXSW  ZERO, v, v          \
	VPMINSW  UNIT, v, v          \
	VPMULLW  at(R12), v, PRODUCT \
	VPMADDWD PRODUCT, v, v       \
	VPADDD   v, sum, sum

#define ARGUMENTS \
	MOVQ dst+0(FP), DI      \
	MOVQ src+8(FP), SI      \
	MOVQ weights+16(FP), BX \
	MOVQ added+24(FP), R8   \
	MOVQ removed+32(FP), R9 \
	MOVQ adds+40(FP), R10   \
	MOVQ subs+48(FP), R11   \
	MOVQ output+56(FP), R12 \
	MOVQ width+64(FP), CX

#define BODY \
	VPXOR        X10, X10, X10 \
	VPXOR        X11, X11, X11 \
	VPXOR        X12, X12, X12 \
	MOVL         $255, AX      \
	VMOVD        AX, X13       \
	VPBROADCASTW X13, UNIT     \
tile:                          \
	TILE(LOAD)                 \
	XORL  AX, AX               \
	TESTQ R10, R10             \
	JZ    added                \
add:                           \
	MOVL  (R8)(AX*4), DX       \
	TILE(ADD)                  \
	INCQ  AX                   \
	CMPQ  AX, R10              \
	JB    add                  \
added:                         \
	XORL  AX, AX               \
	TESTQ R11, R11             \
	JZ    store                \
sub:                           \
	MOVL  (R9)(AX*4), DX       \
	TILE(SUB)                  \
	INCQ  AX                   \
	CMPQ  AX, R11              \
	JB    sub                  \
store:                         \
	TILE(STORE)                \
	TESTQ R12, R12             \
	JZ    next                 \
	TILE(OUTPUT)               \
	ADDQ  $256, R12            \
next:                          \
	ADDQ  $256, SI             \
	ADDQ  $256, DI             \
	ADDQ  $256, BX             \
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

#define PRODUCT Y9
#define ZERO Y12
#define UNIT Y13
#define TILE(op) op(0, Y0, Y10); op(32, Y1, Y11); op(64, Y2, Y10); op(96, Y3, Y11); op(128, Y4, Y10); op(160, Y5, Y11); op(192, Y6, Y10); op(224, Y7, Y11)

TEXT ·accumulateAVX2(SB), NOSPLIT, $0-76
	ARGUMENTS
	BODY
	TOTAL
	MOVL AX, ret+72(FP)
	RET

#undef PRODUCT
#undef ZERO
#undef UNIT
#undef TILE
#define PRODUCT Z9
#define ZERO Z12
#define UNIT Z13
#define TILE(op) op(0, Z0, Z10); op(64, Z1, Z10); op(128, Z2, Z10); op(192, Z3, Z10)

TEXT ·accumulateAVX512(SB), NOSPLIT, $0-76
	ARGUMENTS
	BODY
	VEXTRACTI64X4 $1, Z10, Y11
	TOTAL
	MOVL AX, ret+72(FP)
	RET
