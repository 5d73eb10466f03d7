//go:build !purego

// The NEON kernels. They work as block.go describes, 16 bytes at a time, with TBL for the
// look-ups. TBL takes a whole byte as its index, so the low nibble is cut out first:
//
//	text     's' = 0x73   'w' = 0x77
//	nibble   3            7
//	pair     asFirst[3] + asSecond[7] = afterS + thenW

#include "textflag.h"

// Instructions that Go's assembler lacks, on 16 signed bytes. Operands are register numbers.
#define BIC(m, n, d)  WORD $(0x4e601c00 | (m)<<16 | (n)<<5 | (d))
#define SMAX(m, n, d) WORD $(0x4e206400 | (m)<<16 | (n)<<5 | (d))
#define SMIN(m, n, d) WORD $(0x4e206c00 | (m)<<16 | (n)<<5 | (d))
#define SMAXV(n, d)   WORD $(0x4e30a800 | (n)<<5 | (d))
#define SMINV(n, d)   WORD $(0x4e31a800 | (n)<<5 | (d))

#define TEXT_P    R0
#define OUT_P     R1
#define NIBBLE    V20
#define FIRST     V21 // the table for a pair's first byte
#define SECOND    V22 // and for its second
#define BEFORE    V23 // Its last byte is the entry of FIRST for the byte before the text in hand.

#define LOAD_TABLE(name, v) \
	MOVD $name(SB), R9 \
	VLD1 (R9), [v.B16]

// START loads the two tables, and moves past the first byte, which only starts a pair.
#define START(first, second) \
	VMOVI  $0x0f, NIBBLE.B16                  \
	LOAD_TABLE(first, FIRST)                  \
	LOAD_TABLE(second, SECOND)                \
	VLD1R.P 1(TEXT_P), [BEFORE.B16]           \
	VAND   NIBBLE.B16, BEFORE.B16, BEFORE.B16 \
	VTBL   BEFORE.B16, [FIRST.B16], BEFORE.B16

#define CANONICAL V24
#define PAIR_STEP V25
#define BAD_BYTES V27
#define ALL_STEPS V28
#define STEPS     V16
#define RS        V17
#define COUNTS    V18

// SUM_PAIRS checks the bytes of v and adds up the pairs that end with them.
// It takes the entries of FIRST for the vector before, and leaves those for v in next.
#define SUM_PAIRS(v, before, next) \
	VAND  NIBBLE.B16, v.B16, V4.B16            \
	VTBL  V4.B16, [CANONICAL.B16], V6.B16      \
	VTBL  V4.B16, [SECOND.B16], V5.B16         \
	VTBL  V4.B16, [FIRST.B16], next.B16        \
	VEOR  v.B16, V6.B16, V6.B16                \
	BIC(5, 6, 6)                               \
	VORR  V6.B16, BAD_BYTES.B16, BAD_BYTES.B16 \
	VEXT  $15, next.B16, before.B16, V6.B16    \
	VUSRA $4, V6.B16, COUNTS.B16               \
	VADD  V6.B16, V5.B16, V5.B16               \
	VAND  NIBBLE.B16, V5.B16, V5.B16           \
	VTBL  V5.B16, [PAIR_STEP.B16], V6.B16      \
	VADD  V6.B16, STEPS.B16, STEPS.B16         \
	VUSRA $4, V6.B16, RS.B16                   \
	VORR  V6.B16, ALL_STEPS.B16, ALL_STEPS.B16

// ADD_BYTES adds the sum of v's bytes to r.
#define ADD_BYTES(v, r) \
	VUADDLV v.B16, v   \
	VMOV    v.H[0], R9 \
	ADDW    R9, r

