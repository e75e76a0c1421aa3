package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// The names of the files, of which the first counts if a folder has both.
const (
	ownFile     = "nbcheck.toml"
	projectFile = "pyproject.toml"
)

const maxSize = 4 << 20

// Error says what is wrong with a configuration, or with a file that it names.
type Error struct {
	Path  string
	Cause error
}

func (e *Error) Error() string { return fmt.Sprintf("%s: %v", e.Path, e.Cause) }

// Finder gives each folder the nearest configuration at or above it, up to the root of its repository. It reads each
// once, and is safe for concurrent use.
type Finder struct {
	options  Options
	fallback *Config
	fixed    bool // the fallback serves all folders

	lock    sync.Mutex
	folders map[string]found
}

type found struct {
	config *Config
	err    error
}

// NewFinder checks the options. If file is not empty, that one serves all folders.
func NewFinder(file string, options Options) (*Finder, error) {
	fallback, err := new(document).resolve("", options)
	if err == nil && file != "" {
		if fallback, err = read(file, options); err == nil && fallback == nil {
			err = &Error{file, errors.New("it has no table [tool.nbcheck]")}
		}
	}
	return &Finder{options: options, fallback: fallback, fixed: file != "", folders: map[string]found{}}, err
}

// In returns the configuration for the files in a folder, whose path is absolute.
func (f *Finder) In(folder string) (*Config, error) {
	if f.fixed {
		return f.fallback, nil
	}
	f.lock.Lock()
	defer f.lock.Unlock()
	result := f.find(folder)
	return result.config, result.err
}

func (f *Finder) find(folder string) found {
	result, known := f.folders[folder]
	if known {
		return result
	}
	for _, name := range []string{ownFile, projectFile} {
		if path := filepath.Join(folder, name); result == (found{}) && exists(path) {
			result.config, result.err = read(path, f.options)
		}
	}
	if above := filepath.Dir(folder); result == (found{}) && above != folder && !exists(filepath.Join(folder, ".git")) {
		result = f.find(above)
	}
	result.config = cmp.Or(result.config, f.fallback)
	f.folders[folder] = result
	return result
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func read(path string, options Options) (*Config, error) {
	absolute, err := filepath.Abs(path)
	var text []byte
	if err == nil {
		text, err = ReadFile(path, maxSize)
	}
	var config *Config
	if err == nil {
		config, err = parse(absolute, text, options)
	}
	if err != nil {
		return nil, &Error{path, err}
	}
	return config, nil
}

// ReadFile reads a regular file of at most limit bytes. An error does not repeat the path.
func ReadFile(path string, limit int64) (text []byte, err error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
	case !info.Mode().IsRegular():
		err = errors.New("not a regular file")
	case info.Size() > limit:
		err = fmt.Errorf("larger than the limit of %d MiB", limit>>20)
	default:
		text, err = os.ReadFile(path)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err
	}
	return text, err
}
