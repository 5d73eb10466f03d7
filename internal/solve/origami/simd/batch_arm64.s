//go:build !purego

// The NEON kernels. They work as batch.go describes. NEON cannot make a bit mask of
// a comparison, so each byte keeps its own bit, and pairwise additions pack them:
//
//	text       6   ,   1   0   \n
//	is comma   0   ff  0   0   0
//	weights    1   2   4   8   16     sum: 0b00010

#include "textflag.h"

// Instructions that Go's assembler lacks. Operands are register numbers.
#define CMHI_B(m, n, d) WORD $(0x6e203400 | (m)<<16 | (n)<<5 | (d)) // d = n > m, unsigned
#define MLA_B(m, n, d)  WORD $(0x4e209400 | (m)<<16 | (n)<<5 | (d)) // d += n * m
#define MLA_H(m, n, d)  WORD $(0x4e609400 | (m)<<16 | (n)<<5 | (d))
#define MLA_S(m, n, d)  WORD $(0x4ea09400 | (m)<<16 | (n)<<5 | (d))
#define SMIN_S(m, n, d) WORD $(0x4ea06c00 | (m)<<16 | (n)<<5 | (d))
#define UMAXV_S(n, d)   WORD $(0x6eb0a800 | (n)<<5 | (d))

#define OUT_P     R0
#define ROOM      R1
#define TEXT_P    R2
#define LAST_P    R3
#define FILLED    R4
#define NON_DIGIT R5
#define COMMAS    R6
#define LFS       R7
#define CRS       R8
#define BAD       R9
#define ENDS      R10
#define SPARE     R11 // bytes of the window after its last line
#define WEIGHTS   V20

// PACK turns the comparisons in V4 to V7 into a mask.
#define PACK(mask) \
	VAND  WEIGHTS.B16, V4.B16, V4.B16 \
	VAND  WEIGHTS.B16, V5.B16, V5.B16 \
	VAND  WEIGHTS.B16, V6.B16, V6.B16 \
	VAND  WEIGHTS.B16, V7.B16, V7.B16 \
	VADDP V5.B16, V4.B16, V4.B16      \
	VADDP V7.B16, V6.B16, V6.B16      \
	VADDP V6.B16, V4.B16, V4.B16      \
	VADDP V4.B16, V4.B16, V4.B16      \
	VMOV  V4.D[0], mask

// EACH applies an instruction to the window in V0 to V3, giving V4 to V7.
#define EACH(op, v) \
	op v.B16, V0.B16, V4.B16 \
	op v.B16, V1.B16, V5.B16 \
	op v.B16, V2.B16, V6.B16 \
	op v.B16, V3.B16, V7.B16

// COPY_NUMBER loads the eight bytes before the highest bit of ENDS, and clears the bit.
// R13 is eight bytes before the window, and R14 the top bit.
#define COPY_NUMBER(r) \
	CLZ  ENDS, R12     \
	MOVD (R13)(R12), r \
	LSR  R12, R14, R12 \
	BIC  R12, ENDS

#define COPY_DOT \
	COPY_NUMBER(R19) \
	COPY_NUMBER(R20) \
	STP.P (R19, R20), 16(R15)

// func gatherNEON(out *uint64, room int, text []byte) (dots, used int)
TEXT ·gatherNEON(SB), NOSPLIT, $0-56
	MOVD  out+0(FP), OUT_P
	MOVD  room+8(FP), ROOM
	MOVD  text_base+16(FP), TEXT_P
	MOVD  text_len+24(FP), LAST_P
	ADD   TEXT_P, LAST_P
	SUB   $64, LAST_P
	SUB   $16, ROOM
	MOVD  ZR, FILLED
	MOVD  $0x8040201008040201, R12
	VDUP  R12, WEIGHTS.D2
	MOVD  $(1<<63), R14
	VMOVI $0x2c, V21.B16 // comma
	VMOVI $0x0a, V22.B16 // LF
	VMOVI $0x0d, V23.B16 // CR
	VMOVI $0x30, V24.B16 // '0'
	VMOVI $9, V25.B16

