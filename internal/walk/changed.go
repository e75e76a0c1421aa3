package walk

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"nbcheck/internal/checkout"
)

// Changes knows which files of a repository differ from some commit.
type Changes struct {
	Note             string // for the user, if the comparison is rougher than was asked for
	tracked, changed pathSet
}

// pathSet holds absolute paths. A submodule is one entry, which stands for all its files.
type pathSet map[string]bool

func (s pathSet) has(path string) bool {
	parent := filepath.Dir(path)
	return s[path] || parent != path && s.has(parent)
}

// ChangesSince compares the working tree of the current repository with the commit at which HEAD left ref.
func ChangesSince(ref string) (*Changes, error) {
	root, err := git(".", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	commit, err := commitOf(root, ref)
	if err != nil {
		return nil, err
	}
	changes := &Changes{tracked: pathSet{}, changed: pathSet{}}
	base, err := git(root, "merge-base", commit, "HEAD")
	if err != nil {
		base = commit
		changes.Note = fmt.Sprintf("this clone holds no commit that HEAD shares with %q, so every file that differs from it is checked", ref)
	}
	return changes, cmp.Or(
		changes.tracked.add(root, "ls-files", "-z"),
		changes.changed.add(root, "ls-files", "-z", "--others", "--exclude-standard"),
		// To find renames, Git would read the old files, which a partial clone must download.
		changes.changed.add(root, "diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", base, "--"),
	)
}

// add adds the names that a command of Git lists.
func (s pathSet) add(root string, args ...string) error {
	names, err := git(root, args...)
	for name := range strings.FieldsFuncSeq(names, isNUL) {
		s[filepath.Join(root, name)] = true
	}
	return err
}

// Has reports whether a file, or the one that it links to, was added, edited or deleted. One that Git ignores was not.
func (c *Changes) Has(path string) bool {
	located := checkout.Locate(path)
	target, err := filepath.EvalSymlinks(located)
	return c.changed.has(located) || err == nil && c.changed.has(target)
}

// Spares reports whether a file is known to be unchanged, so not if it is ignored, missing or in another repository.
func (c *Changes) Spares(path string) bool {
	return c.tracked.has(checkout.Locate(path)) && !c.Has(path)
}

// OnlyNotebooks reports whether all changes are to Jupyter notebooks, which the check of no other file reads.
func (c *Changes) OnlyNotebooks() bool {
	for path := range c.changed {
		if filepath.Ext(path) != ".ipynb" {
			return false
		}
	}
	return true
}

// commitOf also looks among the branches of origin, since a clone for CI has few of its own.
func commitOf(root, ref string) (string, error) {
	if strings.HasPrefix(ref, "-") { // Git would take it for an option
		return "", fmt.Errorf("%q is no branch, tag or commit", ref)
	}
	for _, name := range []string{ref, "origin/" + ref} {
		if commit, err := git(root, "rev-parse", "--verify", "--quiet", name+"^{commit}"); err == nil {
			return commit, nil
		}
	}
	return "", fmt.Errorf("this clone has no branch, tag or commit %q; in CI, fetch it first "+
		"(`fetch-depth: 0` on GitHub, `GIT_DEPTH: 0` on GitLab)", ref)
}

func git(folder string, args ...string) (string, error) {
	command := exec.Command("git", args...)
	command.Dir = folder
	output, err := command.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return "", fmt.Errorf("git %s: %s", args[0], bytes.TrimSpace(exit.Stderr))
	}
	if errors.Is(err, exec.ErrNotFound) {
		return "", errors.New("git is not on the PATH")
	}
	return strings.TrimSuffix(string(output), "\n"), err
}

func isNUL(r rune) bool { return r == 0 }
