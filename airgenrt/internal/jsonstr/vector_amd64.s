//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// unquote takes 32 bytes a step and looks one byte further. It has four
// loops: plain for ASCII without escapes, multibyte for runs of UTF-8, mixed for
// that and short escapes, and unicode for runs of \uXXXX. Bit k of a mask stands
// for byte k of a block.
//
// PCALIGN also keeps hot jumps off 32-byte boundaries, where Skylake's cache of
// decoded instructions drops them. The compiler does so for Go code.

#define SRC       SI  // the next byte to read
#define LAST      R8  // the last SRC with 33 bytes left; all ones in the tail
#define CREDIT    R11 // escapes that came, less the blocks that were unescaped
#define DST       DI
#define N         R10 // how many bytes are decoded
#define DISCARD   R9
#define TABLES    R14
#define WAS_UTF8  R12 // the previous block's non-ASCII bytes
#define ESCAPED   R13 // the previous block's escaped letters; bit 32 is in this block
#define STOPS     AX  // the bytes that a block cannot handle
#define FAULTS    R15 // those of them where UTF-8 breaks

#define BLOCK       Y0
#define LOW         Y1 // the quotes, control bytes and non-ASCII bytes
#define BACKSLASHES Y2
#define PREVIOUS    Y5
#define ALL_02      Y6
#define ALL_21      Y7
#define ALL_5C      Y8
#define ALL_0F      Y9
#define FIRST_HIGH  Y10
#define FIRST_LOW   Y11
#define SECOND_HIGH Y12
#define LETTERS     Y13
#define MEANINGS    Y14
#define ALL_1F      Y15

// The frame of unquote starts with a copy of the last 32 bytes of src, and 64 zeros.
#define TAIL_SHIFT 96 // from the text to that copy, once SRC is in it

#define BACKSLASH_U $0x755c
#define BACKSLASH_B $0x625c

// COMPARE finds the special bytes of a block. Flipping bit 1 puts the quote just
// above the control bytes, and the signed comparison takes in all that is not ASCII.
#define COMPARE \
	VPXOR    ALL_02, BLOCK, LOW; \
	VPCMPGTB LOW, ALL_21, LOW;   \
	VPCMPEQB ALL_5C, BLOCK, BACKSLASHES

#define CLASSIFY \
	VMOVDQU (SRC), BLOCK; \
	COMPARE

#define LOAD_UTF8_TABLES \
	VMOVDQU vectorTables_x0f(TABLES), ALL_0F;             \
	VMOVDQU vectorTables_firstHigh(TABLES), FIRST_HIGH;   \
	VMOVDQU vectorTables_firstLow(TABLES), FIRST_LOW;     \
	VMOVDQU vectorTables_secondHigh(TABLES), SECOND_HIGH

// UTF8_PAIRS looks up the faults that each byte of BLOCK has in common with the one before
// it, which is in Y1, and leaves them there.
#define UTF8_PAIRS \
	VPSRLW     $4, Y1, Y3;                       \
	VPSRLW     $4, BLOCK, Y4;                    \
	VPAND      ALL_0F, Y1, Y1;                   \
	VPAND      ALL_0F, Y3, Y3;                   \
	VPAND      ALL_0F, Y4, Y4;                   \
	VPSHUFB    Y1, FIRST_LOW, Y1;                \
	VPSHUFB    Y3, FIRST_HIGH, Y3;               \
	VPSHUFB    Y4, SECOND_HIGH, Y4;              \
	VPAND      Y3, Y1, Y1;                       \
	VPAND      Y4, Y1, Y1

// CHECK_UTF8 sets FAULTS, and overwrites LOW. Two continuations, bit 7, must come exactly
// where the byte two back is E0 or more, or the byte three back is F0 or more.
#define CHECK_UTF8 \
	VPERM2I128 $0x21, BLOCK, PREVIOUS, PREVIOUS; \
	VPALIGNR   $15, PREVIOUS, BLOCK, Y1;         \
	UTF8_PAIRS;                                  \
	VPALIGNR   $14, PREVIOUS, BLOCK, Y3;         \
	VPALIGNR   $13, PREVIOUS, BLOCK, Y4;         \
	VPSUBUSB   vectorTables_x60(TABLES), Y3, Y3; \
	VPSUBUSB   vectorTables_x70(TABLES), Y4, Y4; \
	VPOR       Y4, Y3, Y3;                       \
	VPAND      vectorTables_x80(TABLES), Y3, Y3; \
	VPCMPEQB   Y3, Y1, Y1;                       \
	VPMOVMSKB  Y1, FAULTS;                       \
	NOTL       FAULTS;                           \
	VMOVDQA    BLOCK, PREVIOUS

// OUT addresses the next byte to write, once AIM has run.
#define AIM ANDNQ N, DISCARD, CX
#define OUT (DST)(CX*1)

// A new allocation is seldom in the cache, so PREFETCH asks for it ahead of the writes.
#define PREFETCH PREFETCHT0 4096(DST)(CX*1)

