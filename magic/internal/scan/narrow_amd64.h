// The body of both vector kernels, with the batch in DI. Each lane tests one multiplier and keeps
// its 64 slots in two 32-bit halves. The including file names the registers V0 to V15 and
// supplies the instructions that differ between AVX2 and AVX-512.

#define MULT    V0
#define ONE     V1
#define HALF    V2
#define SHIFT   V3
#define SEENLO  V4
#define SEENHI  V5
#define CLASSLO V6
#define CLASSHI V7
#define CLASH   V8
#define FIRST   V9
#define LAST    V10
#define ZERO    V11

// Replaces each byte of v by its number of set bits. V14 holds the table, V15 the nibble mask.
#define COUNTBYTES(v) \
	VPSRLD  $4, v, V12;    \
	AND     V15, v, v;     \
	AND     V15, V12, V12; \
	VPSHUFB v, V14, v;     \
	VPSHUFB V12, V14, V12; \
	VPADDD  V12, v, v

	MOVE         batch_start(DI), MULT
	VPBROADCASTD constants<>+0(SB), ONE
	VPBROADCASTD constants<>+4(SB), HALF
	VPBROADCASTD constants<>+8(SB), V15
	SPREAD       constants<>+16(SB), V14
	VPBROADCASTD batch_shift(DI), SHIFT
	XOR          ZERO, ZERO, ZERO
	MOVQ         batch_blocks(DI), R8
	LEAQ         batch_hits(DI), R9
	LEAQ         batch_low(DI), R10
	LEAQ         batch_high(DI), R11

block:
	MOVQ batch_keys(DI), SI
	MOVQ batch_sizes(DI), BX
	MOVQ batch_classes(DI), DX
	MOVE ZERO, SEENLO
	MOVE ZERO, SEENHI
	MOVE ZERO, CLASH
	MOVE ZERO, LAST
	MOVE V15, FIRST

class:
	MOVL (BX), CX
	MOVE ZERO, CLASSLO
	MOVE ZERO, CLASSHI

key:
	VPBROADCASTD (SI), V12
	VPMULLD      MULT, V12, V12
	VPSRLVD      SHIFT, V12, V12
	VPMINUD      V12, FIRST, FIRST
	VPMAXUD      V12, LAST, LAST
	XOR          HALF, V12, V13
	VPSLLVD      V12, ONE, V12     // a count past 31 gives zero
	VPSLLVD      V13, ONE, V13
	OR           V12, CLASSLO, CLASSLO
	OR           V13, CLASSHI, CLASSHI
	ADDQ         $4, SI
	DECL         CX
	JNZ          key

	AND   SEENLO, CLASSLO, V12
	AND   SEENHI, CLASSHI, V13
	OR    V12, CLASH, CLASH
	OR    V13, CLASH, CLASH
	OR    CLASSLO, SEENLO, SEENLO
	OR    CLASSHI, SEENHI, SEENHI
	EQUAL(ZERO, CLASH, AX)
	TESTL AX, AX
	JZ    next
	ADDQ  $4, BX
	DECQ  DX
	JNZ   class

	// Some lane is valid. Its score is 3*slots + last - first + 1.
	MOVE         SEENLO, (R10)
	MOVE         SEENHI, (R11)
	COUNTBYTES(SEENLO)
	COUNTBYTES(SEENHI)
	VPADDD       SEENHI, SEENLO, SEENLO
	VPBROADCASTD constants<>+12(SB), V12
	VPMULLD      V12, SEENLO, SEENLO     // the top byte is now three times the bytes' sum
	VPSRLD       $24, SEENLO, SEENLO
	VPSUBD       FIRST, LAST, LAST
	VPADDD       ONE, LAST, LAST
	VPADDD       LAST, SEENLO, SEENLO
	VPBROADCASTD batch_limit(DI), V13
	LESS(SEENLO, V13, CX)
	ANDL         CX, AX

next:
	MOVW         AX, (R9)
	VPBROADCASTD batch_stride(DI), V12
	VPADDD       V12, MULT, MULT
	ADDQ         $2, R9
	ADDQ         $BYTES, R10
	ADDQ         $BYTES, R11
	DECQ         R8
	JNZ          block
	VZEROUPPER
	RET

DATA constants<>+0(SB)/4, $1
DATA constants<>+4(SB)/4, $32
DATA constants<>+8(SB)/4, $0x0f0f0f0f
DATA constants<>+12(SB)/4, $0x03030303
DATA constants<>+16(SB)/8, $0x0302020102010100 // the set bits of each nibble
DATA constants<>+24(SB)/8, $0x0403030203020201
GLOBL constants<>(SB), RODATA|NOPTR, $32