// func totalsNEON(text *byte, totals *Total, blocks int) (ok bool)
TEXT ·totalsNEON(SB), NOSPLIT, $0-25
	MOVD text+0(FP), TEXT_P
	MOVD totals+8(FP), OUT_P
	MOVD blocks+16(FP), R2
	START(·asFirst, ·asSecond)
	LOAD_TABLE(·canonical, CANONICAL)
	LOAD_TABLE(·pairStep, PAIR_STEP)
	VMOVI $0, BAD_BYTES.B16
	VMOVI $0, ALL_STEPS.B16
	LDPW  (OUT_P), (R4, R5) // the running q and r
	MOVWU 8(OUT_P), R6      // and moves

block:
	VMOVI $0, STEPS.B16
	VMOVI $0, RS.B16
	VMOVI $0, COUNTS.B16
	MOVD  $4, R3

quarter:
	VLD1.P 64(TEXT_P), [V0.B16, V1.B16, V2.B16, V3.B16]
	SUM_PAIRS(V0, BEFORE, V7)
	SUM_PAIRS(V1, V7, BEFORE)
	SUM_PAIRS(V2, BEFORE, V7)
	SUM_PAIRS(V3, V7, BEFORE)
	SUB    $1, R3
	CBNZ   R3, quarter

	// STEPS holds q + 16r, wrapped, and every step is 1 too much.
	VSHL $4, RS.B16, V4.B16
	VSUB V4.B16, STEPS.B16, STEPS.B16
	ADD_BYTES(STEPS, R4)
	ADD_BYTES(RS, R5)
	ADD_BYTES(COUNTS, R6)
	SUBW $256, R4
	SUBW $256, R5
	STPW.W (R4, R5), 16(OUT_P)
	MOVW R6, 8(OUT_P)
	SUB  $1, R2
	CBNZ R2, block

	// Only an invalid pair's step has the top bit set.
	VUSHR   $7, ALL_STEPS.B16, V4.B16
	VORR    BAD_BYTES.B16, V4.B16, V4.B16
	VUADDLV V4.B16, V4
	VMOV    V4.H[0], R9
	CMP     $0, R9
	CSET    EQ, R9
	MOVB    R9, ok+24(FP)
	RET

// SLOTS reads 32 bytes into the 16 move codes of V0: two neighbouring bytes start at most one move.
#define SLOTS \
	VLD2.P 32(TEXT_P), [V0.B16, V1.B16]    \
	VAND   NIBBLE.B16, V0.B16, V0.B16      \
	VAND   NIBBLE.B16, V1.B16, V1.B16      \
	VTBL   V0.B16, [FIRST.B16], V2.B16     \
	VTBL   V1.B16, [FIRST.B16], V3.B16     \
	VTBL   V0.B16, [SECOND.B16], V0.B16    \
	VTBL   V1.B16, [SECOND.B16], V1.B16    \
	VEXT   $15, V3.B16, BEFORE.B16, V4.B16 \
	VMOV   V3.B16, BEFORE.B16              \
	VADD   V4.B16, V0.B16, V0.B16          \
	VADD   V2.B16, V1.B16, V1.B16          \
	VADD   V1.B16, V0.B16, V0.B16

#define CODE_Q    V25
#define CODE_R    V26
#define ZERO      V27
#define AT_Q      V28
#define AT_R      V29

// POSITIONS sets v to a coordinate before each slot of V0, and advances at past the last.
#define POSITIONS(steps, at, v) \
	VTBL V0.B16, [steps.B16], V4.B16    \
	VEXT $15, V4.B16, ZERO.B16, V5.B16  \
	VADD V5.B16, V4.B16, v.B16          \
	VEXT $14, v.B16, ZERO.B16, V5.B16   \
	VADD V5.B16, v.B16, v.B16           \
	VEXT $12, v.B16, ZERO.B16, V5.B16   \
	VADD V5.B16, v.B16, v.B16           \
	VEXT $8, v.B16, ZERO.B16, V5.B16    \
	VADD V5.B16, v.B16, v.B16           \
	VADD at.B16, v.B16, v.B16           \
	VDUP v.B[15], at.B16                \
	VSUB V4.B16, v.B16, v.B16

