//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func find(l *lookup, occupied bitboard.Set) bitboard.Set
TEXT ·find(SB), NOSPLIT, $0-24
#ifndef GOAMD64_v3
#ifndef GOAMD64_v4
	CMPB ·hasBMI2(SB), $0
	JNE  gather
	JMP  ·findPortable(SB)

gather:
#endif
#endif
	MOVQ  l+0(FP), AX
	MOVQ  occupied+8(FP), BX
	PEXTQ lookup_mask(AX), BX, BX
	MOVQ  lookup_attacks(AX), AX
	MOVQ  (AX)(BX*8), AX
	MOVQ  AX, ret+16(FP)
	RET