// SQUEEZE appends at CX those bytes of one half of x, 0 or 1, that the byte register r marks.
#define SQUEEZE(x, half, r) \
	MOVBLZX r, DX;                                                 \
	VPSHUFB (vectorTables_squeeze+half*256*8)(TABLES)(DX*8), x, X4; \
	VMOVQ   X4, (CX);                                              \
	ADDQ    vectorTables_count(TABLES)(DX*8), CX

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

#define CURSOR R13 // not R15, which a plugin needs to reach any global
#define END    R8 // the length of the text
#define POS    R9 // where the cursor goes, if the string is empty

#define LOAD_BASICS \
	VMOVDQU ·vectors+vectorTables_x02(SB), ALL_02; \
	VMOVDQU ·vectors+vectorTables_x21(SB), ALL_21; \
	VMOVDQU ·vectors+vectorTables_x5c(SB), ALL_5C

// PLAIN_BYTES reads the 64 bytes after the first N of the string whose opening quote is at SRC, and adds to N those
// that are plain. It sets the carry if all were. It jumps to otherwise instead of touching a page that may not exist.
#define PLAIN_BYTES(otherwise) \
	LEAL      64(SRC)(N*1), AX;      \
	TESTL     $0xfc0, AX;            \
	JEQ       otherwise;             \
	VMOVDQU   33(SRC)(N*1), BLOCK;   \
	COMPARE;                         \
	VPOR      LOW, BACKSLASHES, Y3;  \
	VPMOVMSKB Y3, BX;                \
	VMOVDQA   BLOCK, Y4;             \
	VMOVDQU   1(SRC)(N*1), BLOCK;    \
	COMPARE;                         \
	VPOR      LOW, BACKSLASHES, Y3;  \
	VPMOVMSKB Y3, AX;                \
	SHLQ      $32, BX;               \
	ORQ       BX, AX

// PREFETCH_NEXT asks for the text that comes next, and for memory that a later call is likely to be given.
#define PREFETCH_NEXT \
	PREFETCHT0 192(SRC); \
	PREFETCHT0 2048(DST)

// CHECK_PLAIN sets AX to the end of the string of N plain bytes, or jumps to otherwise if no quote closes it there.
#define CHECK_PLAIN(otherwise, least, most) \
	LEAQ (POS)(N*1), AX;     \
	CMPQ AX, END;            \
	JHI  unusual;            \
	CMPB 1(SRC)(N*1), $'"';  \
	JNE  otherwise;          \
	CMPQ N, least;           \
	JLT  unusual;            \
	PCALIGN $8;              \
	CMPQ N, most;            \
	JGT  unusual

// DELIVER returns the N bytes at DST, and moves the cursor to AX.
#define DELIVER(data, length) \
	MOVQ AX, Cursor_Pos(CURSOR); \
	MOVQ DST, data;              \
	MOVQ N, length;              \
	VZEROUPPER;                  \
	RET

// func Text(c *Cursor, least, most int) string
TEXT ·Text(SB), NOSPLIT|NOFRAME, $0-40
	MOVQ  c+0(FP), CURSOR
	MOVQ  Cursor_Pos(CURSOR), POS
	MOVQ  Cursor_Src(CURSOR), SRC
	MOVQ  (Cursor_Src+8)(CURSOR), END
	MOVQ  Cursor_arena(CURSOR), DST
	CMPQ  POS, END
	JCC   any
	ADDQ  POS, SRC
	ADDQ  $2, POS
	CMPB  (SRC), $'"'
	JNE   any
	CMPB  ·HasVectors(SB), $0
	JEQ   any
	XORL  N, N
	PCALIGN $32
	TESTQ DST, DST
	JEQ   noArena
	ADDQ  Cursor_used(CURSOR), DST
	LOAD_BASICS

copy:
	PLAIN_BYTES(notPlain)
	VMOVDQU BLOCK, (DST)(N*1)
	VMOVDQU Y4, 32(DST)(N*1)
	PREFETCH_NEXT
	TZCNTQ  AX, AX
	JCS     copyMore
	ADDQ    AX, N
	CHECK_PLAIN(notPlain, least+8(FP), most+16(FP))
	ADDQ    N, Cursor_used(CURSOR)
	DELIVER(ret_base+24(FP), ret_len+32(FP))

copyMore:
	ADDQ $64, N
	LEAQ (POS)(N*1), AX
	CMPQ AX, END
	JHI  unusual
	CMPQ N, $256
	JCS  copy

notPlain:
	JMP restOfText<>(SB)

	// A plain string of a text that is not borrowed needs no copy.
noArena:
	CMPB Cursor_Borrowed(CURSOR), $0
	JEQ  2(PC)
	JMP  ·firstText(SB)
	LEAQ 1(SRC), DST
	LOAD_BASICS

