//go:build release

// Command release builds the archives and wheels of one version, from the root of a checkout:
//
//	go run -tags release ./packaging/release 1.2.0
//
// The build tag keeps it from pre-commit, which installs every command of the module.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("release: ")
	folder := flag.String("out", "dist", "write to this `folder`")
	hostOnly := flag.Bool("host", false, "build only for this machine's platform")
	flag.Parse()
	if err := run(flag.Args(), *folder, *hostOnly); err != nil {
		log.Fatal(err)
	}
}

func run(args []string, folder string, hostOnly bool) error {
	if len(args) != 1 {
		return errors.New("usage: release [-host] [-out FOLDER] VERSION")
	}
	if hostOnly {
		platforms = slices.DeleteFunc(platforms, func(p platform) bool { return !p.isHost() })
	}
	r, err := newRelease(args[0])
	if err != nil {
		return err
	}
	var packages []file
	for _, p := range platforms {
		log.Printf("building for %s/%s", p.os, p.arch)
		built, err := r.packages(p)
		if err != nil {
			return err
		}
		packages = append(packages, built...)
	}
	return save(folder, append(packages, checksums(packages)))
}

// checksums is in the form that `sha256sum --check` reads.
func checksums(files []file) file {
	sums := file{name: "SHA256SUMS"}
	for _, f := range files {
		sums.data = fmt.Appendf(sums.data, "%x  %s\n", sha256.Sum256(f.data), f.name)
	}
	return sums
}

func save(folder string, files []file) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	for _, f := range files {
		path := filepath.Join(folder, f.name)
		if err := os.WriteFile(path, f.data, 0o666); err != nil {
			return err
		}
		fmt.Println(path)
	}
	return nil
}
