//go:build unix

package cache

import (
	"fmt"
	"time"

	"golang.org/x/sys/unix"
)

// stamp returns what tells one version of a file from another, and when that was made. Unlike the time of
// modification, that of the last change cannot be set back.
func stamp(path string) (string, time.Time) {
	var info unix.Stat_t
	if err := unix.Stat(path, &info); err != nil {
		return "", time.Time{}
	}
	return fmt.Sprintf("%x.%x.%x.%x", info.Ino, info.Size, info.Mtim.Nano(), info.Ctim.Nano()), time.Unix(info.Ctim.Unix())
}
