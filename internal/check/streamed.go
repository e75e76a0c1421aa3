package check

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile"
)

const (
	// patience is how long a live check waits for a data file, before it goes on without what that will show.
	patience = 100 * time.Millisecond
	// maxOutdated bounds the verdicts that are kept for expectations which the code no longer has.
	maxOutdated = 1000
)

// streamed remembers what passes over whole data files have shown, so that an edit seldom needs another.
type streamed struct {
	sources sync.Map // from a call to its *streamedSource
}

type streamedSource struct {
	typesOnce sync.Once
	types     map[string]schema.Type

	lock     sync.Mutex
	busy     bool // a pass is under way
	awaited  bool // a check has gone on without it
	fault    *schema.Violation
	verdicts schema.ExpectationMap[*schema.Violation] // nil for one that is met
}

func (s *streamed) of(source *schema.Source) *streamedSource {
	known, _ := s.sources.LoadOrStore(fmt.Sprintf("%#v", *source), new(streamedSource))
	return known.(*streamedSource)
}

// report returns what is known of some expectations, and those that are still open.
func (s *streamedSource) report(expectations []schema.Expectation) (report schema.Report, open []schema.Expectation) {
	report = schema.Report{Fault: s.fault, Violations: make([]*schema.Violation, len(expectations))}
	for i, e := range expectations {
		var known bool
		if report.Violations[i], known = s.verdicts.Get(e); !known && e.Equal(e) { // one with a NaN would stay open for ever
			open = append(open, e)
		}
	}
	return report, open
}

// hurriedFiles serves one live check. It streams a file only for new expectations, and in the background.
type hurriedFiles struct {
	schema.Files
	known    *streamed
	stream   func() schema.Files // gives access to the files from another goroutine
	caughtUp func()
	behind   bool // some report was incomplete
}

func (f *hurriedFiles) Check(source *schema.Source, expectations []schema.Expectation) schema.Report {
	s := f.known.of(source)
	if done := f.start(s, source, expectations); done != nil {
		select {
		case <-done:
		case <-time.After(patience):
		}
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	report, open := s.report(expectations)
	if len(open) > 0 {
		f.behind, s.awaited = true, true
		if !s.busy { // another check's pass has just ended
			go f.caughtUp()
		}
	}
	return report
}

// start begins a pass, unless none is needed or one is under way. The channel is closed at its end.
func (f *hurriedFiles) start(s *streamedSource, source *schema.Source, expectations []schema.Expectation) chan struct{} {
	s.lock.Lock()
	defer s.lock.Unlock()
	_, open := s.report(expectations)
	if len(open) == 0 || s.busy {
		return nil
	}
	if s.verdicts.Len() > len(expectations)+maxOutdated {
		s.verdicts, open = schema.ExpectationMap[*schema.Violation]{}, expectations
	}
	s.busy, s.awaited = true, false
	done := make(chan struct{})
	go func() {
		defer close(done)
		if awaited := s.learn(open, safeCheck(f.stream(), source, open)); awaited {
			f.caughtUp()
		}
	}()
	return done
}

func (s *streamedSource) learn(expectations []schema.Expectation, report schema.Report) (awaited bool) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.busy, s.fault = false, report.Fault
	for i, e := range expectations {
		s.verdicts.Add(e, report.Violations[i])
	}
	return s.awaited
}

// safeCheck takes a file on which the reader panics for one that cannot be read.
func safeCheck(files schema.Files, source *schema.Source, expectations []schema.Expectation) (report schema.Report) {
	defer func() {
		if recover() != nil {
			report = schema.Report{Violations: make([]*schema.Violation, len(expectations))}
		}
	}()
	return files.Check(source, expectations)
}

// typedFiles gives each header the types that the whole file shows.
type typedFiles struct {
	*datafile.Folder
	known *streamed
}

func (f typedFiles) Header(source *schema.Source) schema.Header {
	header := f.Folder.Header(source)
	if !header.Read {
		return header
	}
	s := f.known.of(source)
	s.typesOnce.Do(func() { s.types = typesByName(f.Folder, source) })
	for i, column := range header.Columns {
		header.Columns[i].Type = cmp.Or(s.types[column.Name], column.Type)
	}
	return header
}

func typesByName(folder *datafile.Folder, source *schema.Source) map[string]schema.Type {
	types := map[string]schema.Type{}
	for _, column := range folder.Types(source) {
		types[column.Name] = column.Type
	}
	return types
}
