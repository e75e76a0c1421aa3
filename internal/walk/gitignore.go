package walk

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// pattern is one line of a .gitignore file.
type pattern struct {
	folder     string // absolute, and ending in a separator
	glob       string
	anchored   bool // glob is for the path below folder, and else for the last name alone
	folderOnly bool
	negated    bool
}

// Patterns are in rising order of precedence.
type Patterns []pattern

// patternsAbove returns what the folders above root, up to that of its repository, say about its content.
// If they ignore root itself, the user has overruled them by naming it.
func patternsAbove(root string) Patterns {
	var chain []string // from root up to, but without, the repository's folder
	top := root
	for !exists(filepath.Join(top, ".git")) {
		if top == filepath.Dir(top) {
			return nil
		}
		chain, top = append(chain, top), filepath.Dir(top)
	}
	ignored := repositoryPatterns(top)
	for _, folder := range slices.Backward(chain) {
		if ignored = ignored.with(filepath.Dir(folder), ".gitignore"); ignored.match(folder, true) {
			ignored = nil
		}
	}
	return ignored
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func repositoryPatterns(top string) Patterns { return Patterns(nil).with(top, ".git/info/exclude") }

// with adds the patterns of a file in folder. Like Git, it passes over one that is a link or unreadable.
func (p Patterns) with(folder, name string) Patterns {
	path := filepath.Join(folder, name)
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return p
	}
	text, _ := os.ReadFile(path)
	folder = withSeparator(folder)
	p = slices.Clip(p)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\ufeff")) {
		if line = strings.TrimRight(line, " \r\n"); line != "" && line[0] != '#' {
			p = append(p, parsePattern(folder, line))
		}
	}
	return p
}

func parsePattern(folder, line string) pattern {
	p := pattern{folder: folder}
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.folderOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	// Unlike doublestar, Git has no {a,b}, and its a/** does not match a.
	if strings.HasSuffix(line, "/**") {
		line += "/*"
	}
	line = strings.ReplaceAll(strings.ReplaceAll(line, "{", `\{`), "}", `\}`)
	p.glob = strings.TrimPrefix(line, "/")
	return p
}

// match reports whether an absolute path is ignored. The folders above it must not be.
func (p Patterns) match(path string, isFolder bool) bool {
	name := filepath.Base(path)
	for _, pattern := range slices.Backward(p) {
		subject := name
		if pattern.anchored {
			subject = filepath.ToSlash(strings.TrimPrefix(path, pattern.folder))
		}
		if (isFolder || !pattern.folderOnly) && doublestar.MatchUnvalidated(pattern.glob, subject) {
			return !pattern.negated
		}
	}
	return false
}

// PatternsIn returns lines as a .gitignore file in an absolute folder would mean them.
func PatternsIn(folder string, lines []string) (p Patterns) {
	for _, line := range lines {
		if rest, dotted := strings.CutPrefix(line, "./"); dotted {
			line = "/" + rest
		}
		p = append(p, parsePattern(withSeparator(folder), line))
	}
	return p
}

func withSeparator(folder string) string {
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator)
}

// Cover reports whether patterns of one folder match the file at an absolute path, or a folder on the way to it.
func (p Patterns) Cover(path string) bool {
	for isFolder := false; len(p) > 0 && len(path) > len(p[0].folder) && strings.HasPrefix(path, p[0].folder); isFolder = true {
		if p.match(path, isFolder) {
			return true
		}
		path = filepath.Dir(path)
	}
	return false
}
