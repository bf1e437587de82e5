VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
# Every go command, those that tests run too, builds alike, so that nothing is compiled twice.
export GOFLAGS += -trimpath -gcflags=all=-dwarf=false
BUILD := CGO_ENABLED=0 go build -ldflags '-s -w -X main.version=$(VERSION)'
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
GOLANGCI_LINT := bin/golangci-lint-v2.15.0
# RACE=-race adds the race detector, as CI does. It needs a C compiler, and several times as long.
RACE ?=
# Vet is left to `make lint`. With the profile, the command's tests would compile every package a second time.
TEST = CGO_ENABLED=$(if $(RACE),1,0) GOFLAGS='$(GOFLAGS) -pgo=off' go test -vet=off
FUZZTIME ?= 20000x
BENCH ?= Peer
# Go passes over a folder whose name starts with _, and the programs bring Go files of their own.
TOOLS ?= $(CURDIR)/bin/_integration

.PHONY: build run test test-replicas test-integrations soak generate fuzz lint bench profile dist clean

build:
	$(BUILD) -o bin/signalbox ./cmd/signalbox

run: build
	bin/signalbox serve

# The two slowest packages mostly wait for other processes, so they start first, and beside others.
test:
	$(TEST) -p 4 $(RACE) $(TESTFLAGS) -timeout 30m ./server/console ./cmd/signalbox ./...

# Needs nginx, minisign and kubectl on PATH.
test-replicas:
	$(TEST) -tags replicas -count 1 -v -run 'TestReplicas|TestManifests' ./cmd/signalbox

# Runs the real harnesses and gateways against a mock model server. Needs Linux with user namespaces, npm and micromamba.
test-integrations:
	conformance/integration/install.sh $(TOOLS)
	SIGNALBOX_TEST_TOOLS=$(TOOLS) $(TEST) -tags integration -count 1 -v -timeout 20m ./conformance/integration

# A minute of good and bad clients, reloads and rotation, and then the heaviest requests, on loopback. Needs Linux.
soak:
	$(TEST) -tags soak -count 1 -v -run 'TestSoak|TestHeavy' ./cmd/signalbox

# Rewrites the files that are made from the code and the default pack.
generate:
	go generate ./...

fuzz:
	for target in $$(grep -rEo --include='*_test.go' '^func Fuzz\w+' . | sed 's|/[^/]*:func |/|'); do \
		$(TEST) $${target%/*} -run '^$$' -fuzz "^$${target##*/}\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x || exit; \
	done

lint: $(GOLANGCI_LINT)
	go vet -tags bench,integration,replicas,soak ./...
	$(GOLANGCI_LINT) run ./...

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(@:bin/golangci-lint-%=%)
	mv bin/golangci-lint $@

# Needs Linux and wrk. BENCH=Scale times the commands on growing inputs instead.
# Both programs are read from the disk anew, since how a file came into the page cache moves its start by a fifth.
bench: build bin/opa
	for program in bin/signalbox bin/opa; do sync $$program && dd if=$$program iflag=nocache count=0 status=none || exit; done
	$(TEST) -tags bench ./conformance -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 30m | grep -v 'ns/op$$'

# Rewrites the profile to which the compiler tunes the binary. An old one does no harm, but helps less as the code changes.
profile:
	set -e; dir=$$(mktemp -d); trap 'rm -r $$dir' EXIT; \
	for bench in conformance:Answer server:Request rules:EmbeddedPack engine/text:Compile; do \
		$(TEST) ./$${bench%:*} -run '^$$' -bench $${bench#*:} -benchtime 2s -o $$dir/ -cpuprofile $$dir/$${bench#*:}.prof; \
	done; \
	go tool pprof -proto -output cmd/signalbox/default.pgo $$dir/*.prof

bin/opa: go.mod
	CGO_ENABLED=0 GOBIN=$(CURDIR)/bin go install github.com/open-policy-agent/opa@$$(go list -m -f '{{.Version}}' github.com/open-policy-agent/opa)

dist:
	rm -rf dist
	set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; name=signalbox-$(VERSION)-$$os-$${platform#*/}; \
		GOOS=$$os GOARCH=$${platform#*/} $(BUILD) -o dist/$$name/ ./cmd/signalbox; \
		mkdir dist/$$name/policies; \
		cp -R README.md CHANGELOG.md docs dist/$$name; \
		cp -R policies/examples dist/$$name/policies; \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done
	cd dist && shasum -a 256 signalbox-* > SHA256SUMS

clean:
	rm -rf bin dist
