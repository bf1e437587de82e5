//go:build !unix

package server

import "math"

func roomForConnections() int { return math.MaxInt }
