//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14
#define V15 Z15

#define BYTES  64
#define MOVE   VMOVDQU32
#define AND    VPANDD
#define OR     VPORD
#define XOR    VPXORD
#define SPREAD VBROADCASTI32X4

// Each sets in r a bit for every lane where a = b, or a < b.
#define EQUAL(a, b, r) VPCMPEQD a, b, K1; KMOVW K1, r
#define LESS(a, b, r)  VPCMPGTD a, b, K1; KMOVW K1, r

// func sweepAVX512(b *batch)
TEXT ·sweepAVX512(SB), NOSPLIT, $0-8
	MOVQ b+0(FP), DI

#include "narrow_amd64.h"
