//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func pickAVX2(multipliers, fractions *uint64, n int, top uint64)
TEXT ·pickAVX2(SB), NOSPLIT, $0-32
	MOVQ         multipliers+0(FP), DI
	MOVQ         fractions+8(FP), SI
	MOVQ         n+16(FP), CX
	VMOVQ        top+24(FP), X8
	VPBROADCASTQ X8, Y8
	VPCMPEQQ     Y9, Y9, Y9
	VPSRLQ       $63, Y9, Y10                       // 1
	VPSRLQ       $(64-const_fractionBits), Y9, Y9   // the bits of a fraction
	VPSLLVQ      Y8, Y10, Y11                       // the top bit
	VPADDQ       Y10, Y8, Y8                        // how many bits there are to pick from
	XORL         BX, BX

four:
	VPAND    (SI)(BX*8), Y9, Y0
	VPSRLQ   $32, Y0, Y1
	VPMULUDQ Y8, Y0, Y0
	VPMULUDQ Y8, Y1, Y1
	VPSLLQ   $32, Y1, Y1
	VPADDQ   Y1, Y0, Y0
	VMOVDQU  Y0, (SI)(BX*8)
	VPSRLQ   $const_fractionBits, Y0, Y0
	VPSLLVQ  Y0, Y10, Y0

	// Where the bit is set already, set the top one.
	VMOVDQU  (DI)(BX*8), Y2
	VPOR     Y2, Y0, Y0
	VPCMPEQQ Y2, Y0, Y2
	VPAND    Y11, Y2, Y2
	VPOR     Y2, Y0, Y0
	VMOVDQU  Y0, (DI)(BX*8)
	ADDQ     $4, BX
	CMPQ     BX, CX
	JB       four
	VZEROUPPER
	RET

// func pickAVX512(multipliers, fractions *uint64, n int, top uint64)
TEXT ·pickAVX512(SB), NOSPLIT, $0-32
	MOVQ         multipliers+0(FP), DI
	MOVQ         fractions+8(FP), SI
	MOVQ         n+16(FP), CX
	VPBROADCASTQ top+24(FP), Z8
	VPTERNLOGQ   $0xff, Z9, Z9, Z9
	VPSRLQ       $63, Z9, Z10                     // 1
	VPSRLQ       $(64-const_fractionBits), Z9, Z9 // the bits of a fraction
	VPSLLVQ      Z8, Z10, Z11                     // the top bit
	VPADDQ       Z10, Z8, Z8                      // how many bits there are to pick from
	XORL         BX, BX

eight:
	VPANDQ    (SI)(BX*8), Z9, Z0
	VPMULLQ   Z8, Z0, Z0
	VMOVDQU64 Z0, (SI)(BX*8)
	VPSRLQ    $const_fractionBits, Z0, Z0
	VPSLLVQ   Z0, Z10, Z0

	// Where the bit is set already, set the top one.
	VMOVDQU64 (DI)(BX*8), Z2
	VPTESTMQ  Z2, Z0, K1
	VPORQ     Z2, Z0, Z0
	VPORQ     Z11, Z0, K1, Z0
	VMOVDQU64 Z0, (DI)(BX*8)
	ADDQ      $8, BX
	CMPQ      BX, CX
	JB        eight
	VZEROUPPER
	RET

#define FOLD(shift) \
	VPSRLQ $shift, Z0, Z1; \
	VPXORQ Z1, Z0, Z0

// func mixRunAVX512(mixed *uint64, n int, first uint64)
TEXT ·mixRunAVX512(SB), NOSPLIT, $0-24
	MOVQ         mixed+0(FP), DI
	MOVQ         n+8(FP), CX
	MOVQ         $0x0706050403020100, AX
	VMOVQ        AX, X0
	VPMOVZXBQ    X0, Z0
	VPBROADCASTQ first+16(FP), Z8
	VPADDQ       Z0, Z8, Z8
	MOVQ         $8, AX
	VPBROADCASTQ AX, Z9
	MOVQ         $0xbf58476d1ce4e5b9, AX
	VPBROADCASTQ AX, Z10
	MOVQ         $0x94d049bb133111eb, AX
	VPBROADCASTQ AX, Z11

eight:
	VMOVDQA64 Z8, Z0
	FOLD(30)
	VPMULLQ   Z10, Z0, Z0
	FOLD(27)
	VPMULLQ   Z11, Z0, Z0
	FOLD(31)
	VMOVDQU64 Z0, (DI)
	VPADDQ    Z9, Z8, Z8
	ADDQ      $64, DI
	SUBQ      $8, CX
	JNZ       eight
	VZEROUPPER
	RET

// func addToAVX2(sums, terms *uint64, count int, n uint64)
TEXT ·addToAVX2(SB), NOSPLIT, $0-32
	MOVQ         sums+0(FP), DI
	MOVQ         terms+8(FP), SI
	MOVQ         count+16(FP), CX
	VMOVQ        n+24(FP), X2
	VPBROADCASTQ X2, Y2
	SUBQ         $8, CX
	XORL         BX, BX

eight:
	CMPQ    BX, CX
	CMOVQGT CX, BX // the last eight may overlap those before
	VPADDQ  (SI)(BX*8), Y2, Y0
	VPADDQ  32(SI)(BX*8), Y2, Y1
	VMOVDQU Y0, (DI)(BX*8)
	VMOVDQU Y1, 32(DI)(BX*8)
	LEAQ    8(BX), BX
	JLT     eight
	VZEROUPPER
	RET