cut:
	PLAIN_BYTES(unusual)
	TZCNTQ AX, AX
	JCS    cutMore
	ADDQ   AX, N
	CHECK_PLAIN(unusual, least+8(FP), most+16(FP))
	DELIVER(ret_base+24(FP), ret_len+32(FP))

cutMore:
	ADDQ $64, N
	LEAQ (POS)(N*1), AX
	CMPQ AX, END
	JLS  cut

unusual:
	VZEROUPPER

any:
	JMP ·anyText(SB)

// restOfText goes on with Text, whose arguments it has, for a string that is long or not plain.
TEXT restOfText<>(SB), NOSPLIT, $0-40
	CMPQ END, $32
	JLT  unusual
	ADDQ Cursor_Src(CURSOR), END
	LEAQ -33(END), LAST
	LEAQ 1(SRC)(N*1), SRC
	XORL DISCARD, DISCARD
	CALL unquote<>(SB)
	MOVQ c+0(FP), CURSOR

	// A code point takes one to four bytes. If that does not settle the length, anyText counts.
	CMPQ N, most+16(FP)
	JHI  unusual
	LEAQ 3(N), AX
	SHRQ $2, AX
	CMPQ AX, least+8(FP)
	JLT  unusual
	ADDQ N, Cursor_used(CURSOR)
	LEAQ 1(SRC), AX
	SUBQ Cursor_Src(CURSOR), AX
	DELIVER(ret_base+24(FP), ret_len+32(FP))

unusual:
	VZEROUPPER
	RET ·anyText(SB)

// func unquoteBlocks(dst *byte, src string, i, discard int) (n, end int)
TEXT ·unquoteBlocks(SB), NOSPLIT, $0-56
	MOVQ    dst+0(FP), DST
	MOVQ    src_base+8(FP), AX
	MOVQ    src_len+16(FP), LAST
	MOVQ    i+24(FP), SRC
	MOVQ    discard+32(FP), DISCARD
	ADDQ    AX, SRC
	LEAQ    -33(AX)(LAST*1), LAST
	XORL    N, N
	LOAD_BASICS
	CALL    unquote<>(SB)
	SUBQ    src_base+8(FP), SRC
	INCQ    SRC
	TESTQ   N, N
	CMOVQMI N, SRC
	MOVL    $0, AX
	CMOVQMI AX, N
	MOVQ    N, n+40(FP)
	MOVQ    SRC, end+48(FP)
	VZEROUPPER
	RET

// unquote decodes from SRC to the closing quote, where it leaves SRC, or else sets N to -1.
TEXT unquote<>(SB), NOSPLIT, $104-0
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

	// Text that is largely not ASCII gets a loop with nothing else to do. It leaves any block with more to mixedBlock.
multibyte:
	CMPQ      SRC, LAST
	JHI       leaveMultibyte
	VMOVDQU   (SRC), BLOCK
	VPMOVMSKB BLOCK, BX
	TESTL     BX, BX
	JEQ       leaveMultibyte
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
	JMP       multibyte

leaveMultibyte:
	VMOVDQU -32(SRC), PREVIOUS

mixed:
	CMPQ SRC, LAST
	JHI  tail
	CLASSIFY
	JMP  mixedBlock

	PCALIGN $32

unescape:
	// In a run of backslashes every other one starts an escape. The borrow of a
	// subtraction runs through each run, and so tells where it began.
	SHRQ  $32, ESCAPED
	ANDNL BX, ESCAPED, BX
	LEAL  (BX)(BX*1), CX
	ORL   $0xaaaaaaaa, CX
	SUBL  BX, CX
	XORL  $0xaaaaaaaa, CX
	ANDL  CX, BX
	LEAQ  (ESCAPED)(BX*2), ESCAPED

	// Put in each backslash's place what it and the next byte stand for.
	VMOVDQU   1(SRC), Y1
	VPMAXUB   vectorTables_x23(TABLES), Y1, Y3
	VPSHUFB   Y3, LETTERS, Y4
	VPSHUFB   Y3, MEANINGS, Y3
	VPCMPEQB  Y4, Y1, Y1
	VPBLENDVB BACKSLASHES, Y3, BLOCK, Y3
	VPMOVMSKB Y1, CX
	ANDNL     BX, CX, CX
	MOVL      ESCAPED, BX
	NOTL      BX
	ANDL      BX, STOPS
	ORL       CX, STOPS

	// Write all but the escaped letters.
	AIM
	PREFETCH
	ADDQ         DST, CX
	SQUEEZE(X3, 0, BL)
	SQUEEZE(X3, 1, BH)
	VEXTRACTI128 $1, Y3, X3
	SHRL         $16, BX
	SQUEEZE(X3, 0, BL)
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
	ORL          WAS_UTF8, CX
	JNE          mixedBlock

	// Where escapes are dense, it costs less to treat every block alike than to guess which have none.
	PCALIGN $32
	DECQ CREDIT
	JPL  unescape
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

	// As in unquote, each job runs on for one block after it was last needed.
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
