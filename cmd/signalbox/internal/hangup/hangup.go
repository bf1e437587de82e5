// Package hangup catches SIGHUP for `signalbox serve` from the process's first
// moments, when the signal would otherwise end it. The package imports little,
// so that it is initialised ahead of the libraries that take most of the start.
package hangup

import (
	"os"
	"os/signal"
	"syscall"
)

var signals = make(chan os.Signal, 1)

func init() {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		Catch()
	}
}

// Catch returns a channel that gets each SIGHUP, and any that has come already.
func Catch() <-chan os.Signal {
	signal.Notify(signals, syscall.SIGHUP)
	return signals
}
