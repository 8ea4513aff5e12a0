//go:build !purego

#include "textflag.h"

// AVX2 has no 64-bit product. The high half of each lane of out becomes that of key times the
// multiplier in Y0: the high half of low*low, plus both cross products.
#define PRODUCT(key, swapped, out) \
	VPMULUDQ key, Y0, out;    \
	VPMULLD  swapped, Y0, Y3; \
	VPADDD   Y3, out, out;    \
	VPSLLQ   $32, Y3, Y3;     \
	VPADDD   Y3, out, out

// func siftAVX2(multipliers *uint64, n int, a, b, shift uint64) (kept int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-48
	MOVQ         multipliers+0(FP), SI
	MOVQ         n+8(FP), CX
	XORL         DX, DX
	XORL         BX, BX
	LEAQ         survivors<>(SB), R8
	VMOVQ        a+16(FP), X8
	VMOVQ        b+24(FP), X10
	VMOVQ        shift+32(FP), X12
	VPBROADCASTQ X8, Y8
	VPBROADCASTQ X10, Y10
	VPBROADCASTQ X12, Y12
	VPSHUFD      $0xb1, Y8, Y9
	VPSHUFD      $0xb1, Y10, Y11

four:
	VMOVDQU (SI)(DX*8), Y0
	PRODUCT(Y8, Y9, Y1)
	PRODUCT(Y10, Y11, Y2)
	VPSRLVQ Y12, Y1, Y1
	VPSRLVQ Y12, Y2, Y2

	// Move the lanes whose slots differ to the front, and store them over what has been read.
	VPCMPEQQ  Y1, Y2, Y1
	VMOVMSKPD Y1, AX
	VPMOVZXBD (R8)(AX*8), Y1
	VPERMD    Y0, Y1, Y0
	VMOVDQU   Y0, (SI)(BX*8)
	XORL      $15, AX
	POPCNTL   AX, AX
	ADDQ      AX, BX
	ADDQ      $4, DX
	CMPQ      DX, CX
	JB        four

	MOVQ BX, kept+40(FP)
	VZEROUPPER
	RET

// For each set of lanes that fail, the halves of the others, one to a byte.
DATA survivors<>+0(SB)/8, $0x0706050403020100
DATA survivors<>+8(SB)/8, $0x0000070605040302
DATA survivors<>+16(SB)/8, $0x0000070605040100
DATA survivors<>+24(SB)/8, $0x0000000007060504
DATA survivors<>+32(SB)/8, $0x0000070603020100
DATA survivors<>+40(SB)/8, $0x0000000007060302
DATA survivors<>+48(SB)/8, $0x0000000007060100
DATA survivors<>+56(SB)/8, $0x0000000000000706
DATA survivors<>+64(SB)/8, $0x0000050403020100
DATA survivors<>+72(SB)/8, $0x0000000005040302
DATA survivors<>+80(SB)/8, $0x0000000005040100
DATA survivors<>+88(SB)/8, $0x0000000000000504
DATA survivors<>+96(SB)/8, $0x0000000003020100
DATA survivors<>+104(SB)/8, $0x0000000000000302
DATA survivors<>+112(SB)/8, $0x0000000000000100
DATA survivors<>+120(SB)/8, $0x0000000000000000
GLOBL survivors<>(SB), RODATA|NOPTR, $128
