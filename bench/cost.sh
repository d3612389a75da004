#!/bin/bash
# Prints what a set of tools costs a program: generating, compiling, binary size and start-up.
set -euo pipefail

if [ $# -ne 2 ] || [ -z "$2" ]; then
	echo "usage: make bench-cost TOOLS=PATH [AIRGEN=BINARY]" >&2
	exit 2
fi
airgen=$(realpath "$1") tools=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export GOWORK=off TIMEFORMAT='%U %S'

# seconds runs a command, and prints the processor time that it and its children took.
seconds() { { time "$@" >&3 2>&3; } 3>&2 2>&1 | awk '{ print $1 + $2 }'; }
median() { sort -n | awk '{ values[NR] = $1 } END { print values[int((NR + 1) / 2)] }'; }

# program NAME IMPORT STATEMENTS writes a main package that already uses encoding/json and log/slog.
program() {
	mkdir "$1"
	cat >"$1/main.go" <<-END
		package main
		import ("encoding/json"; "log/slog"; "os"; $2)
		func main() {
			if len(os.Args) < 3 { return }
			var v any
			err := json.Unmarshal([]byte(os.Args[2]), &v)
			$3
			text, _ := json.Marshal(v)
			slog.Info(string(text), "error", err)
		}
	END
	go build -ldflags '-s -w' -o "$1/program" "./$1"
}

printf 'module cost\n\ngo 1.26.0\n' >go.mod
generating=$(for _ in 1 2 3 4 5; do
	rm -rf tools
	seconds "$airgen" generate -out tools "$tools"
done | median)

program without '' ''
program with '"cost/tools"' 'call, err := tools.Decode(os.Args[1], os.Args[2]); if err == nil { v, err = call.MarshalJSON() } else { v = tools.Tools() }'

# The cache knows a package by its flags too, so a new value of one compiles all that was generated, and nothing else.
compiling=$(for run in 1 2 3; do seconds go build -gcflags "cost/...=-D=$scratch/$run" ./tools; done | median)

starting() { for _ in 1 2 3 4 5; do GODEBUG=inittrace=1 with/program 2>&1 | awk "/^init cost/ { sum += \$$1 } END { print sum + 0 }"; done | median; }

echo "Generating, CPU time: $generating s"
echo "Generated lines, without the support code: $(cat tools/*.go | wc -l)"
echo "Compiling, CPU time: $compiling s"
echo "Added to a binary: $((($(wc -c <with/program) - $(wc -c <without/program)) / 1000)) kB"
echo "Starting the program: $(starting 5) ms, $(starting 8) bytes in $(starting 10) allocations"
