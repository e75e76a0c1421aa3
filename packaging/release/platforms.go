//go:build release

package main

import "runtime"

type platform struct {
	os, arch  string // as Go calls them
	wheelTags string
}

// A static binary needs no C library, so one wheel serves both glibc and musl. Go 1.26 needs macOS 12.
var platforms = []platform{
	{"linux", "amd64", "manylinux2014_x86_64.manylinux_2_17_x86_64.musllinux_1_1_x86_64"},
	{"linux", "arm64", "manylinux2014_aarch64.manylinux_2_17_aarch64.musllinux_1_1_aarch64"},
	{"darwin", "amd64", "macosx_12_0_x86_64"},
	{"darwin", "arm64", "macosx_12_0_arm64"},
	{"windows", "amd64", "win_amd64"},
	{"windows", "arm64", "win_arm64"},
}

func (p platform) isHost() bool { return p.os == runtime.GOOS && p.arch == runtime.GOARCH }

func (p platform) program() string {
	if p.os == "windows" {
		return "nbcheck.exe"
	}
	return "nbcheck"
}

// environment asks for the oldest processors, whatever the builder's own settings are.
func (p platform) environment() []string {
	return []string{"GOOS=" + p.os, "GOARCH=" + p.arch, "GOAMD64=v1", "GOARM64=v8.0"}
}
