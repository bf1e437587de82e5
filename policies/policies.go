// Package policies holds the packs that ship inside the binary.
package policies

import "embed"

// FS holds the default pack in "default", and the pack that `signalbox init`
// writes in "examples/starter".
//
//go:embed default examples/starter
var FS embed.FS
