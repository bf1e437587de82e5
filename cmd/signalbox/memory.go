package main

import (
	"os"
	"runtime/debug"
)

// ballast counts as live heap but is never touched, so it takes no real memory.
var ballast []byte

// collectLess gives a long run a floor under its heap. With only a pack alive,
// the collector would otherwise run after every few hundred requests. Call it
// first: memory that was in use before would have to be cleared, and so touched.
func collectLess() {
	if os.Getenv("GOGC") == "" && ballast == nil {
		ballast = make([]byte, 16<<20)
	}
}

// collectLate lets a process that answers one small request end before its first collection.
func collectLate() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
}

// limitMemory makes the collector work harder before the heap outgrows what
// the bodies in flight can need: each, its decoded text, and that text folded.
func limitMemory(inFlight int64) {
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(4*inFlight + 128<<20)
	}
}
