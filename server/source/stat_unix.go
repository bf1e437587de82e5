//go:build unix

package source

import "golang.org/x/sys/unix"

func stat(path string) fileState {
	var s unix.Stat_t
	if unix.Stat(path, &s) != nil {
		return fileState{}
	}
	return fileState{folder: s.Mode&unix.S_IFMT == unix.S_IFDIR, inode: s.Ino, size: s.Size, modified: s.Mtim.Nano(), changed: s.Ctim.Nano()}
}
