# For OpenBench, which runs: make -j EXE=NAME CC=go [EVALFILE=NETWORK]. Others need only go install.
EXE  ?= fram
# A branch for SPSA tuning sets this to spsa.
TAGS ?=

# OpenBench names the Go toolchain as the C compiler, which Go must not take at its word.
unexport CC
export CGO_ENABLED = 0
export GOAMD64 ?= v3

ifdef EVALFILE
OVERLAY = -overlay "$(EXE).overlay.json"
endif

.PHONY: engine
engine:
ifdef EVALFILE
	$(file >$(EXE).overlay.json,{"Replace": {"internal/eval/nnue/default.nnue": "$(EVALFILE)"}})
endif
	go build -trimpath -tags "$(TAGS)" $(OVERLAY) -o "$(EXE)" ./cmd/fram
