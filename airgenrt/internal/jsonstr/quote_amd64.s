//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

#define LEFT       R8  // the bytes of s after this block; in the last, minus the padding
#define ALL_FAULTS R9
#define LEAST      Y13 // of the bytes written: a control byte has no short escape

// EXPAND appends the low 8 bytes of x, with a backslash before those that the low
// byte of BX marks, and shifts BX to its next byte.
#define EXPAND(x) \
	MOVBLZX BX, AX;                                   \
	ADDL    AX, AX;                                   \
	VPSHUFB vectorTables_expand(TABLES)(AX*8), x, X0; \
	VMOVDQU X0, (DST);                                \
	POPCNTL AX, AX;                                   \
	LEAQ    8(DST)(AX*1), DST;                        \
	SHRL    $8, BX

// func QuoteBlocks(dst *byte, s string) (n int)
TEXT ·QuoteBlocks(SB), NOSPLIT, $0-32
	MOVQ    dst+0(FP), DST
	MOVQ    s_base+8(FP), SRC
	MOVQ    s_len+16(FP), LEFT
	LEAQ    ·vectors(SB), TABLES
	XORL    WAS_UTF8, WAS_UTF8
	XORL    ESCAPED, ESCAPED
	XORL    ALL_FAULTS, ALL_FAULTS
	VPXOR   PREVIOUS, PREVIOUS, PREVIOUS
	VMOVDQU vectorTables_x02(TABLES), ALL_02
	VMOVDQU vectorTables_x21(TABLES), ALL_21
	VMOVDQU vectorTables_x5c(TABLES), ALL_5C
	VMOVDQA ALL_21, LEAST
	MOVB    $'"', (DST)
	INCQ    DST
	SUBQ    $32, LEFT
	JCC     whole

	// The last block has 0 to 31 bytes, so its padding also ends a character that is cut off.
last:
	CMPQ    LEFT, $-32
	CMOVQEQ TABLES, SRC
	MOVL    SRC, AX
	ANDL    $4095, AX
	CMPL    AX, $(4096-32)
	JHI     endOfPage
	VMOVDQU (SRC), BLOCK

pad:
	MOVQ      TABLES, AX
	SUBQ      LEFT, AX
	VMOVDQU   vectorTables_padding(AX), Y1
	VPBLENDVB Y1, ALL_21, BLOCK, BLOCK
	JMP       block

	// Read the 32 bytes that end with s instead, and shift them by way of dst.
endOfPage:
	VMOVDQU (SRC)(LEFT*1), BLOCK
	VMOVDQU BLOCK, (DST)
	MOVQ    DST, AX
	SUBQ    LEFT, AX
	VMOVDQU (AX), BLOCK
	JMP     pad

utf8:
	MOVL CX, WAS_UTF8
	LOAD_UTF8_TABLES
	CHECK_UTF8
	ORL  FAULTS, ALL_FAULTS
	JMP  checked
	PCALIGN $32

whole:
	VMOVDQU (SRC), BLOCK
	ADDQ    $32, SRC

	// As in unquote32, each job runs on for one block after it was last needed.
block:
	COMPARE
	VPOR      LOW, BACKSLASHES, Y3
	VPMOVMSKB Y3, BX
	VPMOVMSKB BLOCK, CX
	ANDNL     BX, CX, BX
	ORL       CX, WAS_UTF8
	JNE       utf8

checked:
	ORL     BX, ESCAPED
	JNE     escape
	VMOVDQU BLOCK, (DST)
	ADDQ    $32, DST
	JMP     next

escape:
	MOVL         BX, ESCAPED
	VPADDUSB     vectorTables_x70(TABLES), BLOCK, Y1
	VMOVDQU      vectorTables_toLetter(TABLES), Y2
	VPSHUFB      Y1, Y2, Y1
	VPADDB       Y1, BLOCK, BLOCK
	VPMINUB      BLOCK, LEAST, LEAST
	VPUNPCKLQDQ  ALL_5C, BLOCK, Y1
	VPUNPCKHQDQ  ALL_5C, BLOCK, Y2
	EXPAND(X1)
	EXPAND(X2)
	VEXTRACTI128 $1, Y1, X1
	VEXTRACTI128 $1, Y2, X2
	EXPAND(X1)
	EXPAND(X2)

next:
	SUBQ $32, LEFT
	JGE  whole
	CMPQ LEFT, $-32
	JGE  last

	LEAQ      33(DST)(LEFT*1), DST
	MOVB      $'"', -1(DST)
	SUBQ      dst+0(FP), DST
	VPADDB    vectorTables_x60(TABLES), LEAST, LEAST
	VPMOVMSKB LEAST, AX
	NOTL      AX
	ORL       ALL_FAULTS, AX
	MOVQ      $-1, AX
	CMOVQNE   AX, DST
	MOVQ      DST, n+24(FP)
	VZEROUPPER
	RET