window:
	CMP  LAST_P, TEXT_P
	BGT  done
	CMP  ROOM, FILLED
	BGT  done
	VLD1 (TEXT_P), [V0.B16, V1.B16, V2.B16, V3.B16]
	EACH(VCMEQ, V22)
	PACK(LFS)
	EACH(VCMEQ, V21)
	PACK(COMMAS)
	EACH(VCMEQ, V23)
	PACK(CRS)
	EACH(VSUB, V24)
	CMHI_B(25, 4, 4)
	CMHI_B(25, 5, 5)
	CMHI_B(25, 6, 6)
	CMHI_B(25, 7, 7)
	PACK(NON_DIGIT)
	CBZ  LFS, done
	CLZ  LFS, SPARE

	// Only digits, commas, LF, and CR before LF.
	AND LFS>>1, CRS
	ORR COMMAS, LFS, R13
	ORR CRS, R13, BAD
	EOR NON_DIGIT, BAD

	// Commas and LFs take turns: only then does each LF pay the borrow of one comma.
	SUB COMMAS, LFS, R12
	AND R13, R12
	EOR COMMAS, R12
	ORR R12, BAD

	// No number is empty.
	BIC CRS<<1, NON_DIGIT, ENDS
	LSL $1, NON_DIGIT, R12
	ORR $1, R12
	AND ENDS, R12
	ORR R12, BAD

	// None has more than 8 digits.
	ORR  NON_DIGIT>>1, NON_DIGIT, R12
	ORR  R12>>2, R12
	ORR  R12>>4, R12
	ORR  NON_DIGIT>>8, R12
	ORN  R12, BAD, BAD
	LSL  SPARE, BAD
	CBNZ BAD, done

	// Copy more numbers than there may be, which is cheaper than a mispredicted branch.
	LSL  SPARE, ENDS
	LSR  SPARE, ENDS
	RBIT ENDS, ENDS
	SUB  $8, TEXT_P, R13
	ADD  FILLED<<4, OUT_P, R15

copy:
	COPY_DOT
	COPY_DOT
	COPY_DOT
	COPY_DOT
	CBNZ ENDS, copy

	FMOVD   LFS, F4
	VCNT    V4.B8, V4.B8
	VUADDLV V4.B8, V4
	VMOV    V4.H[0], R12
	ADD     R12, FILLED
	ADD     $64, TEXT_P
	SUB     SPARE, TEXT_P
	B       window

done:
	MOVD text_base+16(FP), R12
	SUB  R12, TEXT_P
	MOVD FILLED, dots+40(FP)
	MOVD TEXT_P, used+48(FP)
	RET

#define DIGIT_BIT V20
#define ALL_ONES  V21
#define NIBBLE    V22

// DIGITS leaves in each half of v a number's digits, the last first, and zeros after them.
// Of the bytes allowed only digits have bit 4. Taking 1 from the others' flags sets all bits below the first.
#define DIGITS(v) \
	VREV64 v.B16, v.B16                  \
	VCMTST DIGIT_BIT.B16, v.B16, V4.B16  \
	VAND   V4.B16, v.B16, v.B16          \
	VEOR   ALL_ONES.B16, V4.B16, V4.B16  \
	VAND   DIGIT_BIT.B16, V4.B16, V4.B16 \
	VADD   ALL_ONES.D2, V4.D2, V4.D2     \
	VAND   V4.B16, v.B16, v.B16          \
	VAND   NIBBLE.B16, v.B16, v.B16

// func convertNEON(out *paper.Dot, numbers *uint64, dots int)
TEXT ·convertNEON(SB), NOSPLIT, $0-24
	MOVD  out+0(FP), OUT_P
	MOVD  numbers+8(FP), R1
	MOVD  dots+16(FP), R2
	VMOVI $0x10, DIGIT_BIT.B16
	VMOVI $0xff, ALL_ONES.B16
	VMOVI $0x0f, NIBBLE.B16
	VMOVI $10, V23.B16

	// An element low + 256*high becomes low + 100*high by adding high*(100 - 256).
	MOVD $(100-256), R3
	VDUP R3, V24.H8
	MOVD $(10000-65536), R3
	VDUP R3, V25.S4

