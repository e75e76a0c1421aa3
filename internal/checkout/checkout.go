// Package checkout names files as a Git host does: from the root of their repository. It does not run Git.
package checkout

import (
	"os"
	"path/filepath"
)

// Path returns a file's path from the root of its repository, with slashes. A file in none keeps its path.
func Path(file string) string {
	full := Locate(file)
	// The working folder comes first, so that a submodule's files keep the submodule's name. The variables
	// serve a checkout without .git, which a job gets in a container that has no Git.
	for _, root := range []string{
		rootAbove(physical(".")), rootAbove(filepath.Dir(full)), os.Getenv("GITHUB_WORKSPACE"), os.Getenv("CI_PROJECT_DIR"),
	} {
		if root == "" {
			continue
		}
		if path, err := filepath.Rel(physical(root), full); err == nil && filepath.IsLocal(path) {
			return filepath.ToSlash(path)
		}
	}
	return filepath.ToSlash(file)
}

// Locate returns the absolute path under which Git knows a file: links to folders are followed, and a
// link to a file is not.
func Locate(file string) string {
	return filepath.Join(physical(filepath.Dir(file)), filepath.Base(file))
}

// physical returns an absolute path without links, as far as the folder exists.
func physical(folder string) string {
	if !filepath.IsAbs(folder) {
		// `..` leads to the parent on disk, which is not that of a link in $PWD.
		working, _ := os.Getwd()
		folder = filepath.Join(resolved(working), folder)
	}
	return resolved(folder)
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// rootAbove returns the root of the repository that holds a folder, or "".
func rootAbove(folder string) string {
	for below := ""; folder != below; below, folder = folder, filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
	}
	return ""
}
