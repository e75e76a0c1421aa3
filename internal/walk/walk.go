// Package walk finds the notebooks and scripts to check.
package walk

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"nbcheck/notebooks"
)

// toolFolders hold copies and other people's code.
var toolFolders = []string{
	".ipynb_checkpoints", ".virtual_documents", ".git", ".hg", ".svn", ".venv", ".tox", ".nox", ".pixi", ".eggs",
	".mypy_cache", "__pycache__", "__pypackages__", "__MACOSX", "site-packages", "dist-packages", "node_modules",
}

// Files yields each given path that is no folder, and the notebooks and scripts below each that is.
// No file comes twice. An error stands for a path that could not be listed.
func Files(paths []string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		// Without a working folder, relative paths fail one by one when they are read.
		working, _ := os.Getwd()
		w := walker{yield: yield, seen: map[string]bool{}}
		for _, given := range paths {
			if given == "" { // an unset shell variable, which Clean would turn into "."
				w.emit(location{}, fs.ErrNotExist)
				continue
			}
			at := location{shown: filepath.Clean(given), full: filepath.Clean(given)}
			if !filepath.IsAbs(given) {
				at.full = filepath.Join(working, given)
			}
			if info, err := os.Stat(at.shown); err == nil && info.IsDir() {
				w.folder(at, patternsAbove(at.full), true)
			} else {
				w.emit(at, nil)
			}
		}
	}
}

// location is a path as the user would write it, and as an absolute path.
type location struct{ shown, full string }

func (l location) join(name string) location {
	return location{filepath.Join(l.shown, name), filepath.Join(l.full, name)}
}

type walker struct {
	yield   func(string, error) bool
	seen    map[string]bool
	stopped bool
}

func (w *walker) emit(at location, err error) {
	if !w.stopped && !w.seen[at.full] {
		w.seen[at.full] = true
		w.stopped = !w.yield(at.shown, err)
	}
}

func (w *walker) folder(at location, ignored Patterns, given bool) {
	entries, err := os.ReadDir(at.shown)
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		w.emit(at, pathError.Err)
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == name })
	}
	if w.stopped || !given && (has("pyvenv.cfg") || has("conda-meta")) {
		return
	}
	if has(".git") {
		ignored = repositoryPatterns(at.full)
	}
	if has(".gitignore") {
		ignored = ignored.with(at.full, ".gitignore")
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case entry.IsDir():
			if child := at.join(name); !slices.Contains(toolFolders, name) && !ignored.match(child.full, true) {
				w.folder(child, ignored, false)
			}
		case notebooks.MayBeSource(name) && !strings.HasPrefix(name, "._"): // macOS keeps attributes in ._NAME
			if child := at.join(name); !ignored.match(child.full, false) && isFile(child.shown, entry) && !notebooks.IsProse(child.shown) {
				w.emit(child, nil)
			}
		}
	}
}

// isFile follows links to files. Links to folders are not followed, so a walk cannot loop.
func isFile(path string, entry fs.DirEntry) bool {
	if entry.Type() != fs.ModeSymlink {
		return entry.Type().IsRegular()
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
