//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

// The frame of unquote32 starts with a copy of the last 32 bytes of src, and 64 zeros.
#define TAIL_SHIFT 96 // from the text to that copy, once SRC is in it

#define BACKSLASH_U $0x755c
#define BACKSLASH_B $0x625c
#define ODD_BITS    $~0x55555555

#define CLASSIFY \
	VMOVDQU (SRC), BLOCK; \
	COMPARE

// SQUEEZE writes at CX those bytes of one half of x, 0 or 1, that the byte register r marks.
#define SQUEEZE(x, half, r) \
	MOVBLZX r, DX;                                                 \
	VPSHUFB (vectorTables_squeeze+half*256*8)(TABLES)(DX*8), x, X4; \
	VMOVQ   X4, (CX)

#define PASS_SQUEEZED ADDQ vectorTables_count(TABLES)(DX*8), CX

#define ALL_ONES (vectorTables_padding+const_blockSize)(TABLES)

#define HEX_DIGIT(at, r) \
	MOVBLZX (at)(SRC), r; \
	MOVBLSX vectorTables_hex(TABLES)(r*1), r

#define HEX_NEXT(at, r) \
	HEX_DIGIT(at, DX); \
	SHLL $4, r;        \
	ORL  DX, r

// HEX4 sets r to the value of four hexadecimal digits, or makes it negative.
#define HEX4(at, r) \
	HEX_DIGIT(at, r);  \
	HEX_NEXT(at+1, r); \
	HEX_NEXT(at+2, r); \
	HEX_NEXT(at+3, r)

// PEEL moves the low 6 bits of AX to the front of the UTF-8 bytes in BX.
#define PEEL \
	MOVL AX, DX;    \
	ANDL $0x3f, DX; \
	SHRL $6, AX;    \
	ORL  DX, BX;    \
	SHLL $8, BX

// unquote32 takes 32 bytes a step with AVX2, and looks one byte further. It has four loops: plain for ASCII without
// escapes, multibyte for runs of UTF-8, mixed for that and short escapes, and unicode for runs of \uXXXX.
//
// func unquote32()
TEXT ·unquote32(SB), NOSPLIT, $104-0
	MOVQ    $0, TAIL_SHIFT(SP)
	MOVL    $3, CREDIT
	LEAQ    ·vectors(SB), TABLES
	XORL    WAS_UTF8, WAS_UTF8
	XORL    ESCAPED, ESCAPED
	XORL    FAULTS, FAULTS
	VPXOR   PREVIOUS, PREVIOUS, PREVIOUS
	LOAD_UTF8_TABLES
	VMOVDQU vectorTables_x1f(TABLES), ALL_1F
	VMOVDQU vectorTables_letters(TABLES), LETTERS
	VMOVDQU vectorTables_meanings(TABLES), MEANINGS
	JMP     afterEscapes

plain:
	CMPQ SRC, LAST
	JHI  tail

plainBlock:
	CLASSIFY
	AIM
	VMOVDQU   BLOCK, OUT
	VPOR      LOW, BACKSLASHES, Y3
	VPMOVMSKB Y3, STOPS
	TESTL     STOPS, STOPS
	JNE       plainStop
	ADDQ      $32, SRC
	ADDQ      $32, N
	LEAQ      -64(LAST), DX
	CMPQ      LAST, $-1
	JEQ       plainBlock
	CMPQ      SRC, DX
	JHI       plain
	PCALIGN   $32

	// After one plain block, more are likely. They go two at a time.
plainPair:
	VMOVDQU    32(SRC), BLOCK
	COMPARE
	AIM
	PREFETCH
	PREFETCHT0 1024(SRC)
	VMOVDQU    BLOCK, 32(DST)(CX*1)
	VPOR       LOW, BACKSLASHES, Y5
	CLASSIFY
	VMOVDQU    BLOCK, OUT
	VPOR       LOW, BACKSLASHES, Y3
	VPOR       Y3, Y5, Y1
	VPMOVMSKB  Y1, STOPS
	TESTL      STOPS, STOPS
	JNE        pairStop
	ADDQ       $64, SRC
	ADDQ       $64, N
	PCALIGN    $32
	CMPQ       SRC, DX
	JLS        plainPair
	JMP        plain

	// An escape so far from the last, as between paragraphs, is not worth changing loops for.
pairStop:
	VPMOVMSKB Y3, AX
	VPMOVMSKB Y5, BX
	SHLQ      $32, BX
	ORQ       BX, AX
	TZCNTQ    AX, AX
	ADDQ      AX, SRC
	ADDQ      AX, N
	CMPB      (SRC), $'\\'
	JNE       plainBlock

