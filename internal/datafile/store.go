// Package datafile reads a data file as a notebook's own call of pandas or polars would, and checks
// expectations against it. Whatever is not certain counts as unknown, and breaks no expectation.
//
// Not modelled: headers of several levels, and arguments that are functions.
package datafile

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"nbcheck/analyses/schema"
	"nbcheck/internal/datafile/judge"
)

// Store remembers headers for all notebooks of a run. The zero value is ready, and safe for concurrent use.
type Store struct {
	headers sync.Map // a file and a call, to a func() schema.Header
}

// Folder gives access to the data files of one notebook.
type Folder struct {
	// Substitutes maps a Source.Path to a file to read in its place. These are the user's own choice,
	// so they may lie anywhere. They are relative to the working directory.
	Substitutes map[string]string

	Places Places
	Watch  func(path string) // if not nil, it is told of each file that is looked for

	store    *Store
	notebook string
}

var _ schema.Files = (*Folder)(nil)

// Beside returns the files as the notebook at this path sees them. It touches none.
func (s *Store) Beside(notebookPath string) *Folder {
	return &Folder{store: s, notebook: notebookPath}
}

// table is a file that a call has opened.
type table struct {
	schema.Header
	columns []judge.Column
	chunk   int

	// feed passes on the rows, and returns why the call raises, if it does. It is nil if they are not known.
	feed func(*judge.Pass) (*schema.Violation, error)
	// prove takes the place of feed where a file describes its own values.
	prove func(schema.Expectation) *schema.Violation
}

// extent is how much of a file may be read.
type extent bool

const (
	start extent = false
	whole extent = true
)

// Header reads no more than the start of the file. Callers share all that it points to except Columns.
func (f *Folder) Header(source *schema.Source) schema.Header {
	c := newCall(source)
	if c.doubt >= aboutSyntax {
		return c.alone()
	}
	at, err := f.locate(source.Path)
	if err != nil {
		return c.alone()
	}
	key := fmt.Sprintf("%#v %s %t %#v", at, source.Reader, source.Polars, source.Options)
	once, _ := f.store.headers.LoadOrStore(key, sync.OnceValue(func() schema.Header {
		var header schema.Header
		err := c.read(at, start, func(t *table) error {
			report, err := t.run(judge.New(t.columns, nil))
			header = t.Header
			header.Fault = report.Fault
			return err
		})
		if err != nil {
			return c.alone()
		}
		return header
	}))
	header := once.(func() schema.Header)()
	header.Columns = slices.Clone(header.Columns)
	return header
}

// Check streams the file once.
func (f *Folder) Check(source *schema.Source, expectations []schema.Expectation) schema.Report {
	var report schema.Report
	err := f.readWhole(source, func(t *table) (err error) {
		if t.prove == nil {
			report, err = t.run(judge.New(t.columns, expectations))
			return err
		}
		for _, expectation := range expectations {
			report.Violations = append(report.Violations, t.prove(expectation))
		}
		return nil
	})
	if err != nil || report.Violations == nil {
		report.Violations = make([]*schema.Violation, len(expectations))
	}
	return report
}

// Types streams the file, and returns the table's index and columns with the types that they are loaded as.
// It returns nil if the file is not read, or the call raises.
func (f *Folder) Types(source *schema.Source) []schema.Column {
	var columns []schema.Column
	_ = f.readWhole(source, func(t *table) error { // WhyUnread has the cause
		pass := judge.New(t.columns, nil)
		pass.WatchAll()
		if report, err := t.run(pass); err != nil || report.Fault != nil || len(t.Lacks) > 0 {
			return err
		}
		columns = append(schema.Named(t.Index), t.Columns...)
		types := pass.Types()
		for i := range columns {
			columns[i].Type = types[columns[i].Name]
		}
		return nil
	})
	return columns
}

// WhyUnread streams the file, and returns why it cannot be read as the call would read it, or "" if it can.
func (f *Folder) WhyUnread(source *schema.Source) string {
	c := newCall(source)
	err := f.readWhole(source, func(t *table) error {
		_, err := t.run(judge.New(nil, nil))
		return err
	})
	switch {
	case err != nil:
		return err.Error()
	case c.doubt != noDoubt:
		return c.cause + ", so its values are not checked"
	}
	return ""
}

func (f *Folder) readWhole(source *schema.Source, use func(*table) error) error {
	c := newCall(source)
	if c.doubt >= aboutSyntax {
		return errors.New(c.cause)
	}
	at, err := f.locate(source.Path)
	if err != nil {
		return err
	}
	return c.read(at, whole, use)
}

func (c *call) read(at location, e extent, use func(*table) error) error {
	file, err := at.open()
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	t, err := c.open(input{file, info.Size(), at.name}, e)
	if err != nil {
		return err
	}
	t.Read = true
	if c.doubt >= aboutRows || len(t.Lacks) > 0 {
		t.feed, t.prove = nil, nil
	}
	return use(t)
}

func (c *call) open(in input, e extent) (*table, error) {
	if err := in.checkStandIn(); err != nil {
		return nil, err
	}
	switch c.format {
	case jsonFormat:
		return c.openJSON(in, e)
	case excelFormat:
		return c.openExcel(in, e)
	case parquetFormat:
		return c.openParquet(in)
	}
	return c.openCSV(in, e)
}

func (t *table) run(pass *judge.Pass) (schema.Report, error) {
	if t.Fault != nil || t.feed == nil {
		return schema.Report{Fault: t.Fault}, nil
	}
	pass.Chunk = t.chunk
	if fault, err := t.feed(pass); err != nil {
		return schema.Report{}, err
	} else if fault != nil {
		return schema.Report{Fault: fault}, nil
	}
	return pass.Report(), nil
}
