#!/bin/sh
# Compares the decoders that airgen generates at a commit and in the working tree.
# Both get the working tree's schemas and calls.
set -eu

if [ $# -ne 3 ] || [ -z "$1" ]; then
	echo "usage: make bench-compare BASE=ref [CASE=regexp] [RUNS=n]" >&2
	exit 2
fi
base=$1 cases=$2 runs=$3

cd "$(dirname "$0")"
if ! commit=$(git rev-parse --quiet --verify --end-of-options "$base^{commit}"); then
	echo "$base is not a commit" >&2
	exit 2
fi
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
export GOWORK=off

# build SIDE SOURCE makes SIDE.test with the generator in the folder SOURCE.
build() {
	module=$scratch/$1
	mkdir -p "$module/internal"
	cp -R internal/subject internal/workload "$module/internal"
	rm "$module/internal/subject/stream_test.go" # an older generator has no streams
	grep -E '^(module|go) ' go.mod >"$module/go.mod"
	go build -C "$2" -buildvcs=false -o "$module/airgen" ./cmd/airgen
	schemas=$PWD/schemas
	(cd "$module" && ./airgen generate -out internal/tools "$schemas" && go test -c -trimpath -o "../$1.test" ./internal/subject)
}

mkdir "$scratch/source"
git -C .. archive "$commit" | tar -x -C "$scratch/source"
build base "$scratch/source"
build head ..

if ! names=$("$scratch/head.test" -test.run '^$' -test.bench "Decode/($cases)" -test.benchtime 1x -test.cpu 1 |
	grep -o '^BenchmarkDecode/[a-z_]*'); then
	echo "no case that runs matches $cases" >&2
	exit 2
fi

# The sides alternate within each case and take turns to go first, so that drift falls on both.
first=base second=head
for run in $(seq "$runs"); do
	echo "run $run of $runs" >&2
	for name in $names; do
		for side in $first $second; do
			"$scratch/$side.test" -test.run '^$' -test.bench "$name\$" -test.benchtime 100ms -test.cpu 1 >>"$scratch/$side.txt" ||
				{ tail "$scratch/$side.txt" >&2; exit 1; }
		done
	done
	swap=$first first=$second second=$swap
done
go tool benchstat "base=$scratch/base.txt" "head=$scratch/head.txt"
