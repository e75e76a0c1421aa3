// Package config reads nbcheck.toml, or the table tool.nbcheck of pyproject.toml, and finds the one for each file.
package config

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"nbcheck/analyses/library"
	"nbcheck/internal/datafile"
	"nbcheck/internal/rules"
	"nbcheck/internal/walk"
)

// Config is what a configuration file and the command line say together.
type Config struct {
	Path     string // of the file; empty if there is none
	Strict   bool
	Baseline string // the path of the baseline, if there is one
	Places   datafile.Places
	Calls    *library.Custom

	// Digest differs between any two that can give a file other findings.
	Digest string

	selected rules.Selection
	excluded walk.Patterns
	perFile  []perFile
}

type perFile struct {
	files   walk.Patterns
	ignored []string
}

// Options are those of the command line, which come before a file's.
type Options struct {
	Select []string // takes the place of the file's select and ignore
	Ignore []string // adds to its ignore
	Strict bool
}

// document is the file as it is written.
type document struct {
	Select         []string            `toml:"select"`
	Ignore         []string            `toml:"ignore"`
	Strict         bool                `toml:"strict"`
	Exclude        []string            `toml:"exclude"`
	PerFileIgnores map[string][]string `toml:"per-file-ignores"`
	Baseline       string              `toml:"baseline"`
	DataFolders    []string            `toml:"data-folders"`
	PathMappings   map[string]string   `toml:"path-mappings"`
	Calls          []call              `toml:"calls"`
}

// Excludes reports whether the file at an absolute path is not to be checked.
func (c *Config) Excludes(path string) bool { return c.excluded.Cover(path) }

// Selected returns the rules to report for the file at an absolute path. The caller must not change them.
func (c *Config) Selected(path string) rules.Selection {
	selected := c.selected
	for _, entry := range c.perFile {
		if entry.files.Cover(path) {
			selected = maps.Clone(selected)
			_ = selected.Ignore(entry.ignored) // the names were checked when they were read
		}
	}
	return selected
}

// parse returns nil for a pyproject.toml that has no table for nbcheck. path is absolute.
func parse(path string, text []byte, options Options) (*Config, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var written *document
	if filepath.Base(path) != projectFile {
		written = new(document)
		if err := decode(text, written, nil); err != nil {
			return nil, err
		}
	} else if bytes.Contains(text, []byte("nbcheck")) { // else a fault in it is another tool's business
		var project struct {
			Tool struct {
				Nbcheck *document `toml:"nbcheck"`
			} `toml:"tool"`
		}
		if err := decode(text, &project, []string{"tool", "nbcheck"}); err != nil {
			return nil, err
		}
		written = project.Tool.Nbcheck
	}
	if written == nil {
		return nil, nil
	}
	config, err := written.resolve(filepath.Dir(path), options)
	if err != nil {
		return nil, err
	}
	config.Path, config.Digest = path, fmt.Sprintf("%x %q %s", sha256.Sum256(text), path, config.Digest)
	return config, nil
}

// decode refuses the keys below a table that the target lacks.
func decode(text []byte, target any, table []string) error {
	err := toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(target)
	if strict, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		for _, unknown := range strict.Errors {
			if key := unknown.Key(); len(key) > len(table) && slices.Equal(key[:len(table)], table) {
				line, _ := unknown.Position()
				return fmt.Errorf("line %d: %w", line, unknownKey(key[len(table):]))
			}
		}
		return nil
	}
	if fault, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := fault.Position()
		cause := strings.TrimPrefix(fault.Error(), "toml: ")
		if key := fault.Key(); len(key) > 0 && strings.Contains(cause, "cannot") { // the rest of it speaks of Go's types
			cause = fmt.Sprintf("%q has a value of the wrong type", key[len(key)-1])
		}
		return fmt.Errorf("line %d: %s", line, cause)
	}
	return err
}

func unknownKey(key []string) error {
	fields := reflect.TypeFor[document]()
	switch {
	case key[0] == "calls" && len(key) > 1:
		fields, key = reflect.TypeFor[call](), key[1:]
	case key[0] == "tool":
		return errors.New("[tool.nbcheck] is for pyproject.toml; here, the keys stand at the top")
	}
	var known []string
	for field := range fields.Fields() {
		known = append(known, field.Tag.Get("toml"))
	}
	return unknown("key", key[0], known)
}

func unknown(kind, name string, known []string) error {
	if near := rules.Nearest(name, known); near != "" {
		return fmt.Errorf("no %s is called %q; did you mean %q?", kind, name, near)
	}
	return fmt.Errorf("no %s is called %q; choose from %s", kind, name, strings.Join(known, ", "))
}

// resolve checks a document whose paths start from folder.
func (d *document) resolve(folder string, options Options) (*Config, error) {
	c := &Config{
		Strict: d.Strict || options.Strict, Digest: fmt.Sprintf("%#v", options), excluded: walk.PatternsIn(folder, d.Exclude),
		Places: datafile.Places{Base: folder, Folders: d.DataFolders, Mappings: d.PathMappings},
	}
	if c.Baseline = d.Baseline; c.Baseline != "" && !filepath.IsAbs(c.Baseline) {
		c.Baseline = filepath.Join(folder, c.Baseline)
	}
	selected, err := rules.Select(d.Select, d.Ignore)
	if len(options.Select) > 0 && err == nil {
		selected, err = rules.Select(options.Select, nil)
	}
	if err != nil {
		return nil, err
	}
	c.selected = selected
	errs := []error{selected.Ignore(options.Ignore)}
	for _, pattern := range slices.Sorted(maps.Keys(d.PerFileIgnores)) {
		c.perFile = append(c.perFile, perFile{walk.PatternsIn(folder, []string{pattern}), d.PerFileIgnores[pattern]})
		errs = append(errs, rules.Selection{}.Ignore(d.PerFileIgnores[pattern]))
	}
	c.Calls, err = describe(d.Calls)
	return c, cmp.Or(append(errs, err)...)
}
