//go:build release

package main

import (
	"fmt"
	"regexp"
)

// version is spelled as a Git tag has it, less the v, and in the normal form of PEP 440.
type version struct{ semantic, python string }

const number = `(?:0|[1-9]\d*)`

var (
	versionForm  = regexp.MustCompile(`^v?((` + number + `\.` + number + `\.` + number + `)(?:-(dev|alpha|beta|rc)\.(` + number + `))?)$`)
	pythonStages = map[string]string{"dev": ".dev", "alpha": "a", "beta": "b", "rc": "rc"}
)

func parseVersion(name string) (version, error) {
	parts := versionForm.FindStringSubmatch(name)
	if parts == nil {
		return version{}, fmt.Errorf("%q is no version like 1.2.0, or like 1.2.0-rc.1 with dev, alpha, beta or rc", name)
	}
	return version{parts[1], parts[2] + pythonStages[parts[3]] + parts[4]}, nil
}
