GOLANGCI_VERSION := v2.15.0
GOLANGCI := $(CURDIR)/.tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint
ACTIONLINT_VERSION := v1.7.12
ACTIONLINT := $(CURDIR)/.tools/actionlint-$(ACTIONLINT_VERSION)/actionlint
ADAPTER_MODULES := $(patsubst %/go.mod,%,$(wildcard examples/*/go.mod))
EXAMPLES := examples $(ADAPTER_MODULES)
MODULES := . $(patsubst %/go.mod,%,$(wildcard */go.mod)) $(ADAPTER_MODULES)
FUZZTIME ?= 30s
RUNS ?= 10
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: test test-race cover test-arm test-examples ts-client check-generated generate review demo lint fuzz conformance cross dist test-install

RUNTIME := ./airgenrt/... ./generated/...
# Compiler flags for code that hardly runs, or never.
QUICK := -l -dwarf=false

# Tests some packages. With AIRGEN_COVERDIR set, it writes there which of the runtime's statements they run. Counters
# add allocations, so the tests that limit those, below the folders of the second argument, then run without.
ifdef AIRGEN_COVERDIR
counted = go test -coverpkg=$(shell go list -m)/airgenrt/... -skip Alloc $(1) -args -test.gocoverdir=$(AIRGEN_COVERDIR) && \
	go test -run Alloc $$(grep -rl --include='*_test.go' '^func Test.*Alloc' $(2) | sed 's|/[^/]*$$||' | sort -u)
else
counted = go test $(1)
endif

test: check-generated
	$(call counted,$(RUNTIME),./airgenrt ./generated)
	go test -tags purego $(RUNTIME)
	go test . ./cmd/... ./docs/... ./gen/... ./internal/... ./templates/...

# The detector allocates. Of the leaf packages, only jsonstr shares anything between goroutines.
test-race:
	CGO_ENABLED=1 go test -race -skip Alloc ./airgenrt ./airgenrt/adapt ./generated
	CGO_ENABLED=1 go test -race -run Kept ./airgenrt/internal/jsonstr

# Leaves cover.prof, for "go tool cover -html".
cover:
	@counters=$$(mktemp -d) && trap 'rm -rf "$$counters"' EXIT && \
		$(MAKE) test test-examples AIRGEN_COVERDIR="$$counters" && .ci/cover "$$counters"

# Runs the NEON kernels, and the runtime on top of them, under the emulator of Debian's qemu-user.
test-arm:
	GOOS=linux GOARCH=arm64 go test -exec qemu-aarch64 $(RUNTIME)

# The SDKs are downloaded on the first run. It needs Node, and "make ts-client" once. With AIRGEN_RECORDED set
# to a folder of responses that providers sent, it replays those too. Counters in retry would compile the generator again.
test-examples:
	go test -count=1 -tags tsclient -run TypeScript ./gen/internal/provider
	cd examples && $(call counted,-count=1 $$(go list ./... | grep -v /retry),./tools)
	go test -C examples -count=1 ./retry/...
	@set -e; for module in $(ADAPTER_MODULES); do (cd $$module && go test -count=1 ./...); done

ts-client:
	cd examples/mcptest/tsclient && npm ci --prefer-offline --ignore-scripts --no-audit --no-fund

# Runs the go:generate line of each folder's doc.go with -check added.
check-generated:
	@set -e; for folder in generated examples/tools examples/mcptest/tools examples/recipes/weather; do \
		echo "check $$folder"; \
		(cd $$folder && $$(sed -n 's|^//go:generate \(.*\) generate |\1 generate -check |p' doc.go | grep . || echo false)); \
	done

generate:
	go test -count=1 . -update
	go generate ./generated
	go generate -C examples ./tools ./mcptest/tools ./recipes/weather
	go test -count=1 ./gen/internal/emit -update

# Lints the example tools, and fails on any widening since BASE that is not accepted.
review: BASE ?= $(shell git rev-parse -q --verify HEAD~1 || echo HEAD)
review:
	go run ./cmd/airgen lint -strict schemas
	go run ./cmd/airgen diff -base '$(BASE)' -accept schemas/accepted.txt schemas

demo: generate
	go run ./cmd/internal/demo

