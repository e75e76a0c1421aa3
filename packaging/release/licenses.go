//go:build release

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenseName = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice)`)

// thirdPartyLicenses quotes the terms of all that is linked in, which most of them ask of a binary.
func thirdPartyLicenses(p platform) (file, error) {
	const format = `{{if .Standard}}Go {{.Root}}{{else if not .Module.Main}}{{.Module.Path}} {{.Module.Dir}}{{end}}`
	list, err := goTool(p.environment(), "list", "-deps", "-f", format, command)
	if err != nil {
		return file{}, err
	}
	notices := file{name: "THIRD-PARTY-LICENSES"}
	for _, line := range slices.Compact(slices.Sorted(strings.Lines(string(list)))) {
		module, folder, _ := strings.Cut(strings.TrimSpace(line), " ")
		licenses, err := licensesIn(folder)
		if err != nil {
			return file{}, fmt.Errorf("%s: %w", module, err)
		}
		for _, license := range licenses {
			notices.data = fmt.Appendf(notices.data, "==== %s: %s ====\n\n%s\n", module, license.name, license.data)
		}
	}
	return notices, nil
}

func licensesIn(folder string) (licenses []file, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && licenseName.MatchString(entry.Name()) {
			license, err := readFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return nil, err
			}
			licenses = append(licenses, license)
		}
	}
	if licenses == nil {
		return nil, fmt.Errorf("no license in %s", folder)
	}
	return licenses, nil
}
