//go:build release

package main

import "testing"

func TestVersions(t *testing.T) {
	for name, want := range map[string]version{
		"1.20.0":         {"1.20.0", "1.20.0"},
		"v0.1.0":         {"0.1.0", "0.1.0"},
		"v1.2.0-dev.0":   {"1.2.0-dev.0", "1.2.0.dev0"},
		"1.2.0-alpha.3":  {"1.2.0-alpha.3", "1.2.0a3"},
		"1.2.0-beta.10":  {"1.2.0-beta.10", "1.2.0b10"},
		"1.2.0-rc.1":     {"1.2.0-rc.1", "1.2.0rc1"},
		"1.2":            {},
		"1.02.0":         {},
		"1.2.0-nightly":  {},
		"1.2.0-3-gabc12": {},
	} {
		if got, err := parseVersion(name); got != want || (err == nil) == (want == version{}) {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
	}
}
