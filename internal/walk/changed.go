package walk

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"os/exec"
	"path/filepath"
	"strings"

	"nbcheck/internal/checkout"
)

// Changes knows which files of a repository are as they were at some commit.
type Changes struct {
	Note      string          // for the user, if the comparison is rougher than was asked for
	unchanged map[string]bool // by absolute path; a submodule is one entry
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
	changes := &Changes{unchanged: map[string]bool{}}
	base, err := git(root, "merge-base", commit, "HEAD")
	if err != nil {
		base = commit
		changes.Note = fmt.Sprintf("this clone holds no commit that HEAD shares with %q, so every file that differs from it is checked", ref)
	}
	tracked, err := git(root, "ls-files", "-z")
	if err != nil {
		return nil, err
	}
	// To find renames, Git would read the old files, which a partial clone must download.
	changed, err := git(root, "diff", "-z", "--name-only", "--no-renames", "--ignore-submodules=none", base, "--")
	if err != nil {
		return nil, err
	}
	for name := range strings.FieldsFuncSeq(tracked, isNUL) {
		changes.unchanged[filepath.Join(root, name)] = true
	}
	for name := range strings.FieldsFuncSeq(changed, isNUL) {
		delete(changes.unchanged, filepath.Join(root, name))
	}
	return changes, nil
}

// Filter drops the files that are known to be unchanged. So it keeps what is untracked, missing or in
// another repository.
func (c *Changes) Filter(paths iter.Seq2[string, error]) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for path, err := range paths {
			if (err != nil || !c.isUnchanged(checkout.Locate(path))) && !yield(path, err) {
				return
			}
		}
	}
}

func (c *Changes) isUnchanged(path string) bool {
	parent := filepath.Dir(path)
	return c.unchanged[path] || parent != path && c.isUnchanged(parent)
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