// STORE_SIDES stores the greatest byte of register number high, and minus the least of low.
#define STORE_SIDES(high, low, offset) \
	SMAXV(high, 0)          \
	SMINV(low, 1)           \
	VMOV V0.B[0], R9        \
	VMOV V1.B[0], R10       \
	NEG  R10, R10           \
	MOVB R9, offset(OUT_P)  \
	MOVB R10, (offset+1)(OUT_P)

// func reachNEON(text *block, out *reach)
TEXT ·reachNEON(SB), NOSPLIT, $0-16
	MOVD text+0(FP), TEXT_P
	MOVD out+8(FP), OUT_P
	START(·firstCode, ·secondCode)
	LOAD_TABLE(·codeQ, CODE_Q)
	LOAD_TABLE(·codeR, CODE_R)
	VMOVI $0, ZERO.B16
	VMOVI $0, AT_Q.B16
	VMOVI $0, AT_R.B16

	// The highs and lows of q, r and q+r.
	VMOVI $0, V10.B16
	VMOVI $0, V11.B16
	VMOVI $0, V12.B16
	VMOVI $0, V13.B16
	VMOVI $0, V14.B16
	VMOVI $0, V15.B16
	MOVD  $8, R3

slots:
	SLOTS
	POSITIONS(CODE_Q, AT_Q, V1)
	POSITIONS(CODE_R, AT_R, V2)
	VADD V1.B16, V2.B16, V3.B16
	SMAX(1, 10, 10)
	SMIN(1, 11, 11)
	SMAX(2, 12, 12)
	SMIN(2, 13, 13)
	SMAX(3, 14, 14)
	SMIN(3, 15, 15)
	SUB  $1, R3
	CBNZ R3, slots

	STORE_SIDES(10, 11, 0)
	STORE_SIDES(12, 13, 2)
	STORE_SIDES(14, 15, 4)
	RET

#define CODE_MOVE V24
#define BITS      V25 // 1, 2, 4 … 128 in each half
#define SHUFFLES  R3

// STORE_MOVES appends the moves among the low eight slots of v, given their mask and number.
#define STORE_MOVES(v, mask, count) \
	FMOVD (SHUFFLES)(mask<<3), F4     \
	VTBL  V4.B8, [v.B16], V4.B8       \
	FMOVD F4, (OUT_P)                 \
	ADD   count, OUT_P

// SUM_HALF sets r to the sum of the bytes in one half of v. R4 holds a 1 in each byte.
#define SUM_HALF(v, half, r) \
	VMOV v.D[half], r \
	MUL  R4, r        \
	LSR  $56, r

// func movesNEON(text *byte, pairs int, moves *byte, shuffles *[256]uint64) (n int)
TEXT ·movesNEON(SB), NOSPLIT, $0-40
	MOVD text+0(FP), TEXT_P
	MOVD pairs+8(FP), R2
	MOVD moves+16(FP), OUT_P
	MOVD shuffles+24(FP), SHUFFLES
	START(·firstCode, ·secondCode)
	LOAD_TABLE(·codeMove, CODE_MOVE)
	MOVD $0x8040201008040201, R4
	VDUP R4, BITS.D2
	MOVD $0x0101010101010101, R4

slots:
	SLOTS
	VCMTST V0.B16, V0.B16, V1.B16
	VUSHR  $7, V1.B16, V2.B16
	VAND   BITS.B16, V1.B16, V1.B16
	VTBL   V0.B16, [CODE_MOVE.B16], V0.B16
	VEXT   $8, V0.B16, V0.B16, V3.B16
	SUM_HALF(V1, 0, R5)
	SUM_HALF(V2, 0, R6)
	STORE_MOVES(V0, R5, R6)
	SUM_HALF(V1, 1, R5)
	SUM_HALF(V2, 1, R6)
	STORE_MOVES(V3, R5, R6)
	SUB    $32, R2
	CBNZ   R2, slots

	MOVD moves+16(FP), R2
	SUB  R2, OUT_P
	MOVD OUT_P, n+32(FP)
	RET
