package check

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"nbcheck/internal/baseline"
	"nbcheck/internal/config"
	"nbcheck/internal/datafile"
	"nbcheck/notebooks"
)

// stores hold what all files of a run share.
type stores struct {
	modules   modules
	files     datafile.Store
	baselines sync.Map // from a path to a func() (*baseline.Baseline, error) that does its work once

	// Only a Live has these.
	stamps *sync.Map // from each path that was looked at to its stamp before that
	trees  *trees

	workingOnce sync.Once
	working     string
}

func (c *Checker) stores() *stores { return &cmp.Or(c.parent, c).shared }

// absolute is filepath.Abs, without asking the system for each file.
func (c *Checker) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	s := c.stores()
	s.workingOnce.Do(func() { s.working, _ = os.Getwd() }) // without one, the file cannot be read either
	return filepath.Join(s.working, path)
}

// For returns the checker of one file, as its configuration sets it up. That one is not safe for concurrent use.
func (c *Checker) For(path string) (*Checker, error) {
	own := &Checker{
		Analyses: c.Analyses, Selected: c.Selected, Strict: c.Strict, Configs: c.Configs, Baseline: c.Baseline, Pages: c.Pages,
		parent: cmp.Or(c.parent, c), config: new(config.Config),
	}
	if c.Configs == nil {
		return own, nil
	}
	path = c.absolute(path)
	found, err := c.Configs.In(filepath.Dir(path))
	if err != nil {
		return nil, err
	}
	own.config, own.Selected, own.Strict = found, found.Selected(path), found.Strict
	return own, nil
}

// open returns a file's checker and its notebook.
func (c *Checker) open(path string) (*Checker, *notebooks.Notebook, error) {
	own, err := c.For(path)
	if err != nil {
		return nil, nil, err
	}
	notebook, err := new(notebooks.Reader).Read(path)
	return own, notebook, err
}

// beside returns the data files as the notebook at path sees them.
func (c *Checker) beside(path string) *datafile.Folder {
	folder := c.stores().files.Beside(path)
	if c.config != nil {
		folder.Places, folder.Watch = c.config.Places, c.watch
	}
	return folder
}

func (c *Checker) watch(path string) {
	if !slices.Contains(c.watched, path) {
		c.watched = append(c.watched, path)
		c.stores().stamp(path)
	}
}

// settingsFiles returns the file of the configuration and the baseline that it names, if there are such.
func (c *Checker) settingsFiles() []string {
	return slices.DeleteFunc([]string{c.config.Path, c.config.Baseline}, func(path string) bool { return path == "" })
}

// accept takes the findings that the baseline holds out of a result.
func (c *Checker) accept(result *Result) error {
	accepted := c.Baseline
	if path := c.config.Baseline; accepted == nil && path != "" {
		read, _ := c.stores().baselines.LoadOrStore(path, sync.OnceValues(func() (*baseline.Baseline, error) { return baseline.Read(path) }))
		var err error
		if accepted, err = read.(func() (*baseline.Baseline, error))(); err != nil {
			return err
		}
	}
	if accepted == nil || len(result.Findings) == 0 {
		return nil
	}
	known, count := accepted.Of(result.Path), len(result.Findings)
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool { return slices.Contains(known[f.Rule.Name], f.Fingerprint) })
	result.Accepted = count - len(result.Findings)
	return nil
}

// Accept puts the findings of the checked files into a baseline, and returns their number. What it holds for other
// files, and for rules that were not run, stays.
func (c *Checker) Accept(into *baseline.Baseline, results []*Result) (count int) {
	for _, result := range results {
		own, err := c.For(result.Path)
		if err != nil || result.Status != Checked {
			continue
		}
		findings := baseline.Findings{}
		for rule, fingerprints := range into.Of(result.Path) {
			if !own.Selected.Has(rule) {
				findings[rule] = fingerprints
			}
		}
		for _, f := range result.Findings {
			findings[f.Rule.Name], count = append(findings[f.Rule.Name], f.Fingerprint), count+1
		}
		into.Set(result.Path, findings)
	}
	return count
}
