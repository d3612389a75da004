//go:build !purego

#include "go_asm.h"
#include "textflag.h"
#include "vector_amd64.h"

#define WIDE_BLOCK    Z16
#define WIDE_PREVIOUS Z17
#define WIDE_02       Z18
#define WIDE_21       Z19
#define WIDE_5C       Z20
#define WIDE_ESCAPES  Z21 // what the first 64 characters stand for after a backslash

// LOOK_UP replaces each byte of z with the entry that its low nibble has in a table.
#define LOOK_UP(table, z) \
	VBROADCASTI32X4 table(TABLES), Z25; \
	VPERMB          Z25, z, z

// MARK_FROM sets bit 7 of each byte of z that has at least the value 0x80 + least.
#define MARK_FROM(least, z) \
	VPBROADCASTD least(TABLES), Z25; \
	VPSUBUSB     Z25, z, z

// unquote64 takes 64 bytes a step with AVX-512. It leaves the rest of the string to unquote32 from an escape that is
// not short.
//
// func unquote64()
TEXT ·unquote64(SB), NOSPLIT|NOFRAME, $0-0
	LEAQ         ·vectors(SB), TABLES
	VPBROADCASTD vectorTables_x02(TABLES), WIDE_02
	VPBROADCASTD vectorTables_x21(TABLES), WIDE_21
	VPBROADCASTD vectorTables_x5c(TABLES), WIDE_5C
	VMOVDQU64    vectorTables_escapes(TABLES), WIDE_ESCAPES
	VPXORQ       WIDE_BLOCK, WIDE_BLOCK, WIDE_BLOCK
	MOVL         $2, CREDIT
	XORL         WAS_UTF8, WAS_UTF8
	XORL         ESCAPED, ESCAPED

block:
	VMOVDQA64 WIDE_BLOCK, WIDE_PREVIOUS
	LEAQ      31(SRC), AX
	CMPQ      AX, LAST
	JHI       tail
	VMOVDQU64 (SRC), WIDE_BLOCK

classify:
	VPCMPEQB WIDE_5C, WIDE_BLOCK, K2
	VPXORQ   WIDE_02, WIDE_BLOCK, Z22
	VPCMPUB  $1, WIDE_21, Z22, K1 // less than: the quotes and control bytes
	VPMOVB2M WIDE_BLOCK, K3
	KMOVQ    K2, BX
	KMOVQ    K1, STOPS
	KMOVQ    K3, DX
	XORL     FAULTS, FAULTS
	ORQ      DX, WAS_UTF8
	JNE      utf8

	// Where escapes are dense, it costs less to treat every block alike than to guess which have none.
	DECQ CREDIT
	JMI  sparse

unescape:
	MOVQ  $0xaaaaaaaaaaaaaaaa, DX
	BACKSLASHES_THAT_ESCAPE(DX)
	ANDNQ STOPS, ESCAPED, STOPS
	MOVQ  WAS_UTF8, DX
	ANDQ  ESCAPED, DX // the lookup below would take such a letter for an ASCII one
	ORQ   DX, FAULTS
	ORQ   FAULTS, STOPS

	// Put in each letter's place what it stands for, or else zero, and write all but the backslashes before them.
	NOTQ        BX
	KMOVQ       ESCAPED, K1
	KMOVQ       BX, K2
	VMOVDQA64   WIDE_BLOCK, Z22
	VPERMI2B    (vectorTables_escapes+64)(TABLES), WIDE_ESCAPES, K1, Z22
	VPTESTNMB   Z22, Z22, K1, K1
	VPCOMPRESSB Z22, K2, Z22
	AIM
	PREFETCH
	VMOVDQU64   Z22, OUT
	KMOVQ       K1, DX
	MOVQ        STOPS, CX
	ORQ         DX, CX
	JNE         stop
	POPCNTQ     BX, AX
	ADDQ        $64, SRC
	ADDQ        AX, N
	SUBQ        AX, CREDIT
	ADDQ        $64, CREDIT
	XORL        ESCAPED, ESCAPED
	TESTQ       BX, BX
	SETPL       ESCAPED
	JMP         block

	// This is CHECK_UTF8, which also runs on for one block after it was last needed.
utf8:
	MOVQ            DX, WAS_UTF8
	VALIGNQ         $6, WIDE_PREVIOUS, WIDE_BLOCK, WIDE_PREVIOUS
	VPALIGNR        $15, WIDE_PREVIOUS, WIDE_BLOCK, Z22
	VPSRLW          $4, Z22, Z23
	VPSRLW          $4, WIDE_BLOCK, Z24
	LOOK_UP(vectorTables_firstLow, Z22)
	LOOK_UP(vectorTables_firstHigh, Z23)
	LOOK_UP(vectorTables_secondHigh, Z24)
	VPTERNLOGD      $0x80, Z24, Z23, Z22 // all three
	VPALIGNR        $14, WIDE_PREVIOUS, WIDE_BLOCK, Z23
	VPALIGNR        $13, WIDE_PREVIOUS, WIDE_BLOCK, Z24
	MARK_FROM(vectorTables_x60, Z23)
	MARK_FROM(vectorTables_x70, Z24)
	VPTERNLOGD.BCST $0xa8, vectorTables_x80(TABLES), Z24, Z23 // bit 7 of either
	VPCMPUB         $4, Z23, Z22, K1                          // not equal
	KMOVQ           K1, FAULTS

sparse:
	XORL      CREDIT, CREDIT
	MOVQ      BX, CX
	ORQ       ESCAPED, CX
	JNE       unescape
	AIM
	PREFETCH
	VMOVDQU64 WIDE_BLOCK, OUT
	ORQ       FAULTS, STOPS
	JNE       plainStop
	ADDQ      $64, SRC
	ADDQ      $64, N
	JMP       block

plainStop:
	MOVQ $-1, BX
	XORL DX, DX

	// BX marks the bytes that were written, and DX the letters of escapes that are not short.
stop:
	TZCNTQ  STOPS, AX
	BZHIQ   AX, DX, DX
	JNE     longEscape
	BTQ     AX, FAULTS
	JCS     invalid
	BZHIQ   AX, BX, BX
	POPCNTQ BX, BX
	ADDQ    AX, SRC
	ADDQ    BX, N
	LEAQ    32(LAST), AX
	CMPQ    SRC, AX
	JHI     invalid
	CMPB    (SRC), $'"'
	JNE     invalid
	RET

longEscape:
	TZCNTQ  DX, AX
	BZHIQ   AX, BX, BX
	POPCNTQ BX, BX
	LEAQ    -1(SRC)(AX*1), SRC
	ADDQ    BX, N
	JMP     ·unquote32(SB)

	// Under 64 bytes are left. The zeros after them end an unclosed string as any control byte does.
tail:
	LEAQ       33(LAST), AX
	SUBQ       SRC, AX
	MOVQ       $-1, BX
	BZHIQ      AX, BX, BX
	KMOVQ      BX, K1
	VMOVDQU8.Z (SRC), K1, WIDE_BLOCK
	JMP        classify

invalid:
	MOVQ $-1, N
	RET