lint: $(GOLANGCI) bench-generate
	@set -e; for module in $(MODULES); do \
		echo "lint $$module"; \
		(cd $$module && go vet ./... && $(GOLANGCI) run --config $(CURDIR)/.golangci.yml ./...); \
	done

$(GOLANGCI):
	GOBIN=$(@D) go install -gcflags='github.com/...=$(QUICK)' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

# Runs every fuzz target in turn, each for FUZZTIME. Those that reach the runtime run again under purego, where
# bounds checks turn a read past the end into a panic.
fuzz:
	$(call fuzz-each,,./...)
	$(call fuzz-each,purego,$(RUNTIME) ./gen/internal/gentest)

# The arguments are the build tags and the packages.
define fuzz-each
@set -e; for package in $$(go list $(2)); do \
	targets=$$(go test -tags '$(1)' -list '^Fuzz' $$package); \
	for target in $$(echo "$$targets" | grep '^Fuzz'); do \
		echo "fuzz $$package $$target $(1)"; \
		go test -tags '$(1)' -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package; \
	done; \
done
endef

# Vet compiles the tests too, and checks assembly against its declarations. Only the runtime has code for a processor.
# A plugin leaves assembly fewer registers.
cross:
	GOOS=windows GOARCH=386 go vet -gcflags='all=$(QUICK)' ./...
	GOOS=linux GOARCH=arm64 go vet $(RUNTIME)
	GOOS=js GOARCH=wasm go vet -gcflags='all=$(QUICK)' $(RUNTIME)
	go vet -tags purego $(RUNTIME)
	GOOS=linux GOARCH=amd64 go build -gcflags=-dynlink -asmflags=-dynlink ./airgenrt/internal/jsonstr

dist:
	rm -rf dist
	go run ./cmd/internal/dist dist $(PLATFORMS)

test-install:
	go test -count=1 -tags install ./cmd/internal/dist

# SUITE is a checkout of json-schema-org/JSON-Schema-Test-Suite.
conformance:
	@test -d "$(SUITE)/tests" || { echo "usage: make conformance SUITE=DIR, where DIR has the suite's tests and remotes" >&2; exit 2; }
	go test -count=1 -v -run '^TestConformance$$' ./gen/internal/gentest -suite "$$(cd "$(SUITE)" && pwd)"

.PHONY: actionlint bench-generate bench bench-compare bench-check bench-docs bench-arm bench-cost

actionlint: $(ACTIONLINT)
	$(ACTIONLINT) .github/workflows/*.yml .github/examples/*.yml

$(ACTIONLINT):
	GOBIN=$(@D) go install -gcflags='github.com/...=$(QUICK)' github.com/rhysd/actionlint/cmd/actionlint@$(ACTIONLINT_VERSION)

bench-generate:
	go generate -C bench .

bench: bench-generate
	go run -C bench -tags '$(TAGS)' ./cmd/bench -case '$(value CASE)'

bench-compare:
	@bench/compare.sh '$(BASE)' '$(value CASE)' '$(RUNS)'

# Runs every benchmark once. It fails on verdicts and allocation counts, never on time.
bench-check: bench-generate
	go test -C bench -bench . -benchtime 1x ./...
	go test -C bench -tags purego -run TestAllocations ./internal/peers
	go run -C bench ./cmd/bench -rounds 1

bench-docs: bench-generate
	mkdir -p bench/out
	go run -C bench ./cmd/bench -json out/default.json
	go run -C bench -tags purego ./cmd/bench -json out/purego.json
	go run -C bench ./cmd/publish out/default.json out/purego.json ../docs

bench-arm: bench-generate
	bench/arm.sh

# TOOLS is a file or a folder of definitions. AIRGEN is a built generator to measure instead of this tree's.
bench-cost:
	@mkdir -p bench/out && go build -o bench/out/airgen ./cmd/airgen
	@bench/cost.sh '$(or $(AIRGEN),bench/out/airgen)' '$(TOOLS)'

# Asks a live model, so it is no part of CI. FLAGS are those of "go run -C examples/retry . -h".
.PHONY: bench-retry
bench-retry:
	go run -C examples/retry . -url '$(URL)' -model '$(MODEL)' $(FLAGS) $(abspath $(wildcard $(CALLS)))
