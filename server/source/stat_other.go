//go:build !unix

package source

import "os"

func stat(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{folder: info.IsDir(), size: info.Size(), modified: info.ModTime().UnixNano(), changed: info.ModTime().UnixNano()}
}