loneEscape:
	MOVBLZX 1(SRC), AX
	MOVBLZX vectorTables_escapes(TABLES)(AX*1), AX
	TESTL   AX, AX
	JEQ     plainBlock
	AIM
	MOVB    AX, OUT
	ADDQ    $2, SRC
	INCQ    N
	CMPQ    SRC, DX
	JHI     plain
	CMPB    (SRC), $'\\'
	JEQ     loneEscape
	JMP     plainBlock

plainStop:
	TZCNTL  STOPS, AX
	MOVWLZX (SRC)(AX*1), BX
	CMPB    BX, $'"'
	JNE     plainGoesOn
	ADDQ    AX, SRC
	ADDQ    AX, N

	SUBQ TAIL_SHIFT(SP), SRC
	RET

plainGoesOn:
	CMPL BX, BACKSLASH_U
	JNE  enterMixed
	ADDQ AX, SRC
	ADDQ AX, N
	JMP  unicode

enterMixed:
	VPXOR   PREVIOUS, PREVIOUS, PREVIOUS
	PCALIGN $32

	// Each of the two jobs below runs on for one block after it was last needed.
	// That finishes what crosses the boundary, and keeps the branches predictable.
mixedBlock:
	VPMOVMSKB BLOCK, CX
	VPMOVMSKB LOW, STOPS
	VPMOVMSKB BACKSLASHES, BX
	XORL      FAULTS, FAULTS
	ORL       CX, WAS_UTF8
	JEQ       escapes
	MOVL      CX, WAS_UTF8
	XORL      CX, STOPS
	CHECK_UTF8
	ORL       FAULTS, STOPS

escapes:
	MOVQ    ESCAPED, CX
	ORQ     BX, CX
	JNE     unescape
	AIM
	PREFETCH
	VMOVDQU BLOCK, OUT
	TESTL   STOPS, STOPS
	JNE     stop
	ADDQ    $32, SRC
	ADDQ    $32, N
	TESTL   WAS_UTF8, WAS_UTF8
	JEQ     plain
	POPCNTL WAS_UTF8, AX
	CMPL    AX, $8
	JCS     mixed
	CMPQ    LAST, $-1
	JEQ     mixed
	CMPQ    SRC, LAST
	JHI     leaveMultibyte
	PCALIGN $32

	// Text that is largely not ASCII gets a loop with nothing else to do. It leaves any block with more to mixedBlock.
multibyte:
	VMOVDQU   (SRC), BLOCK
	VMOVDQU   -1(SRC), Y1
	UTF8_PAIRS
	VPAVGB    -2(SRC), ALL_1F, Y3
	VPAVGB    -3(SRC), ALL_0F, Y4
	VPOR      Y4, Y3, Y3
	VPAND     vectorTables_x80(TABLES), Y3, Y3
	VPXOR     Y3, Y1, Y5
	VPXOR     ALL_02, BLOCK, Y1
	VPSUBUSB  Y1, ALL_21, Y1
	VPCMPEQB  ALL_5C, BLOCK, Y2
	VPOR      Y1, Y2, Y1
	VPOR      Y1, Y5, Y1
	VPTEST    Y1, Y1
	JNE       leaveMultibyte
	AIM
	PREFETCH
	VMOVDQU   BLOCK, OUT
	ADDQ      $32, SRC
	ADDQ      $32, N
	CMPQ      SRC, LAST
	JLS       multibyte

leaveMultibyte:
	VMOVDQU -32(SRC), PREVIOUS

mixed:
	CMPQ SRC, LAST
	JHI  tail
	CLASSIFY
	JMP  mixedBlock

	PCALIGN $32

unescape:
	SHRQ $32, ESCAPED
	BACKSLASHES_THAT_ESCAPE(ODD_BITS)

	// Put in each backslash's place what it and the next byte stand for.
	VMOVDQU   1(SRC), Y1
	VPMAXUB   vectorTables_x23(TABLES), Y1, Y3
	VPSHUFB   Y3, LETTERS, Y4
	VPSHUFB   Y3, MEANINGS, Y3
	VPCMPEQB  Y4, Y1, Y1
	VPBLENDVB BACKSLASHES, Y3, BLOCK, Y3
	VPMOVMSKB Y1, CX
	ANDNL     BX, CX, CX
	ANDNL     ALL_ONES, ESCAPED, BX
	ANDL      BX, STOPS
	ORL       CX, STOPS

	// Write all but the escaped letters.
	AIM
	PREFETCH
	ADDQ         DST, CX
	SQUEEZE(X3, 0, BL)
	PASS_SQUEEZED
	SQUEEZE(X3, 1, BH)
	PASS_SQUEEZED
	VEXTRACTI128 $1, Y3, X3
	SHRL         $16, BX
	SQUEEZE(X3, 0, BL)
	PASS_SQUEEZED
	SQUEEZE(X3, 1, BH)
	TESTL        STOPS, STOPS
	JNE          stop
	POPCNTL      ESCAPED, BX
	ADDQ         $32, SRC
	SUBQ         BX, N
	ADDQ         BX, CREDIT
	ADDQ         $32, N

