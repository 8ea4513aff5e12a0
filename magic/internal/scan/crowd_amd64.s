//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// Finds the slot of key number i of the eight at SI. Finding all eight before placing any keeps the
// multiplier busy while the branches wait for their loads.
#define FIND(i, slot) \
	MOVQ  (entry__size*i)(SI), slot; \
	IMULQ DX, slot;                  \
	SHRXQ CX, slot, slot

// Places a key. R8 is the trial's first mark, and R9 this key's.
#define PLACE(slot, met, back) \
	CMPL crowd_marks(DI)(slot*4), R8; \
	JAE  met;                         \
back:                                     \
	MOVL R9, crowd_marks(DI)(slot*4); \
	INCL R9

// Two keys have met in a slot, which is harmless if they are of one class.
#define MEET(i, slot, met, back) \
met:                                              \
	MOVL crowd_marks(DI)(slot*4), DX;         \
	SUBL R8, DX;                              \
	SHLQ $4, DX;                              \
	ADDQ keys+8(FP), DX;                      \
	MOVQ entry_class(DX), DX;                 \
	CMPQ (entry__size*i+entry_class)(SI), DX; \
	JNE  clash;                               \
	MOVQ m+16(FP), DX;                        \
	JMP  back

// func crowdClashBMI2(c *crowd, keys *[crowdKeys]entry, m uint64) int
TEXT ·crowdClashBMI2(SB), NOSPLIT, $8-32
	MOVQ c+0(FP), DI
	MOVQ keys+8(FP), SI
	MOVQ m+16(FP), DX
	MOVQ crowd_shift(DI), CX
	MOVL crowd_mark(DI), R8
	MOVL R8, R9
	ADDL $const_crowdKeys, crowd_mark(DI)
	LEAQ (entry__size*const_crowdKeys)(SI), AX
	MOVQ AX, end-8(SP)

eight:
	FIND(0, AX)
	FIND(1, BX)
	FIND(2, R10)
	FIND(3, R11)
	FIND(4, R12)
	FIND(5, R13)
	FIND(6, R14)
	FIND(7, R15)
	PLACE(AX, met0, back0)
	PLACE(BX, met1, back1)
	PLACE(R10, met2, back2)
	PLACE(R11, met3, back3)
	PLACE(R12, met4, back4)
	PLACE(R13, met5, back5)
	PLACE(R14, met6, back6)
	PLACE(R15, met7, back7)
	ADDQ $(8*entry__size), SI
	CMPQ SI, end-8(SP)
	JB   eight
	MOVQ $-1, ret+24(FP)
	RET

	MEET(0, AX, met0, back0)
	MEET(1, BX, met1, back1)
	MEET(2, R10, met2, back2)
	MEET(3, R11, met3, back3)
	MEET(4, R12, met4, back4)
	MEET(5, R13, met5, back5)
	MEET(6, R14, met6, back6)
	MEET(7, R15, met7, back7)

clash:
	SUBL R8, R9
	MOVQ R9, ret+24(FP)
	RET
