//go:build !purego

#include "textflag.h"

// Y0 and Y1 hold eight multipliers, Y2 their low halves and Y3 their high ones. AVX2 has no 64-bit
// product, but its high half is that of low*low, plus both cross products.
#define PRODUCT(low, high, out) \
	VPMULUDQ low, Y0, out;        \
	VPMULUDQ low, Y1, Y6;         \
	VSHUFPS  $0xdd, Y6, out, out; \
	VPMULLD  high, Y2, Y6;        \
	VPMULLD  low, Y3, Y7;         \
	VPADDD   Y6, out, out;        \
	VPADDD   Y7, out, out

// Moves those of four multipliers that Y5 marks to the front, and stores them over what has been read.
#define KEEP(four) \
	VMOVMSKPD Y5, AX;         \
	VPMOVZXBD (R8)(AX*8), Y5; \
	VPERMD    four, Y5, Y5;   \
	VMOVDQU   Y5, (SI)(BX*8); \
	POPCNTL   AX, AX;         \
	ADDQ      AX, BX

// func siftAVX2(multipliers *uint64, n int, a, b, shift uint64) (kept int)
TEXT ·siftAVX2(SB), NOSPLIT, $0-48
	MOVQ         multipliers+0(FP), SI
	MOVQ         n+8(FP), CX
	XORL         DX, DX
	XORL         BX, BX
	LEAQ         survivors<>(SB), R8
	VMOVQ        a+16(FP), X9
	VMOVQ        b+24(FP), X11
	VMOVQ        shift+32(FP), X12
	VPBROADCASTD X9, Y8
	VPBROADCASTD X11, Y10
	VPSRLQ       $32, X9, X9
	VPSRLQ       $32, X11, X11
	VPBROADCASTD X9, Y9
	VPBROADCASTD X11, Y11
	VPBROADCASTD X12, Y12
	VPXOR        Y13, Y13, Y13

eight:
	VMOVDQU (SI)(DX*8), Y0
	VMOVDQU 32(SI)(DX*8), Y1
	VSHUFPS $0x88, Y1, Y0, Y2
	VSHUFPS $0xdd, Y1, Y0, Y3
	PRODUCT(Y8, Y9, Y4)
	PRODUCT(Y10, Y11, Y5)

	// Mark the lanes whose slots differ.
	VPXOR      Y5, Y4, Y4
	VPSRLVD    Y12, Y4, Y4
	VPCMPGTD   Y13, Y4, Y4
	VPUNPCKLDQ Y4, Y4, Y5
	KEEP(Y0)
	VPUNPCKHDQ Y4, Y4, Y5
	KEEP(Y1)
	ADDQ       $8, DX
	CMPQ       DX, CX
	JB         eight

	MOVQ BX, kept+40(FP)
	VZEROUPPER
	RET

// Marks in K1 those of the given lanes of Z0 whose slots differ. Clearing a product's register first
// spares some CPUs a wait for its old value.
#define PARTED(lanes) \
	VPXOR    X1, X1, X1; \
	VPXOR    X2, X2, X2; \
	VPMULLQ  Z8, Z0, Z1; \
	VPMULLQ  Z9, Z0, Z2; \
	VPXORQ   Z2, Z1, Z1; \
	VPTESTMQ Z10, Z1, lanes, K1

// func siftAVX512(multipliers *uint64, n int, a, b, slotBits uint64) (kept int)
TEXT ·siftAVX512(SB), NOSPLIT, $0-48
	MOVQ         multipliers+0(FP), SI
	MOVQ         n+8(FP), CX
	VPBROADCASTQ a+16(FP), Z8
	VPBROADCASTQ b+24(FP), Z9
	VPBROADCASTQ slotBits+32(FP), Z10
	XORL         BX, BX
	MOVQ         SI, DX
	KXNORB       K2, K2, K2
	CMPQ         CX, $8
	JB           rest

eight:
	VMOVDQU64   (DX), Z0
	PARTED(K2)
	VPCOMPRESSQ Z0, K1, Z0
	VMOVDQU64   Z0, (SI)(BX*8)
	KMOVB       K1, AX
	POPCNTL     AX, AX
	ADDQ        AX, BX
	ADDQ        $64, DX
	SUBQ        $8, CX
	CMPQ        CX, $8
	JAE         eight

rest:
	MOVL        $1, AX
	SHLL        CX, AX
	DECL        AX
	KMOVB       AX, K2
	VMOVDQU64.Z (DX), K2, Z0
	PARTED(K2)
	VPCOMPRESSQ Z0, K1, Z0
	VMOVDQU64   Z0, K2, (SI)(BX*8)
	KMOVB       K1, AX
	POPCNTL     AX, AX
	ADDQ        AX, BX
	MOVQ        BX, kept+40(FP)
	VZEROUPPER
	RET

// For each set of lanes, their halves, one to a byte.
DATA survivors<>+0(SB)/8, $0x0000000000000000
DATA survivors<>+8(SB)/8, $0x0000000000000100
DATA survivors<>+16(SB)/8, $0x0000000000000302
DATA survivors<>+24(SB)/8, $0x0000000003020100
DATA survivors<>+32(SB)/8, $0x0000000000000504
DATA survivors<>+40(SB)/8, $0x0000000005040100
DATA survivors<>+48(SB)/8, $0x0000000005040302
DATA survivors<>+56(SB)/8, $0x0000050403020100
DATA survivors<>+64(SB)/8, $0x0000000000000706
DATA survivors<>+72(SB)/8, $0x0000000007060100
DATA survivors<>+80(SB)/8, $0x0000000007060302
DATA survivors<>+88(SB)/8, $0x0000070603020100
DATA survivors<>+96(SB)/8, $0x0000000007060504
DATA survivors<>+104(SB)/8, $0x0000070605040100
DATA survivors<>+112(SB)/8, $0x0000070605040302
DATA survivors<>+120(SB)/8, $0x0706050403020100
GLOBL survivors<>(SB), RODATA|NOPTR, $128
