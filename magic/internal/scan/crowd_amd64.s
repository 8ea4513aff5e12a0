//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Places key number i of the four at SI. R8 is the trial's first mark, and R9 this key's.
#define PLACE(i, met, back) \
	MOVQ  (entry__size*i)(SI), AX;   \
	IMULQ DX, AX;                    \
	SHRXQ CX, AX, AX;                \
	CMPL  crowd_marks(DI)(AX*4), R8; \
	JAE   met;                       \
back:                                    \
	MOVL  R9, crowd_marks(DI)(AX*4); \
	INCL  R9

// Two keys have met in slot AX, which is harmless if they are of one class.
#define MEET(i, met, back) \
met:                                            \
	MOVL crowd_marks(DI)(AX*4), BX;         \
	SUBL R8, BX;                            \
	ADDL BX, BX;                            \
	MOVQ entry_class(R10)(BX*8), BX;        \
	CMPQ (entry__size*i+entry_class)(SI), BX; \
	JEQ  back;                              \
	JMP  clash

// func crowdClashBMI2(c *crowd, keys *[crowdKeys]entry, m uint64) int
TEXT ·crowdClashBMI2(SB), NOSPLIT, $0-32
	MOVQ c+0(FP), DI
	MOVQ keys+8(FP), R10
	MOVQ m+16(FP), DX
	MOVQ crowd_shift(DI), CX
	MOVL crowd_mark(DI), R8
	MOVL R8, R9
	ADDL $const_crowdKeys, crowd_mark(DI)
	MOVQ R10, SI
	LEAQ (entry__size*const_crowdKeys)(SI), R11

four:
	PLACE(0, met0, back0)
	PLACE(1, met1, back1)
	PLACE(2, met2, back2)
	PLACE(3, met3, back3)
	ADDQ $(4*entry__size), SI
	CMPQ SI, R11
	JB   four
	MOVQ $-1, ret+24(FP)
	RET

	MEET(0, met0, back0)
	MEET(1, met1, back1)
	MEET(2, met2, back2)
	MEET(3, met3, back3)

clash:
	SUBL R8, R9
	MOVQ R9, ret+24(FP)
	RET
