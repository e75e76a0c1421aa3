//go:build release

package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
)

const command = "./cmd/nbcheck"

// release holds what the packages of all platforms share.
type release struct {
	version         version
	readme, license file
	completions     []file
}

func newRelease(name string) (r release, err error) {
	if r.version, err = parseVersion(name); err != nil {
		return r, err
	}
	var readmeErr error
	r.readme, readmeErr = readFile("README.md")
	r.license, err = readFile("LICENSE")
	if err := errors.Join(readmeErr, err); err != nil {
		return r, fmt.Errorf("run it in the root of the checkout: %w", err)
	}
	r.completions, err = completions()
	return r, err
}

// completions have the names under which their shells look for them.
func completions() (files []file, err error) {
	for _, c := range [][2]string{{"bash", "nbcheck.bash"}, {"zsh", "_nbcheck"}, {"fish", "nbcheck.fish"}, {"powershell", "nbcheck.ps1"}} {
		script, err := goTool(nil, "run", "-trimpath", command, "completion", c[0])
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: c[1], data: script})
	}
	return below("completions", files...), nil
}

// packages returns the archive and the wheel for a platform.
func (r release) packages(p platform) ([]file, error) {
	program, err := r.compile(p)
	if err != nil {
		return nil, err
	}
	notices, err := thirdPartyLicenses(p)
	if err != nil {
		return nil, err
	}
	licenses := []file{r.license, notices}
	name, suffix, pack := fmt.Sprintf("nbcheck-%s-%s-%s", r.version.semantic, p.os, p.arch), ".tar.gz", tarOf
	if p.os == "windows" {
		suffix, pack = ".zip", zipOf
	}
	archive, archiveErr := pack(name+suffix, below(name, slices.Concat([]file{program, r.readme}, licenses, r.completions)...))
	wheel, err := r.wheel(p, program, licenses)
	return []file{archive, wheel}, errors.Join(archiveErr, err)
}

func (r release) compile(p platform) (file, error) {
	folder, err := os.MkdirTemp("", "nbcheck-release")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, p.program())
	linker := "-ldflags=-s -w -X nbcheck/internal/build.release=v" + r.version.semantic
	if _, err := goTool(p.environment(), "build", "-trimpath", linker, "-o", path, command); err != nil {
		return file{}, err
	}
	program, err := readFile(path)
	program.executable = true
	return program, err
}

func goTool(environment []string, args ...string) ([]byte, error) {
	tool := exec.Command("go", args...)
	tool.Env, tool.Stderr = slices.Concat(os.Environ(), []string{"CGO_ENABLED=0"}, environment), os.Stderr
	output, err := tool.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", args[0], err)
	}
	return output, nil
}
