//go:build !unix

package cache

import (
	"fmt"
	"os"
	"time"
)

// stamp returns what tells one version of a file from another, and when that was made.
func stamp(path string) (string, time.Time) {
	info, err := os.Stat(path)
	if err != nil {
		return "", time.Time{}
	}
	return fmt.Sprintf("%x.%x", info.Size(), info.ModTime().UnixNano()), info.ModTime()
}