afterEscapes:
	CMPQ         SRC, LAST
	JHI          tail
	CLASSIFY
	VPMOVMSKB    BLOCK, CX
	VPMOVMSKB    LOW, STOPS
	VPMOVMSKB    BACKSLASHES, BX
	ADDQ         WAS_UTF8, CX // unlike ORL, it fuses with the jump
	JNE          mixedBlock

	// Where escapes are dense, it costs less to treat every block alike than to guess which have none.
	PCALIGN $32
	DECQ CREDIT
	JGE  unescape
	XORL CREDIT, CREDIT
	JMP  mixedBlock

	PCALIGN $32

	// All bytes before the first stop were written, but for the escaped letters.
stop:
	TZCNTL  STOPS, AX
	BTL     AX, FAULTS
	JCS     invalid
	BZHIL   AX, ESCAPED, BX
	POPCNTL BX, BX
	ADDQ    AX, SRC
	ADDQ    AX, N
	SUBQ    BX, N
	CMPB    (SRC), $'"'
	JNE     rareEscape
	SUBQ    TAIL_SHIFT(SP), SRC
	RET

rareEscape:
	XORL    WAS_UTF8, WAS_UTF8
	XORL    ESCAPED, ESCAPED
	CMPW    (SRC), BACKSLASH_U
	JEQ     unicode
	CMPW    (SRC), BACKSLASH_B
	JNE     invalid
	AIM
	MOVB    $8, OUT
	ADDQ    $2, SRC
	INCQ    N
	JMP     plain

unicode:
	CMPQ    SRC, LAST
	JHI     tail
	MOVWLZX (SRC), AX
	CMPL    AX, BACKSLASH_U
	JNE     plainBlock
	HEX4(2, AX)
	JMI     invalid
	ADDQ    $6, SRC
	AIM
	XORL    BX, BX
	CMPL    AX, $0x800
	JCS     belowThreeBytes
	LEAL    -0xd800(AX), DX
	CMPL    DX, $0x800
	JCS     surrogate
	PEEL
	PEEL
	LEAL    0x8080e0(AX)(BX*1), AX
	MOVL    AX, OUT
	ADDQ    $3, N
	JMP     unicode

belowThreeBytes:
	CMPL AX, $0x80
	JCS  oneByte
	PEEL
	LEAL 0x80c0(AX)(BX*1), AX
	MOVW AX, OUT
	ADDQ $2, N
	JMP  unicode

oneByte:
	MOVB AX, OUT
	INCQ N
	JMP  unicode

surrogate:
	CMPL AX, $0xdc00
	JCC  invalid
	CMPW (SRC), BACKSLASH_U
	JNE  invalid
	HEX4(2, R15)
	SUBL $0xdc00, R15
	CMPL R15, $0x400
	JCC  invalid
	SHLL $10, AX
	LEAL (0x10000-(0xd800<<10))(AX)(R15*1), AX
	PEEL
	PEEL
	PEEL
	ORL  BX, AX
	ORL  $0x808080f0, AX
	MOVL AX, OUT
	ADDQ $6, SRC
	ADDQ $4, N
	JMP  unicode

	// At most 32 bytes are left. Go on in a copy of them that is followed by
	// zeros, which end an unclosed string as any control byte does.
tail:
	VMOVDQU 1(LAST), Y0
	VPXOR   Y1, Y1, Y1
	VMOVDQU Y0, (SP)
	VMOVDQU Y1, 32(SP)
	VMOVDQU Y1, 64(SP)
	LEAQ    -1(SP), AX
	SUBQ    LAST, AX
	ADDQ    AX, SRC
	MOVQ    AX, TAIL_SHIFT(SP)
	MOVQ    $-1, LAST
	MOVQ    ESCAPED, CX
	ORQ     WAS_UTF8, CX
	JEQ     plainBlock
	JMP     mixed

invalid:
	MOVQ $-1, N
	RET
