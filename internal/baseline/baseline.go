// Package baseline stores the findings that a team has accepted for now.
package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/unicode/norm"

	"nbcheck/internal/atomicfile"
	"nbcheck/internal/config"
)

const (
	version = 1
	maxSize = 256 << 20
)

// Baseline is the file's format. It holds no code and no data, so it can be shared where those cannot.
type Baseline struct {
	Version int `json:"version"`

	// Files is keyed by paths that start from the baseline's folder.
	Files map[string]Findings `json:"files"`

	path, folder string
}

// Findings holds the fingerprints in one file, by their rule.
type Findings map[string][]string

// Read reads a baseline.
func Read(path string) (*Baseline, error) {
	b, err := read(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.New("there is no such baseline; make it with --write-baseline")
	}
	if err != nil {
		return nil, &config.Error{Path: path, Cause: err}
	}
	return b, nil
}

// Open is like Read, but gives an empty baseline if the file is absent or empty.
func Open(path string) (*Baseline, error) {
	if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && info.Mode().IsRegular() && info.Size() == 0 {
		return empty(path)
	}
	return Read(path)
}

func empty(path string) (*Baseline, error) {
	absolute, err := filepath.Abs(path)
	return &Baseline{Version: version, Files: map[string]Findings{}, path: path, folder: resolved(filepath.Dir(absolute))}, err
}

func read(path string) (*Baseline, error) {
	text, err := config.ReadFile(path, maxSize)
	if err != nil {
		return nil, err
	}
	b, err := empty(path)
	if err != nil {
		return nil, err
	}
	b.Version = 0
	switch err := json.Unmarshal(bytes.TrimPrefix(text, []byte("\ufeff")), b); {
	case b.Version > version:
		return nil, fmt.Errorf("a newer nbcheck wrote it, in version %d of the format; upgrade nbcheck", b.Version)
	case bytes.Contains(text, []byte("\n<<<<<<< ")):
		return nil, errors.New("it has merge conflict markers; take either side, and then run --write-baseline")
	case err != nil || b.Version != version || b.Files == nil || !bytes.Contains(text, []byte(`"files"`)):
		return nil, errors.New("it is not a baseline of nbcheck")
	}
	return b, nil
}

// resolved follows links, so that two ways to one folder give the same keys.
func resolved(folder string) string {
	if target, err := filepath.EvalSymlinks(folder); err == nil {
		return target
	}
	return folder
}

// key is the same on every system: macOS may spell an accent in two characters.
func (b *Baseline) key(file string) string {
	file, _ = filepath.Abs(file) // without a working folder, the file was not read
	file = filepath.Join(resolved(filepath.Dir(file)), filepath.Base(file))
	if relative, err := filepath.Rel(b.folder, file); err == nil {
		file = relative
	}
	return norm.NFC.String(filepath.ToSlash(file))
}

// Of returns what is accepted in a file.
func (b *Baseline) Of(file string) Findings { return b.Files[b.key(file)] }

// Set replaces what is accepted in a file.
func (b *Baseline) Set(file string, findings Findings) {
	for _, fingerprints := range findings {
		slices.Sort(fingerprints) // so that moving a cell changes nothing
	}
	b.Files[b.key(file)] = findings
}

// Write saves the baseline, less the files that are gone or have no findings.
func (b *Baseline) Write() error {
	maps.DeleteFunc(b.Files, func(key string, findings Findings) bool {
		return len(findings) == 0 || b.isGone(key) && b.isGone(norm.NFD.String(key))
	})
	text, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return err
	}
	return atomicfile.Write(b.path, append(text, '\n'), 0o666, true)
}

func (b *Baseline) isGone(key string) bool {
	path := filepath.FromSlash(key)
	if !filepath.IsAbs(path) {
		path = filepath.Join(b.folder, path)
	}
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
