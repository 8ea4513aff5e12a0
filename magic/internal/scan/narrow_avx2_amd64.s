//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14
#define V15 Y15

#define BYTES  32
#define MOVE   VMOVDQU
#define AND    VPAND
#define OR     VPOR
#define XOR    VPXOR
#define SPREAD VBROADCASTI128

// Each sets in r a bit for every lane where a = b, or a < b.
#define EQUAL(a, b, r) VPCMPEQD a, b, Y12; VMOVMSKPS Y12, r
#define LESS(a, b, r)  VPCMPGTD a, b, Y12; VMOVMSKPS Y12, r

// func sweepAVX2(b *batch)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI

#include "narrow_amd64.h"
