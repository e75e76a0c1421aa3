// Package build says which build of nbcheck this is.
package build

import (
	"cmp"
	"runtime/debug"
)

// release is set through the linker by packaging/release.
var release string

// Version is that of the release, or else what the Go tool worked out from the checkout.
func Version() string {
	var module string
	if info, ok := debug.ReadBuildInfo(); ok {
		module = info.Main.Version
	}
	return cmp.Or(release, module, "(devel)")
}
