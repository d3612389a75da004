// What the amd64 kernels share. Bit k of a mask stands for byte k of a block.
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

#define LOAD_BASICS \
	VMOVDQU ·vectors+vectorTables_x02(SB), ALL_02; \
	VMOVDQU ·vectors+vectorTables_x21(SB), ALL_21; \
	VMOVDQU ·vectors+vectorTables_x5c(SB), ALL_5C

// COMPARE finds the special bytes of a block. Flipping bit 1 puts the quote just
// above the control bytes, and the signed comparison takes in all that is not ASCII.
#define COMPARE \
	VPXOR    ALL_02, BLOCK, LOW; \
	VPCMPGTB LOW, ALL_21, LOW;   \
	VPCMPEQB ALL_5C, BLOCK, BACKSLASHES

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

// BACKSLASHES_THAT_ESCAPE narrows the mask of backslashes in BX to those that start an escape, given ESCAPED for the
// first byte, and puts their letters in ESCAPED. In a run every other one does. The borrow of a subtraction runs
// through each run, and so tells where it began. odd has every odd bit of a block set.
#define BACKSLASHES_THAT_ESCAPE(odd) \
	ANDNQ BX, ESCAPED, BX; \
	LEAQ  (BX)(BX*1), CX;  \
	ORQ   odd, CX;         \
	SUBQ  BX, CX;          \
	XORQ  odd, CX;         \
	ANDQ  CX, BX;          \
	LEAQ  (ESCAPED)(BX*2), ESCAPED
