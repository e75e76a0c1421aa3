package datafile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

var (
	errNoPath    = errors.New("its path is not known")
	errNotLocal  = errors.New("it is not a file of the project")
	errAbsent    = errors.New("it is absent")
	errIrregular = errors.New("it is not a regular file")
	errOutside   = errors.New("it is outside the project")
	errHidden    = errors.New("it is hidden, or in a hidden folder")
)

// location is a file that may be read.
type location struct {
	root, path string // without a root, the path is trusted
	name       string // as given, since the suffix of a link decides the compression
}

// locate admits only regular files of the notebook's project. The notebook may be a stranger's,
// and findings show what files hold.
func (f *Folder) locate(path string) (location, error) {
	if substitute, ok := f.Substitutes[path]; ok {
		return location{path: substitute, name: substitute}, checkRegular(substitute)
	}
	if path == "" {
		return location{}, errNoPath
	}
	if mapped, fits := f.Places.Map(path); fits {
		return f.admit(f.Places.Base, mapped)
	}
	at, err := f.admit(filepath.Dir(f.notebook), path)
	for i := 0; errors.Is(err, errAbsent) && !filepath.IsAbs(path) && i < len(f.Places.Folders); i++ {
		at, err = f.admit(f.Places.Base, below(f.Places.Folders[i], path))
	}
	return at, err
}

// admit is for a path that starts from a folder, in whose project it must stay.
func (f *Folder) admit(folder, path string) (location, error) {
	// On Windows, a mere look at \\host\share calls that host.
	if strings.Contains(path, "://") || path[0] == '~' || len(path) > 1 && strings.Trim(path[:2], `\/?`) == "" {
		return location{}, errNotLocal
	}
	if f.Watch != nil {
		f.Watch(below(folder, path))
	}
	if err := checkRegular(below(folder, path)); err != nil {
		return location{}, err
	}
	folder, err := filepath.Abs(folder)
	if err != nil {
		return location{}, err
	}
	project := projectOf(folder)
	if spelled, err := filepath.Rel(project, below(folder, path)); err == nil && filepath.IsLocal(spelled) && isHidden(spelled) {
		return location{}, errHidden
	}
	root, rootErr := filepath.EvalSymlinks(project)
	target, targetErr := filepath.EvalSymlinks(below(folder, path))
	inside, err := filepath.Rel(root, target)
	switch {
	case errors.Join(rootErr, targetErr, err) != nil || !filepath.IsLocal(inside):
		return location{}, errOutside
	case isHidden(inside):
		return location{}, errHidden
	}
	return location{root, inside, filepath.Base(path)}, nil
}

// below does not clean the path, since .. behind a link leads elsewhere.
func below(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return folder + string(filepath.Separator) + path
}

func isHidden(path string) bool { return strings.Contains("/"+filepath.ToSlash(path), "/.") }

func checkRegular(path string) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrPermission):
		return fs.ErrPermission
	case err != nil:
		return errAbsent
	case !info.Mode().IsRegular():
		return errIrregular
	}
	return nil
}

func projectOf(folder string) string {
	for above := folder; ; above = filepath.Dir(above) {
		if _, err := os.Lstat(filepath.Join(above, ".git")); err == nil {
			return above
		}
		if above == filepath.Dir(above) {
			break
		}
	}
	working, _ := os.Getwd() // without one, Rel fails
	if inside, err := filepath.Rel(working, folder); err == nil && filepath.IsLocal(inside) {
		return working
	}
	return folder
}

func (l location) open() (*os.File, error) {
	if l.root == "" {
		return os.Open(l.path)
	}
	return os.OpenInRoot(l.root, l.path)
}
