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
seconds() { { time "$@" >&3 2>&3; } 3>&2 2>&1 | awk '{ printf "%.1f\n", $1 + $2 }'; }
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
program guarded '"cost/tools"' 'v, err = new(tools.Guard).Call(nil, os.Args[1], []byte(os.Args[2]))'

# The cache knows a package by its flags too, so a new value of one compiles the packages that match, and no others.
compile() { for run in 1 2 3; do seconds go build -gcflags "$1=-D=$scratch/$1/$run" ./tools; done | median; }
compiling=$(compile cost/...)
compilingTools=$(compile cost/tools)

starting() { for _ in 1 2 3 4 5; do GODEBUG=inittrace=1 with/program 2>&1 | awk "/^init cost/ { sum += \$$1 } END { print sum + 0 }"; done | median; }

added() { echo $((($(wc -c <"$1/program") - $(wc -c <without/program)) / 1000)); }

cat <<END
| Cost | Figure |
|---|--:|
| Generating, CPU time | $generating s |
| Generated lines, without the support code | $(cat tools/*.go | wc -l) |
| Compiling, CPU time | $compiling s |
| Of that, the tools without the support code | $compilingTools s |
| Added to a binary by \`Decode\`, \`Tools\` and \`MarshalJSON\` | $(added with) kB |
| Added to a binary by \`Guard.Call\` | $(added guarded) kB |
| Starting the program | $(starting 5) ms, $(starting 8) bytes in $(starting 10) allocations |
END