twoDots:
	VLD1.P 32(R1), [V0.B16, V1.B16]
	DIGITS(V0)
	DIGITS(V1)
	VUZP1  V1.B16, V0.B16, V2.B16
	VUZP2  V1.B16, V0.B16, V3.B16
	MLA_B(23, 3, 2)
	VUSHR  $8, V2.H8, V3.H8
	MLA_H(24, 3, 2)
	VUSHR  $16, V2.S4, V3.S4
	MLA_S(25, 3, 2)
	VST1.P [V2.S4], 16(OUT_P)
	SUBS   $2, R2
	BGT    twoDots
	RET

#define LEFT  V20
#define TOP   V21
#define FAR_X V23
#define FAR_Y V24

// FOLD sets v, whose number is n, to 2*min(v, V16) - v.
#define FOLD(n, v) \
	SMIN_S(16, n, 17)           \
	VADD V17.S4, V17.S4, V17.S4 \
	VSUB v.S4, V17.S4, v.S4

// STORE writes four dots, and their cells as row*width + column from the box's corner.
#define STORE(x, y) \
	VST2.P [x.S4, y.S4], 32(R0)       \
	VSUB   LEFT.S4, x.S4, V16.S4      \
	VSUB   TOP.S4, y.S4, V17.S4       \
	VUMAX  V16.S4, FAR_X.S4, FAR_X.S4 \
	VUMAX  V17.S4, FAR_Y.S4, FAR_Y.S4 \
	MLA_S(22, 17, 16)                 \
	VST1.P [V16.S4], 16(R1)

// func placeNEON(dots *paper.Dot, cells *uint32, n int, xs, ys []int32, box *Box) (farX, farY uint32)
TEXT ·placeNEON(SB), NOSPLIT, $0-88
	MOVD  dots+0(FP), R0
	MOVD  cells+8(FP), R1
	MOVD  n+16(FP), R2
	MOVD  box+72(FP), R3
	VLD3R (R3), [LEFT.S4, TOP.S4, V22.S4] // and the width
	VMOVI $0, FAR_X.B16
	VMOVI $0, FAR_Y.B16

sixteenDots:
	MOVD   R0, R3
	VLD2.P 32(R3), [V0.S4, V1.S4]
	VLD2.P 32(R3), [V2.S4, V3.S4]
	VLD2.P 32(R3), [V4.S4, V5.S4]
	VLD2   (R3), [V6.S4, V7.S4]
	MOVD   xs_base+24(FP), R3
	MOVD   xs_len+32(FP), R4
	CBZ    R4, xsFolded

foldXs:
	VLD1R.P 4(R3), [V16.S4]
	FOLD(0, V0)
	FOLD(2, V2)
	FOLD(4, V4)
	FOLD(6, V6)
	SUB     $1, R4
	CBNZ    R4, foldXs

xsFolded:
	MOVD ys_base+48(FP), R3
	MOVD ys_len+56(FP), R4
	CBZ  R4, ysFolded

foldYs:
	VLD1R.P 4(R3), [V16.S4]
	FOLD(1, V1)
	FOLD(3, V3)
	FOLD(5, V5)
	FOLD(7, V7)
	SUB     $1, R4
	CBNZ    R4, foldYs

ysFolded:
	STORE(V0, V1)
	STORE(V2, V3)
	STORE(V4, V5)
	STORE(V6, V7)
	SUBS $16, R2
	BGT  sixteenDots

	UMAXV_S(23, 0)
	UMAXV_S(24, 1)
	FMOVS F0, farX+80(FP)
	FMOVS F1, farY+84(FP)
	RET
