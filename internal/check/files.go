package check

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"sync"

	"nbcheck/internal/cache"
	"nbcheck/internal/config"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// Files checks up to jobs files at a time, and returns the results in the order of their paths.
// A path that comes with an error is a failed file. A faulty configuration fails once, in the place of all its files.
func (c *Checker) Files(paths iter.Seq2[string, error], jobs int) []*Result {
	var results []*Result
	var workers sync.WaitGroup
	queue := make(chan *Result, 1024) // roomy, so that the walk and the workers seldom wake each other
	for path, err := range paths {
		result := &Result{Path: path}
		results = append(results, result)
		if err != nil {
			*result = unchecked(path, err)
			continue
		}
		queue <- result
		if jobs > 0 {
			jobs--
			workers.Go(func() { c.work(queue) })
		}
	}
	close(queue)
	workers.Wait()
	slices.SortStableFunc(results, func(a, b *Result) int { return cmp.Compare(a.Path, b.Path) })
	return slices.CompactFunc(results, func(a, b *Result) bool { return a.Path == b.Path && a.Reason == b.Reason })
}

func (c *Checker) work(queue <-chan *Result) {
	var reader notebooks.Reader
	for result := range queue {
		path := result.Path
		var err error
		*result, err = c.file(path, func(own *Checker) Result { return own.cached(c.Cache, path, reader.Read) })
		if fault, ok := errors.AsType[*config.Error](err); ok {
			*result = unchecked(c.shown(fault.Path), fault.Cause)
		}
		if c.Done != nil {
			c.Done()
		}
	}
}

// shown returns a path from the working folder, if that can be done.
func (c *Checker) shown(path string) string {
	if relative, err := filepath.Rel(c.absolute("."), path); err == nil {
		return relative
	}
	return path
}

// File checks the notebook that read returns for path, and leaves the cache alone.
func (c *Checker) File(path string, read func(path string) (*notebooks.Notebook, error)) Result {
	result, _ := c.file(path, func(own *Checker) Result { return own.read(path, read) })
	return result
}

// file applies a file's configuration around a check. A fault in that is returned too.
func (c *Checker) file(path string, check func(own *Checker) Result) (result Result, err error) {
	own, err := c.For(path)
	switch {
	case err != nil:
	case own.config.Excludes(c.absolute(path)):
		return Result{Path: path, Status: Excluded, Reason: "it is excluded by " + c.shown(own.config.Path)}, nil
	default:
		result = check(own)
		result.Inputs = append(result.Inputs, own.settingsFiles()...)
		err = own.accept(&result)
	}
	if err != nil {
		result = unchecked(path, err)
	}
	return result, err
}

// read turns a panic into a failure of this file alone.
func (c *Checker) read(path string, read func(path string) (*notebooks.Notebook, error)) (result Result) {
	defer func() {
		if cause := recover(); cause != nil {
			result = unchecked(path, bug(cause))
		}
	}()
	notebook, err := read(path)
	if err != nil {
		return unchecked(path, err)
	}
	result = c.check(notebook, path, dataAccess{files: c.beside(path)})
	result.Inputs = slices.Clip(c.watched)
	return result
}

func bug(cause any) error { return fmt.Errorf("a bug in nbcheck stopped the check: %v", cause) }

// stored is a result as the cache holds it.
type stored struct {
	Result
	Rules []string // of its findings
}

func (c *Checker) cached(in *cache.Cache, path string, read func(path string) (*notebooks.Notebook, error)) Result {
	if in == nil {
		return c.read(path, read)
	}
	key := path + "\x00" + c.config.Digest
	if entry, found := cache.Get[stored](in, key); found {
		for i, name := range entry.Rules {
			entry.Findings[i].Rule = rules.ByName(name)
		}
		return entry.Result
	}
	entry := stored{Result: c.read(path, read)}
	for _, finding := range entry.Findings {
		entry.Rules = append(entry.Rules, finding.Rule.Name)
	}
	if entry.Status != Failed { // that may pass without the file changing
		cache.Put(in, key, entry, append(c.watched, path))
	}
	return entry.Result
}

func unchecked(path string, err error) Result {
	status := Failed
	if _, ok := errors.AsType[*notebooks.SkipError](err); ok {
		status = Skipped
	}
	return Result{Path: path, Status: status, Reason: err.Error()}
}
