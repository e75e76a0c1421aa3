package check

import (
	"slices"
	"sync"

	"nbcheck/analyses/dataflow"
	"nbcheck/analyses/schema"
	"nbcheck/internal/cache"
	"nbcheck/internal/rules"
	"nbcheck/notebooks"
)

// Live checks one file again and again while it is edited. It keeps what it has read of other files until one of them
// changes, and is safe for concurrent use.
type Live struct {
	path       string
	newChecker func() (*Checker, error)
	caughtUp   func()

	lock     sync.Mutex
	settings string   // the configuration's digest, or its fault
	keeper   *Checker // whose stores all checks share
	data     *streamed
	checked  bool // a check has used these
}

// NewLive calls caughtUp, from another goroutine, once it has read a data file that a check did not wait for.
func NewLive(path string, newChecker func() (*Checker, error), caughtUp func()) *Live {
	return &Live{path: path, newChecker: newChecker, caughtUp: caughtUp}
}

// Check applies the configuration and its baseline, as Checker.File does. fault says why there is no notebook, if so.
func (l *Live) Check(notebook *notebooks.Notebook, fault error) Result {
	own, data, err := l.current(true)
	if err != nil {
		return unchecked(l.path, err)
	}
	files := &hurriedFiles{Files: own.beside(l.path), known: data, caughtUp: l.caughtUp}
	files.stream = func() schema.Files { return (&Checker{parent: own.parent, config: own.config}).beside(l.path) }
	result, _ := own.file(l.path, func(own *Checker) Result {
		if fault != nil {
			return unchecked(l.path, fault)
		}
		return own.check(notebook, l.path, dataAccess{files: files})
	})
	if files.behind { // what a comment suppresses may be yet to come
		result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool { return f.Rule == rules.UnusedSuppression })
	}
	return result
}

// Program returns a notebook's code with access to the files around it. If typed, each data file is streamed once for
// the types of its columns.
func (l *Live) Program(notebook *notebooks.Notebook, typed bool) (dataflow.Program, error) {
	own, data, err := l.current(false)
	if err != nil {
		return dataflow.Program{}, err
	}
	folder := own.beside(l.path)
	access := dataAccess{files: folder}
	if typed {
		access.files = typedFiles{folder, data}
	}
	program, _ := own.program(notebook, l.path, access)
	return program, nil
}

// Outdated reports whether the configuration, or a file that a check has looked at, has changed since the last check.
func (l *Live) Outdated() bool {
	_, settings, _ := l.configured()
	l.lock.Lock()
	defer l.lock.Unlock()
	return !l.checked || l.outdated(settings)
}

func (l *Live) outdated(settings string) bool {
	return l.keeper == nil || settings != l.settings || l.keeper.shared.changed()
}

// configured reads the file's configuration anew.
func (l *Live) configured() (own *Checker, settings string, err error) {
	if own, err = l.newChecker(); err == nil {
		own, err = own.For(l.path)
	}
	if err != nil {
		return nil, err.Error(), err
	}
	return own, own.config.Digest, nil
}

// current returns a checker for the file as things are now.
func (l *Live) current(checking bool) (*Checker, *streamed, error) {
	own, settings, err := l.configured()
	l.lock.Lock()
	defer l.lock.Unlock()
	if l.outdated(settings) {
		l.settings, l.keeper, l.data = settings, &Checker{shared: stores{stamps: new(sync.Map), trees: &trees{byCell: map[int]tree{}}}}, new(streamed)
		l.checked = false
	}
	if l.checked = l.checked || checking; err != nil {
		return nil, nil, err
	}
	if own.parent = l.keeper; own.config.Baseline != "" {
		own.watch(own.config.Baseline)
	}
	return own, l.data, nil
}

func (s *stores) stamp(path string) {
	if s.stamps == nil {
		return
	}
	if _, known := s.stamps.Load(path); !known {
		s.stamps.LoadOrStore(path, cache.Stamp(path))
	}
}

func (s *stores) changed() bool {
	for path, then := range s.stamps.Range {
		if cache.Stamp(path.(string)) != then {
			return true
		}
	}
	return false
}
