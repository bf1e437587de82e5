//go:build unix

package server

import "syscall"

// roomForConnections returns how many connections leave the process enough
// descriptors to read packs, rotate the log and ask a judge.
func roomForConnections() int {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // it fails only for a bad argument
	files := int(min(limit.Cur, 1<<30))
	return files - min(files/4, 512)
}
