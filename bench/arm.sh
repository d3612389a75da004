#!/bin/bash
# Counts the arm64 instructions of decoding and encoding a call, with NEON and on the portable path, under qemu-user.
set -euo pipefail

cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go run ./cmd/count calls >"$scratch/calls"

# count TAGS prints a line for each tool: its name, and the mean instructions of decoding and of encoding.
# With one instruction in each block, which qemu 8.1 gave a new name, the trace has a line for each that runs.
# The Go runtime is left out, apart from copying: whichever call makes the heap grow would pay for all.
count() {
	GOOS=linux GOARCH=arm64 go build -tags "$1" -o "$scratch/count" ./cmd/count
	QEMU_SINGLESTEP=1 QEMU_ONE_INSN_PER_TB=1 GODEBUG=asyncpreemptoff=1 GOMAXPROCS=1 \
		qemu-aarch64 -d exec,nochain "$scratch/count" <"$scratch/calls" 2>&1 >"$scratch/names" |
		awk '
			$NF == "main.mark" { thread = $2; if (++marks % 3 == 0) { print sum[1], sum[2]; split("", sum) } }
			$2 == thread && ($NF !~ /^(internal\/)?runtime[.\/]/ || $NF == "runtime.memmove") { sum[marks % 3]++ }
		' >"$scratch/counts"
	awk '
		NR == FNR { name[tools++] = $0; next }
		{ decoding[calls] = $1; encoding[calls++] = $2 }
		END {
			each = calls / tools
			for (i = 0; i < calls; i++) { d[int(i / each)] += decoding[i] / each; e[int(i / each)] += encoding[i] / each }
			for (i = 0; i < tools; i++) printf "%s %d %d\n", name[i], d[i], e[i]
		}
	' calls=0 "$scratch/names" "$scratch/counts"
}

count '' >"$scratch/neon"
count purego >"$scratch/portable"
echo '| Case | Decoding, NEON | Portable ÷ NEON | Encoding, NEON | Portable ÷ NEON |'
echo '|---|--:|--:|--:|--:|'
paste "$scratch/neon" "$scratch/portable" | awk '{ printf "| %s | %d | %.1f× | %d | %.1f× |\n", $1, $2, $5 / $2, $3, $6 / $3 }'
